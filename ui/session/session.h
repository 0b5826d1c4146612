#pragma once

#include <QTimer>
#include <QUndoStack>

#include "core/document/document.h"
#include "core/figure/scene.h"
#include "ui/session/engine_thread.h"
#include "ui/session/file_watch.h"

namespace ads {

// A pair to show, with all that belongs to it.
struct PairRequest {
  BySide<InputFile> files;  // Either may be empty.
  std::vector<Match> keypoints = {};
  std::optional<size_t> row = {};  // Of the open list.
  Edits edits = {};
  bool unsaved = false;
  QString document_path = {};
  std::optional<SavedAlignments> saved = {};
};

// The pair being looked at. It reads, aligns and measures off the window's thread; the latest
// request wins, and a pair that cannot be read leaves the one before it in place.
class Session : public QObject {
  Q_OBJECT

 public:
  Session(EngineThread& engines, QString engine);
  ~Session() override;

  // Asked before unsaved edits would be dropped. A list keeps the edits of its rows.
  std::function<bool()> may_drop_edits;
  bool may_leave() const {
    return !modified() || shown_.row || !may_drop_edits || may_drop_edits();
  }

  // False if the user chose to stay.
  bool open(PairRequest request);
  void set_input(Side side, const InputFile& file);
  void swap();
  void reload();
  void set_engine(const QString& name);
  // Aligns again after a failure.
  void retry();
  // The list is closing; the pair stays as one on its own.
  void leave_list();

  // Undoable. Calls that share a `gesture` other than 0 are undone together.
  void correct(const Corrections& corrections, const QString& description, int gesture = 0);
  void set_notes(const QString& notes);
  QUndoStack& history() { return history_; }

  // Needs a result. Throws an Error, and then nothing has changed.
  void save(const QString& path, Convention convention, const Overlays& overlays);

  const QString& engine() const { return engine_; }
  const PairRequest& request() const { return shown_; }
  // The files of the latest request, which may still be being read.
  const BySide<InputFile>& latest_files() const { return wanted_.files; }
  const LoadedPair& pair() const { return pair_; }
  const Scene& scene() const { return scene_; }
  // Grows whenever the scene changes.
  quint64 scene_revision() const { return scene_revision_; }
  const Corrections& corrections() const { return shown_.edits.corrections; }
  const std::optional<Failure>& failure() const { return failure_; }

  bool has_pair() const { return !scene_.source.empty() && !scene_.target.empty(); }
  bool busy() const { return aligning_ || reader_.busy() || measuring(); }
  // Whether the scene's comparison answers the latest request.
  bool has_result() const { return scene_.comparison && !busy(); }
  bool modified() const { return shown_.unsaved || !history_.isClean(); }

 signals:
  void opened();  // Another pair; not sent for a reload.
  void reloaded();
  void engine_changed();
  void changed();   // The scene, or how far the work has come.
  void edited();    // The corrections, the notes, or whether they are saved.
  void finished();  // has_result() has become true.
  void unreadable(const QString& message, std::optional<size_t> row);

 private:
  class Correction;
  struct Reading;

  void read(PairRequest request, bool is_reload);
  void take(const Reading& reading, bool is_reload);
  void apply(const Corrections& corrections);
  void compute();
  void ask_engine();
  void measure(const Alignment& found);
  bool measuring() const { return measurer_.busy() || next_measurement_.isActive(); }
  void show_result(std::shared_ptr<const Comparison> comparison,
                   const std::optional<Affine>& rough_pose = {});
  void abandon_work();
  void fail(const Failure& failure);
  void announce();
  const Alignment* found_for(const Boxes& boxes) const;

  EngineThread& engines_;
  QString engine_;
  PairRequest shown_;
  PairRequest wanted_;
  LoadedPair pair_;
  Scene scene_;
  quint64 scene_revision_ = 0;
  // What the engine found for each choice of boxes, so that undoing one needs no engine.
  std::vector<std::pair<Boxes, Alignment>> found_;
  std::optional<Failure> failure_;
  bool aligning_ = false;
  QUndoStack history_;
  FileWatch watch_;
  QTimer next_measurement_;
  LatestJob reader_;
  LatestJob measurer_;
};

// Names a pair's files, for EngineThread::Job.
QString subject_of(const BySide<InputFile>& files);

}  // namespace ads
