#pragma once

#include <atomic>
#include <condition_variable>
#include <map>

#include <QThread>

#include "core/models/download.h"
#include "core/pipeline/pipeline.h"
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
// one in an earlier lane, and starts again afterwards. The background lane alone has several seats,
// whose jobs run side by side.
class EngineThread : public QObject {
  Q_OBJECT

 public:
  enum class Lane { viewed, exported, selection, inspection, shapes, background };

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

  EngineThread(EngineFactory factory, int seats);
  ~EngineThread() override;

  int seats() const { return static_cast<int>(threads_.size()); }

  // Nothing more is heard from the job that the seat held.
  void submit(Lane lane, Job job, int seat = 0);
  void drop(Lane lane, int seat = 0);

  // A download outlives the job that began it, so that a new pair does not restart it.
  void cancel_download();

 signals:
  void download_progressed(qint64 received, qint64 total);
  void download_ended();

 private:
  using Place = std::pair<Lane, int>;

  struct Running {
    std::stop_source stop;
    std::stop_source download_stop;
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

  void serve(int seat);
  std::optional<Place> next_for(int seat) const;
  void run(Place place, const Slot& slot, const Running& running);
  Engine& engine_named(const QString& name, quint64 job_serial, std::stop_token download_stop);
  void end_download();
  void post(Place place, quint64 serial, Reply reply);

  EngineFactory factory_;
  std::mutex making_;  // Guards the engines.
  std::map<QString, MadeEngine> engines_;
  static constexpr qint64 kNoDownload = -1;
  std::atomic<qint64> download_step_ = kNoDownload;

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable wake_;
  std::map<Place, Slot> slots_;
  quint64 last_serial_ = 0;
  std::map<Place, Running> running_;
  bool closing_ = false;

  std::vector<std::unique_ptr<QThread>> threads_;  // One for each seat.
};

// Names a pair's files, for EngineThread::Job.
inline QString subject_of(const PairSpec& pair) {
  return pair.images.source.path + '\n' + pair.images.target.path;
}

}  // namespace ads
