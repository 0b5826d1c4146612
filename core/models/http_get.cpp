#include "core/models/http_get.h"

#include <array>
#include <exception>
#include <memory>

#include <QNetworkProxyFactory>

#include <curl/curl.h>

#include "core/base/cancel.h"
#include "core/base/stopwatch.h"

namespace ads {
namespace {

QByteArray first_variable(const QByteArrayList& names) {
  for (const QByteArray& name : names) {
    if (!qEnvironmentVariableIsEmpty(name)) return qgetenv(name);
  }
  return {};
}

// libcurl reads the variables itself, but for HTTP_PROXY in capitals. Null leaves it to that.
QByteArray proxy_for(const QUrl& url) {
  const QByteArray own = url.scheme().toLatin1() + "_proxy";
  if (url.scheme() == "http" && qEnvironmentVariableIsEmpty(own)) {
    if (QByteArray proxy = qgetenv("HTTP_PROXY"); !proxy.isEmpty()) return proxy;
  }
  if (!first_variable({own, own.toUpper(), "all_proxy", "ALL_PROXY"}).isEmpty()) return {};
  // The desktop's own setting.
  const QNetworkProxy proxy =
      QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(url)).value(0);
  if (proxy.hostName().isEmpty()) return {};
  QUrl address;
  address.setScheme(proxy.type() == QNetworkProxy::Socks5Proxy ? "socks5h" : "http");
  address.setHost(proxy.hostName());
  address.setPort(proxy.port());
  if (!proxy.user().isEmpty()) address.setUserInfo(proxy.user() + ':' + proxy.password());
  return address.toEncoded();
}

HttpOutcome::Fault fault_of(CURLcode code) {
  using enum HttpOutcome::Fault;
  switch (code) {
    case CURLE_OK:
      return none;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
      return unreachable;
    case CURLE_ABORTED_BY_CALLBACK:
    case CURLE_OPERATION_TIMEDOUT:
      return stalled;
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
      return broken_off;
    default:
      return lasting;
  }
}

// What libcurl's callbacks share. No exception may pass through its C code.
struct Transfer {
  const HttpRequest& request;
  const HttpSink& sink;
  std::stop_token stop;
  CURL* curl;
  qint64 received = 0;
  Stopwatch silence = {};
  std::exception_ptr thrown = nullptr;

  int status() const {
    long code = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &code);
    return static_cast<int>(code);
  }

  static size_t on_bytes(char* bytes, size_t /*one*/, size_t count, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    const int status = transfer.status();
    if (status != 200 && status != 206) return count;
    try {
      transfer.sink((status == 206 ? transfer.request.from : 0) + transfer.received,
                    {bytes, static_cast<qsizetype>(count)});
    } catch (...) {
      transfer.thrown = std::current_exception();
      return 0;
    }
    transfer.received += static_cast<qint64>(count);
    transfer.silence = {};
    return count;
  }

  static int should_end(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    const auto& transfer = *static_cast<const Transfer*>(self);
    return transfer.stop.stop_requested() ||
           1000 * transfer.silence.seconds() > transfer.request.stall_milliseconds;
  }
};

}  // namespace

HttpOutcome http_get(const HttpRequest& request, const HttpSink& sink, std::stop_token stop) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  if (!curl) throw std::bad_alloc();
  const auto set = [&](CURLoption option, auto value) {
    curl_easy_setopt(curl.get(), option, value);
  };
  const auto set_text = [&](CURLoption option, const QByteArray& text) {
    if (!text.isEmpty()) set(option, text.constData());
  };
  set_text(CURLOPT_URL, request.url.toEncoded());
  set_text(CURLOPT_PROTOCOLS_STR, "http,https");
  set_text(CURLOPT_REDIR_PROTOCOLS_STR, request.url.scheme() == "https" ? "https" : "http,https");
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_MAXREDIRS, 20L);
  set(CURLOPT_NOSIGNAL, 1L);
  set_text(CURLOPT_USERAGENT, "ads");
  set_text(CURLOPT_PROXY, proxy_for(request.url));
  set_text(CURLOPT_CAINFO,
           first_variable({"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"}));
  set_text(CURLOPT_CAPATH, qgetenv("SSL_CERT_DIR"));
  if (request.from > 0) set_text(CURLOPT_RANGE, QByteArray::number(request.from) + '-');
  if (!request.token.isEmpty()) {
    set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    set_text(CURLOPT_XOAUTH2_BEARER, request.token.simplified().toUtf8());
  }

  Transfer transfer{request, sink, stop, curl.get()};
  std::array<char, CURL_ERROR_SIZE> detail{};
  set(CURLOPT_ERRORBUFFER, detail.data());
  set(CURLOPT_WRITEFUNCTION, Transfer::on_bytes);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_XFERINFOFUNCTION, Transfer::should_end);
  set(CURLOPT_XFERINFODATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  const CURLcode code = curl_easy_perform(curl.get());
  set(CURLOPT_NOPROGRESS, 1L);
  set(CURLOPT_ERRORBUFFER, static_cast<char*>(nullptr));
  if (transfer.thrown) std::rethrow_exception(transfer.thrown);
  throw_if_stopped(stop);

  curl_off_t wait = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RETRY_AFTER, &wait);
  HttpOutcome outcome{fault_of(code), detail[0] != 0 ? detail.data() : curl_easy_strerror(code),
                      transfer.status(), wait};
  if (outcome.fault == HttpOutcome::Fault::stalled) outcome.cause = "the server stopped answering";
  return outcome;
}

}  // namespace ads
