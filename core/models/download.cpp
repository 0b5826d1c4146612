#include "core/models/download.h"

#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <utility>

#include <QFile>
#include <QRandomGenerator>

#include <unistd.h>

#include "core/base/cancel.h"
#include "core/base/file_lock.h"
#include "core/base/file_writer.h"
#include "core/base/files.h"
#include "core/models/http_get.h"

namespace ads {
namespace {

constexpr int kTriesWithoutProgress = 5;
constexpr qint64 kLongestWaitSeconds = 300;
constexpr auto kWrongContent = "what the server sent has the wrong size or checksum";

// What has arrived so far. It stays beside the file's place for a later run to go on from, unless
// another run is using that name.
class PartialFile {
 public:
  explicit PartialFile(const Download& request)
      : request_(request), lock_(request.path + ".lock"), file_(request.path + ".part") {
    if (!kept()) {
      file_.setFileName(file_.fileName() + QString::number(QRandomGenerator::global()->generate()));
    }
    if (!file_.open(QIODevice::Append)) throw cannot_write(request.path, file_.errorString());
  }
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile() {
    if (!installed_ && (!kept() || size() == 0)) file_.remove();
  }

  qint64 size() const { return file_.size(); }

  void clear() {
    if (!file_.resize(0)) throw cannot_write(request_.path, file_.errorString());
  }

  void write(qint64 offset, QByteArrayView bytes) {
    if (offset == 0) clear();
    try {
      if (offset + bytes.size() > request_.bytes) throw DownloadError(kWrongContent, 200);
      write_all(file_.handle(), bytes, request_.path);
    } catch (const Error&) {
      clear();  // It is wrong, or it has filled the disk.
      throw;
    }
  }

  // False, and empty again, unless it is the right file.
  bool install() {
    if (fdatasync(file_.handle()) != 0 && errno != EINVAL) {
      throw cannot_write(request_.path, qt_error_string());
    }
    if (size() != request_.bytes || sha256_of_file(file_.fileName()) != request_.sha256) {
      clear();
      return false;
    }
    installed_ =
        std::rename(QFile::encodeName(file_.fileName()), QFile::encodeName(request_.path)) == 0;
    if (!installed_) throw cannot_write(request_.path, qt_error_string());
    return true;
  }

 private:
  bool kept() const { return lock_.state() == FileLock::State::held; }

  const Download& request_;
  FileLock lock_;
  QFile file_;
  bool installed_ = false;
};

// Throws unless trying again may help. With no network at all, the user should hear so at once.
DownloadError passing_failure(const HttpOutcome& outcome, bool answered_before) {
  using enum HttpOutcome::Fault;
  const int status = outcome.status;
  const bool refused = status >= 400 || outcome.fault == none;
  QString cause =
      refused ? QString("the server answered with status %1").arg(status) : outcome.cause;
  if (status == 401) cause += " (is HF_TOKEN right?)";
  const bool too_long = outcome.retry_after > kLongestWaitSeconds;
  if (too_long) cause += QString(", and asks to be left for %1 s").arg(outcome.retry_after);
  const bool passing = refused ? status == 408 || status == 429 || (status >= 500 && status != 501)
                               : outcome.fault == broken_off || outcome.fault == stalled ||
                                     (outcome.fault == unreachable && answered_before);
  if (!passing || too_long) throw DownloadError(cause, status);
  return {cause, status};
}

}  // namespace

void pause_for(qint64 milliseconds, std::stop_token stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(milliseconds),
                                         [] { return false; });
}

void download(const Download& request, const DownloadProgress& progress, std::stop_token stop) {
  PartialFile file(request);
  if (file.size() >= request.bytes && file.install()) return;
  const HttpSink sink = [&](qint64 offset, QByteArrayView bytes) {
    file.write(offset, bytes);
    if (progress) progress(offset + bytes.size(), request.bytes);
  };

  bool answered = false;
  bool started_afresh = false;
  qint64 furthest = file.size();
  for (int failures = 0;;) {
    const qint64 from = file.size();
    const HttpOutcome outcome =
        http_get({request.url, request.token, from, request.stall_milliseconds}, sink, stop);
    const bool sent = outcome.fault == HttpOutcome::Fault::none &&
                      (outcome.status == 200 || outcome.status == 206);
    // A server may send less of a range than was asked for.
    if (sent && file.size() > from && file.size() < request.bytes && outcome.status == 206)
      continue;
    if (sent || file.size() == request.bytes || outcome.status == 416) {
      if (file.install()) return;
      // The earlier part may be what was wrong.
      if (from == 0 || std::exchange(started_afresh, true)) {
        throw DownloadError(kWrongContent, outcome.status);
      }
      furthest = 0;
      continue;
    }

    const DownloadError failure = passing_failure(outcome, answered);
    answered = answered || outcome.status != 0;
    if (file.size() > furthest) failures = 0;
    furthest = std::max(furthest, file.size());
    const qint64 back_off = qint64{1000} << failures;
    // A stall has been waited for already.
    failures += outcome.fault == HttpOutcome::Fault::stalled ? 2 : 1;
    if (failures >= kTriesWithoutProgress) throw DownloadError(failure);
    request.pause(std::max(back_off, 1000 * outcome.retry_after), stop);
    throw_if_stopped(stop);
  }
}

}  // namespace ads
