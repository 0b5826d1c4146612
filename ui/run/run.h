#pragma once

#include <deque>

#include <QPointer>

#include "ui/run/list_rows.h"
#include "ui/state/session.h"
#include "ui/state/view_state.h"

namespace ads {

// What a search, an inspection or a collection adds to its rows. Each part is optional.
struct RunAnalysis {
  RowColumns columns = {};
  QString sorted_by = {};  // The name of one of them.
  Qt::SortOrder order = Qt::DescendingOrder;
  QString about = {};         // What the rows are held against.
  QStringList cautions = {};  // What the user should keep in mind about that.
  // Work on each row besides its comparison, on any thread. Its reply comes just before the result.
  std::function<Reply(const Runner&, size_t row)> assess = {};
  RowColumn::Cell<cv::Rect2d> close_up = {};  // The part of the target that its thumbnail shows.
  RowColumn::Cell<QString> details = {};      // A row in a line or two.
  std::function<QString()> tally = {};
};

// The open run of pairs, from whichever source, with what has been computed and edited of it, all
// of which its review keeps. Its work always yields to the pair being looked at. A row's result
// goes as soon as anything that it was made from changes.
//
// run.cpp has the work on rows, and run_review.cpp what is kept and restored.
class Run : public QObject {
  Q_OBJECT

 public:
  using Context = EngineThread::Context;
  // Computes a row on any thread, and has it recorded.
  using RowTask = std::function<PairResult(const Context&, size_t row)>;
  // Work that comes before the rows, or chooses among them.
  using Plan = std::function<Reply(const Context&, const RowTask&)>;

  Run(EngineJobs& engines, Session& session, ViewState& view, Notices& notices);

  // While `owner` lasts, it is asked before the run is replaced by another.
  void guard(QObject& owner, std::function<bool()> agrees) {
    guards_.emplace_back(&owner, std::move(agrees));
  }
  bool may_close() const;

  // An empty list closes the open run. A table of results sets the window's method and convention.
  // Parts or specimens from the same folder as before only renew it, and keep all work on them.
  // False if the user chose to stay. Throws an Error, and then nothing has changed.
  bool open(PairList list, RunAnalysis analysis = {});
  // The analysis has changed its mind about any of the rows.
  void refresh();

  // False if the user chose to stay with the present pair.
  bool show_row(size_t row);
  // Likewise, but never in place of the user's unsaved work, or of what a dialog is about.
  void show_unasked(size_t row);
  // Shows the row, unless the window is `browsing` rows without their pairs.
  bool go_to(size_t row);
  void set_browsing(bool browsing);
  std::optional<size_t> current() const { return browsing_ ? place_ : session_.request().row; }
  // These are computed next, most wanted first.
  void look_ahead(const std::vector<size_t>& rows);

  // It goes on in the background until it has ended well, or another run is opened.
  void start(Plan plan);
  // Goes on with an unfinished plan, and else computes the rows that the filter may keep.
  void compute_all(bool on);
  void set_filter(const QString& text);
  void mark(const std::vector<size_t>& rows, Mark mark);
  // Takes the annotations of a figure's scene, and which findings it leaves out.
  void annotate(size_t row, const Scene& scene);
  void keep_view(const ListView& view);
  // Looks at the files of every row on show now, and not in a moment.
  void check_inputs();

  bool is_open() const { return !list().origin.isEmpty(); }
  const PairList& list() const { return *rows_.list(); }
  const RunAnalysis& analysis() const { return analysis_; }
  const ListRows& rows() const { return rows_; }
  const PairResults& results() const { return rows_.results().shown(); }
  std::optional<size_t> place() const { return place_; }              // Where the user was last.
  const std::optional<ListView>& view() const { return list_view_; }  // As it was left.
  bool computing_all() const { return computing_all_; }
  bool has_plan() const { return plan_ != nullptr; }
  const ProgressMeter& progress() const { return meter_; }
  const QString& failure() const { return failure_; }  // Why the plan has stopped.
  const ListReview& review() const { return review_; }
  std::vector<size_t> unsaved_rows() const { return review_.unsaved_rows(); }
  bool holds_unsaved_work() const { return !unsaved_.isEmpty() || !unsaved_rows().empty(); }
  // Work for the engine's thread that gives a row's scene, with its corrections. It throws.
  std::function<Scene(const Runner&)> scene_maker(size_t row) const;

 signals:
  void about_to_reset();
  // For item models, which must be whole again before anything that hears reset() paints them.
  void replaced();
  void reset(bool new_list);  // Else it has only been renewed, or its results are others.
  void refiltered();          // Any row may have been kept or left out.
  void rows_changed(size_t first, size_t last);
  void files_changed(const QStringList& paths);  // Some of these have.
  void current_changed();
  void progressed();

 private:
  PairRequest request_for(size_t row) const;
  PairSpec pair_for(size_t row) const;
  QString method_name() const;
  QString choices_checksum(size_t row) const;

  void replace(PairList list, ResultsTable table, RunAnalysis analysis, bool renewed);
  void restore(Review& review);
  void follow_table(const ResultsTable& table);
  void follow_method();
  void follow_review();
  void learn_maker();
  void set_maker(const QString& maker);
  void tell_later(const QString& text);
  void keep_edits();
  void keep_result(size_t row, PairResult result);
  std::optional<FileWatch::Group> to_check(size_t row) const;
  void take_inputs(const std::vector<FileWatch::Group>& rows);
  void end_check();

  void change(size_t row, const std::function<void(ListResults&)>& edit);
  void forget_rows_of(const QStringList& files);
  void forget(size_t row);
  RowTask row_task(bool for_show);
  void take(size_t row, const PairResult& result);
  void want_shown();
  void work_on_next_row();
  void work_on_all();
  void stop_work();

  EngineJobs& engines_;
  Session& session_;
  ViewState& view_;
  Notices& notices_;

  mutable ListReview review_;  // Asking what is unsaved first tries to save it.
  ListRows rows_{review_};
  RunAnalysis analysis_;
  std::vector<std::pair<QPointer<QObject>, std::function<bool()>>> guards_;
  QHash<QString, RowWork> unsaved_;  // By target, while a run that is renewed has no rows.
  std::optional<size_t> place_;
  std::optional<ListView> list_view_;
  bool browsing_ = false;
  QStringList to_tell_;
  FileWatch watch_{[this](size_t row) { return to_check(row); }};
  bool first_check_ = false;

  std::deque<size_t> due_;    // Rows that have lost their result, or are on show.
  std::deque<size_t> ahead_;  // They follow those.
  std::optional<size_t> in_work_;

  Plan plan_;
  QString failure_;
  bool computing_all_ = false;
  bool busy_with_all_ = false;
  size_t cursor_ = 0;
  size_t done_since_start_ = 0;
  ProgressMeter meter_;
};

}  // namespace ads
