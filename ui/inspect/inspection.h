#pragma once

#include "core/base/stopwatch.h"
#include "ui/inspect/part.h"
#include "ui/state/notices.h"

namespace ads {

// The open inspection: its good parts, the parts that wait and those that have been judged. Its
// work yields to the pair on show. Verdicts go as soon as anything that they rest on changes.
class Inspection : public QObject {
  Q_OBJECT

 public:
  struct Work {
    QString step;
    size_t done = 0;
    size_t total = 0;  // 0 while unknown.
    std::optional<double> seconds_left = {};
  };

  Inspection(EngineThread& engines, Session& session, Notices& notices);

  // Each throws an Error, and then nothing has changed.
  void set_good_folder(const QString& folder);
  void add_parts(const QStringList& paths);  // Images, or folders of them.

  void set_false_alarms(double rate);
  void remove(size_t index);
  void stop();
  void resume();
  // Parts whose files have changed wait again, and so do all if the good ones have.
  void check_files();
  void close();

  // False if the user chose to stay with the present pair.
  bool show(size_t index);
  std::optional<size_t> shown() const;
  void leave_view();  // No part is shown by itself until more are added.

  bool is_open() const { return !spec_.good_folder.isEmpty() || !waiting_.isEmpty(); }
  const InspectionSpec& spec() const { return spec_; }
  const std::shared_ptr<const Inspector>& inspector() const { return inspector_; }  // Once learnt.
  const std::vector<Part>& parts() const { return parts_; }                         // Worst first.
  const QStringList& waiting() const { return waiting_; }
  const std::optional<Work>& work() const { return work_; }
  bool unfinished() const {
    return !spec_.good_folder.isEmpty() && (!inspector_ || !waiting_.isEmpty());
  }
  const QString& failure() const { return failure_; }
  QStringList warnings() const;

 signals:
  void about_to_change();
  void parts_changed();
  void progressed();

 private:
  void change_parts(const std::function<void()>& edit);
  void start_over();
  void work_on();
  void learn();
  void judge_waiting();
  void take(const Part& part);
  void submit(const std::function<Reply(const EngineThread::Context&)>& work);
  void follow_results();
  std::optional<size_t> index_of(const QString& path) const;

  EngineThread& engines_;
  Session& session_;
  Notices& notices_;
  InspectionSpec spec_;
  std::shared_ptr<const Inspector> inspector_;
  FileStamps good_stamps_;
  std::vector<Part> parts_;
  QStringList waiting_;
  QStringList folder_warnings_;
  std::optional<Work> work_;
  Stopwatch since_start_;
  QString failure_;
  bool stopped_ = false;
  bool follows_worst_ = false;  // Until the user chooses what to look at.
  QString awaited_;             // To be shown once it has been judged.
};

}  // namespace ads
