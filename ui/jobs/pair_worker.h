#pragma once

#include <QTimer>

#include "core/figure/scene.h"
#include "ui/jobs/engine_thread.h"
#include "ui/jobs/file_watch.h"

namespace ads {

// Takes the pair on show through the pipeline, off the window's thread, and holds what there is of
// it so far. The latest request wins. No call emits a signal before it returns.
class PairWorker : public QObject {
  Q_OBJECT

 public:
  // Images that are ready to be shown.
  struct Reading {
    LoadedPair images = {};
    Scene scene = {};
    QStringList stamps = {};  // Of each of files_of(), from before they were read.
    // Held where it needed no engine, so that a pair computed ahead appears all at once.
    std::shared_ptr<const Comparison> comparison = {};
  };

  PairWorker(Pipeline& pipeline, EngineJobs& engines);

  // What is on show stays so meanwhile. With `afresh`, none of its images stands in for a file.
  void read(const PairSpec& pair, bool afresh, std::function<void(Reading)> done,
            std::function<void(const QString&)> failed);
  void stop_reading() { reader_.abandon(); }
  // Returns the files whose content differs from what was on show under the same path.
  QStringList show(const Reading& reading);

  // Brings the scene up to date with `pair`, whose images are on show. That also retries a failure.
  void compute(const PairSpec& pair);
  void cancel_download() { engines_.thread().cancel_download(&engines_); }

  // Every result passes through it on its way into the scene.
  std::function<std::shared_ptr<const Comparison>(std::shared_ptr<const Comparison>)> amend;
  // For when `amend` would now give another.
  void amend_again() { show_result(unamended_, scene_.rough_source_from_target); }

  // See Session.
  void want_selection(bool wanted);
  std::optional<double> selection_readiness() const { return readiness_; }

  // The result of `pair` at once, as a file keeps it, unless that needs the engine. It may throw.
  struct Finished {
    SavedResult result;
    MeasuresByConvention measures;
  };
  std::optional<Finished> finish(const PairSpec& pair) const;

  const LoadedPair& images() const { return images_; }
  const Scene& scene() const { return scene_; }
  // Grows whenever the scene changes.
  quint64 scene_revision() const { return scene_revision_; }
  const std::optional<Failure>& failure() const { return failure_; }
  bool busy() const { return !aligning_.isEmpty() || reader_.busy() || measuring() || realigning_; }

 signals:
  void progressed();
  void files_changed();
  void readiness_changed();

 private:
  void follow_files(const std::vector<FileWatch::Group>& files);
  void advance();
  void ask_engine();
  void ask_for_realignment();
  void prepare_selection();
  void set_readiness(std::optional<double> share);
  void measure();
  bool measuring() const { return measurer_.busy() || next_measurement_.isActive(); }
  void show_result(std::shared_ptr<const Comparison> comparison,
                   const std::optional<Affine>& rough_pose = {});
  void abandon_work();
  void fail(const Failure& failure);

  Pipeline& pipeline_;
  EngineJobs& engines_;
  PairSpec wanted_;
  LoadedPair images_;
  // These are held, so that no correction ever waits for the engine to do them again.
  std::shared_ptr<const Aligned> found_;
  std::shared_ptr<const Aligned> aligned_;  // That, or its realignment.
  QString aligning_;                        // The key of what the engine is working on.
  bool realigning_ = false;
  QTimer pause_in_painting_;
  bool selection_wanted_ = false;
  QString prepared_;  // The key of the images and the engine that are being made ready for prompts.
  std::optional<double> readiness_;
  Scene scene_;
  std::shared_ptr<const Comparison> unamended_;
  quint64 scene_revision_ = 0;
  std::optional<Failure> failure_;
  QStringList stamps_;
  QStringList new_stamps_;  // As last seen.
  FileWatch watch_;
  QTimer next_measurement_;
  LatestJob reader_;
  LatestJob measurer_;
};

}  // namespace ads
