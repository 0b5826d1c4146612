#pragma once

#include "core/analysis/atlas/mean_object.h"
#include "core/base/stopwatch.h"
#include "ui/state/notices.h"
#include "ui/state/session.h"

namespace ads {

// All that is worked out of a folder before it is shown.
struct StudiedFolder {
  ShapeCollection collection;
  MeanObject mean;
  VariationMaps variation;
};

// The folder of specimens that is open, worked out in the background, and the specimen in hand.
// The work yields to the pair on show.
class ShapeStudy : public QObject {
  Q_OBJECT

 public:
  enum class State { closed, working, stopped, ready };

  ShapeStudy(EngineThread& engines, Session& session, Notices& notices);

  void open(const QString& folder);
  // Again; what was aligned before is not aligned twice.
  void start();
  void cancel();
  void close();
  // Starts again if the window's engine has changed, and else looks whether the folder has.
  void check();

  State state() const { return state_; }
  const QString& folder() const { return folder_; }
  QString name() const;
  // How far the work has come, or why it has stopped.
  const QString& activity() const { return activity_; }
  double share_done() const { return share_done_; }
  bool outdated() const { return outdated_; }

  // Null unless it is ready, as the rest needs it to be.
  const std::shared_ptr<const StudiedFolder>& result() const { return result_; }
  const ShapeCollection& collection() const { return result_->collection; }
  size_t current() const { return current_; }
  void select(size_t specimen);

  // These open a pair in the four columns.
  void show_specimen(size_t specimen);
  void show_means(const BySide<QString>& groups);
  // Whether the pair on show is one of those.
  bool owns_pair() const;

 signals:
  void changed();  // The state, and with it the result.
  void progressed();
  void selected();

 private:
  void enter(State state, const QString& activity = {});
  void follow(const QString& step, size_t done, size_t total);
  bool show_pair(PairSpec pair);

  EngineThread& engines_;
  Session& session_;
  Notices& notices_;
  State state_ = State::closed;
  QString folder_;
  Method method_;
  QString step_;
  Stopwatch in_step_;
  QString activity_;
  double share_done_ = 0;
  QString stamps_;
  bool outdated_ = false;
  std::shared_ptr<const StudiedFolder> result_;
  size_t current_ = 0;
  QImage shown_mean_;
  LatestJob checker_;
  LatestJob averager_;
};

}  // namespace ads
