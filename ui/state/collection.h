#pragma once

#include <deque>
#include <set>

#include "core/base/stopwatch.h"
#include "core/collection/search.h"
#include "core/evaluate/evaluation.h"
#include "ui/state/notices.h"
#include "ui/state/session.h"

namespace ads {

// The open list, with what has been computed and edited of it. Its work on other rows always
// yields to the pair being looked at. A row's result goes as soon as anything that it was made from
// changes, and is then computed again.
class Collection : public QObject {
  Q_OBJECT

 public:
  Collection(Pipeline& pipeline, EngineThread& engines, Session& session, Notices& notices);

  // With a `ranking`, it is a search by that difference. An empty list closes the open one.
  void open(PairList list, std::optional<Difference> ranking = {});

  // False if the user chose to stay with the present pair.
  bool show_row(size_t row);
  // These are computed next, most wanted first.
  void look_ahead(const std::vector<size_t>& rows);
  void compute_all(bool on);

  bool is_open() const { return !list_->rows.empty(); }
  const PairList& list() const { return *list_; }
  const PairResults& results() const { return results_; }  // Of the session's engine.
  std::optional<Difference> ranking() const { return ranking_; }
  size_t computed() const { return computed_; }
  bool computing_all() const { return computing_all_; }
  std::optional<double> seconds_left() const;
  std::vector<size_t> unsaved_rows() const;

  // Work for the engine's thread that gives a row's scene, with its corrections. It throws.
  std::function<Scene(const EngineThread::Context&)> scene_maker(size_t row) const;

 signals:
  void about_to_reset();
  // For item models, which must be whole again before anything that hears reset() paints them.
  void replaced();
  void reset(bool new_list);  // Else only the results are others.
  void row_changed(size_t row);
  void progressed();

 private:
  PairRequest request_for(size_t row) const;
  void switch_results();
  void keep_edits();
  void forget_rows_of(const QStringList& files);
  void forget(size_t row);
  void record(size_t row, const PairResult& result);
  std::optional<size_t> next_row();
  void work_on();
  void stop_work();

  Pipeline& pipeline_;
  EngineThread& engines_;
  Session& session_;
  Notices& notices_;
  std::shared_ptr<const PairList> list_ = std::make_shared<PairList>();
  std::optional<Difference> ranking_;
  QString engine_;
  PairResults results_;
  std::map<QString, PairResults> other_engines_;
  std::map<size_t, PairRequest> edited_;
  size_t computed_ = 0;

  std::set<size_t> forgotten_;
  std::deque<size_t> ahead_;
  std::optional<size_t> working_on_;
  bool computing_all_ = false;
  size_t cursor_ = 0;
  size_t computed_at_start_ = 0;
  Stopwatch since_start_;
};

}  // namespace ads
