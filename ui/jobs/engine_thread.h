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

// Where engines are made and used. Each lane holds one job, and the latest wins. A job stops for
// one in an earlier lane, and starts again afterwards; the store lets it go on where it was.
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

  // Nothing more is heard from the job that the lane held.
  void submit(Lane lane, Job job) { replace(lane, std::move(job)); }
  void drop(Lane lane) { replace(lane, std::nullopt); }
  // A download outlives the job that began it, so that a new pair does not restart it.
  void cancel_download();

 signals:
  void download_progressed(qint64 received, qint64 total);
  void download_ended();

 private:
  struct Running {
    Lane lane;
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

  void replace(Lane lane, std::optional<Job> job);
  void serve();
  void run(const Slot& slot, const Running& running);
  Engine& engine_named(const QString& name, quint64 job_serial, std::stop_token download_stop);
  void end_download();
  void post(Lane lane, quint64 serial, Reply reply);

  EngineFactory factory_;
  Pipeline& pipeline_;
  std::mutex making_;  // Guards the engines.
  std::map<QString, MadeEngine> engines_;
  static constexpr qint64 kNoDownload = -1;
  std::atomic<qint64> download_step_ = kNoDownload;

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable wake_;
  std::map<Lane, Slot> slots_;
  quint64 last_serial_ = 0;
  std::optional<Running> running_;
  bool closing_ = false;

  std::unique_ptr<QThread> thread_{QThread::create([this] { serve(); })};
};

// Names a pair's files, for EngineThread::Job.
inline QString subject_of(const PairSpec& pair) {
  return pair.images.source.path + '\n' + pair.images.target.path;
}

}  // namespace ads
