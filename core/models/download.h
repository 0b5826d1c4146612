#pragma once

#include <functional>
#include <stop_token>

#include <QUrl>

#include "core/base/error.h"

namespace ads {

using DownloadProgress = std::function<void(qint64 received, qint64 total)>;

// The network or the server failed. The text is the cause alone.
class DownloadError : public Error {
 public:
  DownloadError(const QString& cause, int http_status) : Error(cause), status(http_status) {}
  int status;  // 0 without an answer.
};

// Ends early when it is stopped.
void pause_for(qint64 milliseconds, std::stop_token stop);

struct Download {
  QUrl url;
  QString path;
  qint64 bytes = 0;
  QString sha256;
  int stall_milliseconds = 20'000;
  QString token = {};  // For the host of `url` alone.
  std::function<void(qint64 milliseconds, std::stop_token)> pause = pause_for;
};

// Blocks. After a passing fault it waits, longer each time or as the server asks, and goes on where
// it broke off; so does a later call. The file appears at its path only once its size and checksum
// are right. Throws DownloadError, Error (the disk) or Cancelled.
void download(const Download& request, const DownloadProgress& progress, std::stop_token stop);

}  // namespace ads
