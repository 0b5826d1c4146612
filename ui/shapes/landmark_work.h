#pragma once

#include <deque>

#include "core/analysis/atlas/propagation.h"
#include "ui/shapes/collection.h"

namespace ads {

// One landmark of one specimen.
struct Spot {
  size_t specimen = 0;
  size_t index = 0;

  auto operator<=>(const Spot&) const = default;
};

// The open collection's landmarks. What the user says of them is written to the folder at once, and
// carried to every specimen in the background.
class LandmarkWork : public QObject {
  Q_OBJECT

 public:
  LandmarkWork(ShapeStudy& study, EngineThread& engines, Notices& notices);

  const LandmarkSet& set() const { return set_; }
  // None until the set's landmarks have been carried.
  const std::optional<PropagatedLandmarks>& carried() const { return carried_; }
  bool carrying() const { return carrying_; }
  // How far that has come, or why it has failed; else empty.
  const QString& activity() const { return activity_; }
  // False where the folder's file cannot be read, and must not be replaced.
  bool editable() const { return editable_; }
  // Tries once more to write what could not be, and gives the cause if that fails.
  QString why_unsaved();

  // These take the place of the examples that there were. A file that cannot be read gives false,
  // and one whose points then cannot be carried is undone.
  bool load_tps(const QString& path);
  void use_example(size_t specimen, const std::vector<Point>& points);
  // `place` is NaN for a landmark that is missing.
  void correct(Spot spot, Point place);
  bool can_undo() const { return !history_.empty(); }
  // Gives the landmark that has changed back, if it is only one.
  std::optional<Spot> undo();

  // Of the reliable specimens, in order.
  std::vector<Spot> doubtful() const;

 signals:
  void changed();
  void progressed();

 private:
  struct Step {
    LandmarkSet set;
    std::optional<Spot> spot = {};
    PlacedLandmark landmark = {};
  };

  enum class IfFails { keep, undo };

  void follow_study();
  LandmarkExample* example_on(size_t specimen);
  void remember(Step step);
  void replace_set(LandmarkSet set, IfFails if_fails = IfFails::keep);
  void save();
  void carry(IfFails if_fails = IfFails::keep);

  ShapeStudy& study_;
  EngineThread& engines_;
  Notices& notices_;
  QString folder_;
  LandmarkSet set_;
  std::optional<PropagatedLandmarks> carried_;
  std::deque<Step> history_;
  QString activity_;
  QString unsaved_;
  QString stamp_;  // Of the file, as it was last read or written.
  bool carrying_ = false;
  bool editable_ = false;
};

}  // namespace ads
