#pragma once

#include <QFileInfo>

#include "core/analysis/atlas/landmark_set.h"
#include "core/analysis/atlas/mean_object.h"
#include "ui/run/run.h"

namespace ads {

// All that is worked out of a folder before it is shown.
struct AnalysedFolder {
  ShapeCollection shapes;
  MeanObject mean;
  VariationMaps variation;
  QString region;  // The checksum of the one that was chosen or marked; empty without one.
};

// A folder of specimens as the window's run, with their shape space.
class Collection : public QObject {
  Q_OBJECT

 public:
  Collection(Run& run, Session& session, Notices& notices);

  // They follow its own. The first is the size.
  RowColumns landmark_columns;
  // What the user has said of a folder, which chooses its object.
  std::function<LandmarkSet(const QString& folder)> marks_of;

  // False if the user chose to stay.
  bool open(const QString& folder, std::optional<ShapeModel> model = {});
  // Again, as the folder is now.
  void renew() { open(folder(), model_); }

  bool is_open() const { return run_.list().kind == PairList::Kind::specimens; }
  QString folder() const { return is_open() ? run_.list().origin : QString(); }
  QString name() const { return QFileInfo(folder()).fileName(); }
  bool has_template() const { return model_.has_value(); }
  bool outdated() const { return outdated_; }
  // Looks at the folder now, and not in a moment.
  void check_files();

  // Null until it is ready, as the rest needs it to be.
  const std::shared_ptr<const AnalysedFolder>& result() const { return result_; }
  const ShapeCollection& shapes() const { return result_->shapes; }
  size_t current() const { return current_; }
  void select(size_t specimen) { run_.go_to(specimen); }
  // These open a pair in the four columns.
  void show_specimen(size_t specimen) { run_.show_row(specimen); }
  void show_means(const BySide<QString>& groups);
  // `space` is the result's, or that of its landmarks.
  void show_ends(const std::shared_ptr<const ShapeCollection>& space, size_t component);

 signals:
  void changed();  // Whether it is open, or its result.
  void outdated_changed();
  void selected();

 private:
  RunAnalysis analysis() const;
  void set_result(std::shared_ptr<const AnalysedFolder> result);
  void show_pair(const std::function<PairSpec()>& make);
  void take_stamps(const QString& stamps);

  Run& run_;
  Session& session_;
  Notices& notices_;
  Method method_;
  std::optional<ShapeModel> model_;
  QString stamps_;
  bool outdated_ = false;
  FileWatch watch_;
  std::shared_ptr<const AnalysedFolder> result_;
  size_t current_ = 0;
  LatestJob averager_;
};

}  // namespace ads
