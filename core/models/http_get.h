#pragma once

#include <functional>
#include <stop_token>

#include <QUrl>

namespace ads {

struct HttpRequest {
  QUrl url;
  QString token = {};  // Goes to the host of `url`, and to none that it redirects to.
  qint64 from = 0;     // The first byte wanted.
  int stall_milliseconds = 0;
};

struct HttpOutcome {
  enum class Fault { none, unreachable, broken_off, stalled, lasting };

  Fault fault = Fault::none;
  QString cause = {};      // Of the fault.
  int status = 0;          // 0 without an answer.
  qint64 retry_after = 0;  // The seconds that the server asks us to wait.
};

// Gets each part of a successful answer with its place in the file, which is 0 at first if the
// server sends the whole. What it throws ends the request and reaches the caller.
using HttpSink = std::function<void(qint64 offset, QByteArrayView bytes)>;

// One request, which blocks. It follows redirects, and takes its proxy and certificates from the
// usual variables. Throws Cancelled.
HttpOutcome http_get(const HttpRequest& request, const HttpSink& sink, std::stop_token stop);

}  // namespace ads
