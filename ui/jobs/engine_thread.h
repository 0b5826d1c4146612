#pragma once

#include <atomic>
#include <condition_variable>
#include <map>

#include <QThread>

#include "core/models/download.h"
#include "core/run/runner.h"
#include "ui/jobs/latest_job.h"

namespace ads {

// Makes one of engine_names().
using EngineFactory = std::function<std::unique_ptr<Engine>(
    const QString& name, const DownloadProgress& progress, std::stop_token stop)>;

struct Failure {
  QString message;
  bool of_engine = false;  // It could not be made, so no other pair would fare better.
};

class EngineJobs;

// Where engines are made and used, for every tab. Each lane of a tab holds one job, and the latest
// wins. A job stops for one in an earlier lane, or in the same lane of the tab on show, and starts
// again afterwards; the store lets it go on where it was.
class EngineThread : public QObject {
  Q_OBJECT

 public:
  enum class Lane { maker, viewed, exported, selection, next_row, landmarks, run };

  // What a job works with.
  struct Context : Runner {
    std::function<void(Reply)> post;  // An early reply.
  };

  struct Job {
    std::function<Reply(const Context&)> work;
    std::function<void(const Failure&)> failed;
    decltype(Progress::moved) moved = {};  // Called on the window's thread.
    QString subject = {};  // A job is not stopped for another on the same subject, which it serves.
  };

  EngineThread(EngineFactory factory, Pipeline& pipeline);
  ~EngineThread() override;

  // A download outlives the job that began it, so that a new pair does not restart it.
  // With an `owner`, only one that its job began is cancelled.
  void cancel_download(const EngineJobs* owner = nullptr);

 signals:
  void download_progressed(qint64 received, qint64 total);
  void download_ended();

 private:
  friend class EngineJobs;
  using Key = std::pair<Lane, const EngineJobs*>;

  struct Running {
    Key key;
    std::stop_source stop = {};
    std::stop_source download_stop = {};
  };
  struct Slot {
    std::optional<Job> job;
    quint64 serial = 0;
  };

  struct MadeEngine {
    std::unique_ptr<Engine> engine;
    // Jobs that were waiting when it could not be made share that failure, and do not try again.
    QString failure;
    quint64 failed_through = 0;
  };

  void replace(const Key& key, std::optional<Job> job);
  void drop_all(const EngineJobs* owner);
  void put_first(const EngineJobs* owner);
  // These need the mutex.
  std::pair<Lane, bool> rank(const Key& key) const { return {key.first, key.second != first_}; }
  void yield_to(const Key& key);
  bool holds(const Key& key, quint64 serial) const;

  void serve();
  void run(const Slot& slot, const Running& running);
  Engine& engine_named(const QString& name, quint64 job_serial, std::stop_token download_stop);
  void end_download();
  void post(const Key& key, quint64 serial, Reply reply);

  EngineFactory factory_;
  Pipeline& pipeline_;
  std::mutex making_;  // Guards the engines.
  std::map<QString, MadeEngine> engines_;
  static constexpr qint64 kNoDownload = -1;
  std::atomic<qint64> download_step_ = kNoDownload;

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable wake_;
  std::map<Key, Slot> slots_;
  const EngineJobs* first_ = nullptr;
  quint64 last_serial_ = 0;
  std::optional<Running> running_;
  bool closing_ = false;

  std::unique_ptr<QThread> thread_{QThread::create([this] { serve(); })};
};

// One tab's lanes on the engines' thread. Its jobs end with it.
class EngineJobs {
 public:
  explicit EngineJobs(EngineThread& thread) : thread_(thread) {}
  ~EngineJobs() { thread_.drop_all(this); }
  Q_DISABLE_COPY_MOVE(EngineJobs)

  // Nothing more is heard from the job that the lane held.
  void submit(EngineThread::Lane lane, EngineThread::Job job) {
    thread_.replace({lane, this}, std::move(job));
  }
  void drop(EngineThread::Lane lane) { thread_.replace({lane, this}, std::nullopt); }
  void go_first() { thread_.put_first(this); }
  EngineThread& thread() const { return thread_; }

 private:
  EngineThread& thread_;
};

// Names a pair's files, for EngineThread::Job.
inline QString subject_of(const PairSpec& pair) {
  return pair.images.source.path + '\n' + pair.images.target.path;
}

}  // namespace ads
