#pragma once

#include <QUndoStack>

#include "core/document/document.h"
#include "ui/jobs/pair_worker.h"

namespace ads {

// What an inspection made of a pair's target.
struct Judged {
  QString sentence;
  QString basis;
  std::vector<Finding>
      findings;  // Against all the good parts, and shown in place of the pair's own.
};

// A pair to show, with all that belongs to it.
struct PairRequest {
  PairSpec pair;                        // Either image may be empty.
  bool keeps_method = false;            // Else it takes the window's.
  std::optional<Quality> quality = {};  // Where it was chosen for this pair alone.
  QString notes = {};
  std::vector<Match> keypoints = {};
  std::optional<size_t> row = {};  // Of the open list.
  bool unsaved = false;
  QString document_path = {};
  Annotations annotations = {};
  FindingEdits finding_edits = {};
  std::optional<Judged> judged = {};
};

// Which pair the window shows, and the user's work on it. That work always belongs to the pair on
// show, which stays in place until another has been read.
class Session : public QObject {
  Q_OBJECT

 public:
  Session(PairWorker& worker, const Method& method);
  ~Session() override;

  // Asked before unsaved edits would be dropped. A list keeps the edits of its rows.
  std::function<bool()> may_drop_edits;
  bool may_leave() const {
    return !modified() || shown_.row || !may_drop_edits || may_drop_edits();
  }

  // Another pair. False if the user chose to stay.
  bool open(PairRequest request);
  void set_input(Side side, const ImageSpec& image);
  void swap();

  // These keep the pair, and the work on it.
  void set_mask(const QString& path, Side side = Side::source);
  void reload();
  void set_engine(const QString& name);
  void set_pose(PoseModel pose);
  void set_assumptions(const Assumptions& assumptions);
  void set_findings(int most);
  void set_quality(Quality quality);  // Of this pair alone.
  void retry();                       // After a failure.
  void leave_list();                  // It is closing, and the pair stays as one on its own.
  void set_verdict(std::optional<Judged> judged);

  // While it is wanted, the images are made ready for prompts in the background.
  void want_selection(bool wanted) { worker_.want_selection(wanted); }
  // The share of that which is done, while it runs.
  std::optional<double> selection_readiness() const { return worker_.selection_readiness(); }

  // Undoable. Calls that share a `gesture` other than 0 are undone together.
  void correct(const Corrections& corrections, const QString& description, int gesture = 0);
  void edit_findings(const FindingEdits& edits, const QString& description);
  void set_notes(const QString& notes);
  void set_annotations(const Annotations& annotations);
  QUndoStack& history() { return history_; }

  // Returns whether the file holds a result too. Throws an Error, and then nothing has changed.
  bool save(const QString& path, Convention convention, const Overlays& overlays);

  const PairRequest& request() const { return shown_; }
  // Null unless the pair on show is still as it was judged.
  const Judged* verdict() const;
  const QString& engine() const { return shown_.pair.method.engine; }
  PoseModel pose() const { return shown_.pair.method.pose; }
  const Assumptions& assumptions() const { return shown_.pair.method.assumptions; }
  int findings() const { return shown_.pair.method.findings; }
  Method method_for(const PairRequest& request) const;
  const Corrections& corrections() const { return shown_.pair.corrections; }
  // Those of the latest request, which may still be being read.
  const BySide<ImageSpec>& latest_images() const { return latest_images_; }
  bool modified() const {
    return (!shown_.row || !rows_are_saved_) && (shown_.unsaved || !history_.isClean());
  }
  void set_rows_are_saved(bool saved);  // By the list's review, as they are edited.

  const LoadedPair& images() const { return worker_.images(); }
  const Scene& scene() const { return worker_.scene(); }
  quint64 scene_revision() const { return worker_.scene_revision(); }
  const std::optional<Failure>& failure() const { return worker_.failure(); }
  bool busy() const { return worker_.busy(); }
  bool opening() const { return coming_.has_value(); }  // Another pair is being read.
  bool has_pair() const { return !scene().source.empty() && !scene().target.empty(); }
  // Whether the scene's comparison answers the latest request.
  bool has_result() const { return scene().comparison && !busy(); }

 signals:
  void opened();                                // Another pair.
  void shown_again();                           // The row on show was asked for.
  void stayed();                                // The user kept this one after all.
  void reloaded(const QStringList& rewritten);  // With the files whose content has changed.
  void
  engine_changed();  // Or the pose or the assumptions, so that every result of a list is another.
  void readiness_changed();
  void changed();   // The scene, or how far the work has come.
  void edited();    // The mask, the quality, the corrections, the words, or whether they are saved.
  void finished();  // has_result() has become true.
  void unreadable(const QString& message, std::optional<size_t> row);

 private:
  void read_coming();
  void replace_pair(PairRequest request, PairWorker::Reading reading);
  void read_again(const BySide<ImageSpec>& images, bool afresh);
  void stay();
  void follow_method();
  void apply(const Corrections& corrections);
  void apply_finding_edits(const FindingEdits& edits);
  void announce();

  PairWorker& worker_;
  Quality usual_quality_;
  White usual_white_;
  PairRequest shown_;
  std::optional<PairRequest> coming_;  // Another pair, while it is being read.
  BySide<ImageSpec> latest_images_;
  bool edited_since_asking_ = false;
  bool reload_put_off_ = false;
  bool rows_are_saved_ = false;
  QUndoStack history_;
};

}  // namespace ads
