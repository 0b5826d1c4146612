#pragma once

#include <condition_variable>
#include <map>

#include <QThread>

#include "core/models/download.h"
#include "core/pipeline/pipeline.h"
#include "ui/jobs/latest_job.h"

namespace ads {

// Makes one of engine_names(), on the thread that will use it.
using EngineFactory = std::function<std::unique_ptr<Engine>(
    const QString& name, const DownloadProgress& progress, std::stop_token stop)>;

struct Failure {
  QString message;
  bool of_engine = false;  // It could not be made, so no other pair would fare better.
};

// The one thread on which engines are made, used and destroyed. Each lane holds one job, and the
// latest wins. A job stops for one in an earlier lane, and starts again afterwards.
class EngineThread : public QObject {
  Q_OBJECT

 public:
  enum class Lane { viewed, exported, selection, background };

  // What a job may do while it runs.
  struct Context {
    std::stop_token stop;
    std::stop_token download_stop;
    EngineSource engines;
    std::function<void(Reply)> post;  // An early reply.
  };

  struct Job {
    QString subject;  // A job is not stopped for another on the same subject, which it serves.
    std::function<Reply(const Context&)> work;
    std::function<void(const Failure&)> failed;
  };

  explicit EngineThread(EngineFactory factory);
  ~EngineThread() override;

  // Nothing more is heard from the job that the lane held.
  void submit(Lane lane, Job job);
  void drop(Lane lane);

  // A download outlives the job that began it, so that a new pair does not restart it.
  void cancel_download();

 signals:
  void download_progressed(qint64 received, qint64 total);
  void download_ended();

 private:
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

  void serve();
  void run(Lane lane, const Slot& slot, std::stop_token stop);
  Engine& engine_named(const QString& name, quint64 job_serial);
  void end_download();
  void post(Lane lane, quint64 serial, Reply reply);

  EngineFactory factory_;
  std::map<QString, MadeEngine> engines_;  // The thread's own, like the next.
  std::optional<qint64> download_step_;

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable wake_;
  std::map<Lane, Slot> lanes_;
  quint64 last_serial_ = 0;
  std::optional<Lane> running_;
  std::stop_source job_stop_;
  std::stop_source download_stop_;
  bool closing_ = false;

  std::unique_ptr<QThread> thread_;
};

// Names a pair's files, for EngineThread::Job.
inline QString subject_of(const PairSpec& pair) {
  return pair.images.source.path + '\n' + pair.images.target.path;
}

}  // namespace ads
