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

struct Download {
  QUrl url;
  QString path;
  qint64 bytes = 0;
  QString sha256;
  int stall_milliseconds = 60'000;
};

// Blocks, following redirects through the system's proxy. The file appears at its path only once
// its size and checksum are right. Throws DownloadError, Error (the disk) or Cancelled.
void download(const Download& request, const DownloadProgress& progress, std::stop_token stop);

}  // namespace ads
