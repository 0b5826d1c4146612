#pragma once

#include <QUndoStack>

#include "core/analysis/atlas/collection_files.h"
#include "core/analysis/atlas/propagation.h"
#include "ui/shapes/collection.h"

namespace ads {

// One landmark of one specimen.
struct Spot {
  size_t specimen = 0;
  size_t index = 0;

  auto operator<=>(const Spot&) const = default;
};

// The landmarks' Procrustes analysis, and the collection on its components.
struct LandmarkSpace {
  LandmarkShapes shapes;
  ShapeCollection collection;
};

// The open collection's landmarks. What the user says of them is written to the folder at once, and
// carried to every specimen in the background.
class LandmarkWork : public QObject {
  Q_OBJECT

 public:
  LandmarkWork(Collection& collection, EngineJobs& engines, Notices& notices);

  const LandmarkSet& set() const { return set_; }
  // None until the set's landmarks have been carried.
  const std::optional<PropagatedLandmarks>& propagated() const { return propagated_; }
  // Null until then, and with fewer than three.
  const std::shared_ptr<const LandmarkSpace>& space() const { return space_; }
  bool propagating() const { return propagating_; }
  // How far that has come, or why it has failed; else empty.
  const QString& activity() const { return activity_; }
  // False where the folder's file cannot be read, and must not be replaced.
  bool editable() const { return editable_; }
  // Tries once more to write what could not be, and gives the cause if that fails.
  QString why_unsaved();

  // These take the place of the examples that there were. A file that cannot be read gives false,
  // and one whose points then cannot be carried is undone.
  bool load_file(const QString& path);
  void use_example(size_t specimen, const std::vector<Point>& points);
  // `place` is NaN for a landmark that is missing.
  void correct(Spot spot, Point place);
  // Takes all of a specimen's as they stand, which makes it an example.
  void confirm_all(size_t specimen);
  // The object at that point of a specimen is measured in all. Without one, the examples choose.
  void choose_object(size_t specimen, std::optional<Point> at);
  QUndoStack& history() { return history_; }

  // Of the reliable specimens, in order.
  std::vector<Spot> doubtful() const;

 signals:
  void changed();
  void progressed();
  void undone(ads::Spot spot);  // Only that landmark has changed back.

 private:
  // The set, and what a change to one landmark makes of that.
  struct State {
    LandmarkSet set;
    std::optional<Spot> spot = {};
    PlacedLandmark landmark = {};
    bool only_confirms = false;  // The examples and the object are as they were.
  };

  void follow_collection();
  RowColumns columns() const;
  void edit(const QString& description, const State& after);
  void apply(const State& state);
  void save();
  // With `may_choose`, the collection is first made anew if the set now means another object.
  void propagate(bool may_choose = false);
  void take(std::optional<PropagatedLandmarks> propagated, const QString& failure);

  Collection& collection_;
  EngineJobs& engines_;
  Notices& notices_;
  QString folder_;
  LandmarkSet set_;
  std::optional<PropagatedLandmarks> propagated_;
  std::shared_ptr<const LandmarkSpace> space_;
  std::shared_ptr<const NeighbourLinks> links_;
  Scales scales_;
  bool in_pixels_ = true;
  QUndoStack history_;
  bool undo_if_it_fails_ = false;
  ProgressMeter meter_;
  QString activity_;
  QString unsaved_;
  QString stamp_;  // Of the file, as it was last read or written.
  bool propagating_ = false;
  bool editable_ = false;
};

}  // namespace ads
