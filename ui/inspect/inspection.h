#pragma once

#include "core/analysis/inspection/inspector.h"
#include "ui/run/run.h"

namespace ads {

// An inspection as the window's run: its good parts, and the verdicts on the others.
// Verdicts go as soon as anything that they rest on changes.
class Inspection : public QObject {
  Q_OBJECT

 public:
  Inspection(Run& run, Session& session);

  // Each throws an Error, and then nothing has changed.
  void set_good_folder(const QString& folder);
  void open_reference(const QString& path);  // In place of good parts, and with its limit.
  void add_parts(const QStringList& paths);  // Images, or folders of them.

  void set_limit(const LimitChoice& limit);
  void set_regions(const Regions& regions);  // The good parts are learnt again.
  void remove(size_t row);
  // Makes it the run, once it has good parts.
  void open() { open(spec_, saved_); }
  // No part is shown by itself until more are added.
  void stop_following() { follows_worst_ = false; }
  void close();

  bool is_open() const { return run_.list().kind == PairList::Kind::parts; }
  // The good folder, or the reference's file. Empty until there is either.
  QString origin() const { return saved_ ? saved_->origin() : spec_.good_folder; }
  bool learns() const { return !saved_; }
  QStringList input_files() const;
  const LimitChoice& limit() const { return limit_; }
  const std::shared_ptr<const Inspector>& inspector() const { return inspector_; }  // Once learnt.
  const QStringList& parts() const { return parts_; }
  // Null until the row has been judged.
  const Judgement* judgement(size_t row) const;
  std::vector<Judgement> judgements() const;  // Those that there are, the worst first.
  // Looks at every file now, and not in a moment.
  void check_files();

 signals:
  void changed();

 private:
  bool open(InspectionSpec spec, std::shared_ptr<const Inspector> saved);
  RunAnalysis analysis();
  void list_parts();
  void show_verdict();
  void show_worst();

  Run& run_;
  Session& session_;
  InspectionSpec spec_;
  std::shared_ptr<const Inspector> saved_;  // From a file, and then nothing is learnt.
  LimitChoice limit_;
  std::shared_ptr<const Inspector> inspector_;
  QString good_stamps_;
  FileWatch watch_;
  QStringList parts_;
  QStringList folder_warnings_;
  std::vector<Judgement> judgements_;  // By row. Each holds while its row has a result.
  QString shown_;                      // The part that is on show, or is to be.
  bool follows_worst_ = false;
};

}  // namespace ads
