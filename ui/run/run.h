#pragma once

#include <deque>
#include <set>

#include "core/analysis/search/search.h"
#include "core/base/stopwatch.h"
#include "ui/run/list_rows.h"
#include "ui/state/session.h"
#include "ui/state/view_state.h"

namespace ads {

// The open list, with what has been computed and edited of it, all of which its review keeps. Its
// work on other rows always yields to the pair being looked at. A row's result goes as soon as
// anything that it was made from changes.
//
// run.cpp has the work on rows, and collection_review.cpp what is kept and restored.
class Run : public QObject {
  Q_OBJECT

 public:
  Run(Pipeline& pipeline, EngineThread& engines, Session& session, ViewState& view,
      Notices& notices);

  // With a `ranking`, it is a search by that difference. An empty list closes the open one. A table
  // of results sets the window's method and convention. Throws an Error, and then nothing has
  // changed.
  void open(PairList list, std::optional<Difference> ranking = {});

  // False if the user chose to stay with the present pair.
  bool show_row(size_t row);
  // These are computed next, most wanted first.
  void look_ahead(const std::vector<size_t>& rows);
  // Those that the filter may keep, several at once.
  void compute_all(bool on);
  void set_filter(const QString& text);
  void mark(const std::vector<size_t>& rows, Mark mark);
  void annotate(size_t row, const Annotations& annotations);
  // Views at the files of every row on show now, and not in a moment.
  void check_inputs();

  bool is_open() const { return !list().rows.empty(); }
  const PairList& list() const { return *rows_.list(); }
  const ListRows& rows() const { return rows_; }
  const PairResults& results() const {
    return rows_.results().shown();
  }  // Of the session's method.
  std::optional<Difference> ranking() const { return ranking_; }
  std::optional<size_t> place() const { return place_; }  // Where the user was last time.
  bool computing_all() const { return computing_all_; }
  double share_done() const;  // Of that.
  std::optional<double> seconds_left() const;
  const ListReview& review() const { return review_; }
  std::vector<size_t> unsaved_rows() const { return review_.unsaved_rows(); }

  // Work for the engine's thread that gives a row's scene, with its corrections. It throws.
  std::function<Scene(const EngineThread::Context&)> scene_maker(size_t row) const;

 signals:
  void about_to_reset();
  // For item models, which must be whole again before anything that hears reset() paints them.
  void replaced();
  void reset(bool new_list);  // Else only the results are others.
  void refiltered();          // Any row may have been kept or left out.
  void rows_changed(size_t first, size_t last);
  void files_changed(const QStringList& paths);  // Some of these have.
  void progressed();

 private:
  PairRequest request_for(size_t row) const;
  QString method_name() const;
  QString choices_checksum(size_t row) const;
  void restore(Review& review);
  void follow_table(const ResultsTable& table);
  void follow_method();
  void follow_review();
  void tell_later(const QString& text);
  void keep_edits();
  void keep_result(size_t row, PairResult result);
  std::optional<InputCheck::Row> to_check(size_t row) const;
  void take_inputs(const std::vector<InputCheck::Row>& rows);
  void end_check();

  void refilter();
  void change(size_t row, const std::function<void(ListResults&)>& edit);
  void forget_rows_of(const QStringList& files);
  void forget(size_t row);
  void record_shown();
  void record_unreadable(size_t row, const QString& message);
  std::optional<size_t> next_row();
  void work_on();
  void start_row(size_t row, int seat);
  void stop_work();

  Pipeline& pipeline_;
  EngineThread& engines_;
  Session& session_;
  ViewState& view_;
  Notices& notices_;
  mutable ListReview review_;  // Asking what is unsaved first tries to save it.
  ListRows rows_{review_};
  std::optional<Difference> ranking_;
  std::optional<size_t> place_;
  QStringList to_tell_;
  InputCheck check_{[this](size_t row) { return to_check(row); }};
  bool first_check_ = false;

  std::set<size_t> forgotten_;
  std::deque<size_t> ahead_;
  std::map<size_t, int> in_work_;  // Each row has a seat in the background lane.
  bool computing_all_ = false;
  size_t cursor_ = 0;
  size_t done_since_start_ = 0;
  Stopwatch since_start_;
};

}  // namespace ads
