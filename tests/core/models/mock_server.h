#pragma once

#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include <QRegularExpression>
#include <QSslKey>
#include <QSslSocket>
#include <QTcpServer>

namespace ads::test {

// An HTTP server on the loopback address, on a thread of its own.
class MockServer {
 public:
  // Gives the whole answer to a request's head. One that ends in kStall leaves the line open.
  using Answer = std::function<QByteArray(const QByteArray& request)>;
  static constexpr auto kStall = "…";

  // With `pem`, a key and its certificate, it speaks TLS.
  explicit MockServer(Answer answer, QByteArray pem = {})
      : answer_(std::move(answer)), pem_(std::move(pem)) {
    std::promise<quint16> port;
    std::future<quint16> known = port.get_future();
    thread_ = std::jthread([this, port = std::move(port)](const std::stop_token& stop) mutable {
      Listener listener;
      listener.listen(QHostAddress::LocalHost);
      port.set_value(listener.serverPort());
      while (!stop.stop_requested()) {
        listener.waitForNewConnection(20);
        if (listener.accepted >= 0) serve(std::exchange(listener.accepted, -1), listener);
      }
    });
    port_ = known.get();
  }

  QByteArray address() const {
    return (pem_.isEmpty() ? "http" : "https") + ("://127.0.0.1:" + QByteArray::number(port_));
  }

  QByteArrayList requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
  }

  static QByteArray reply(int status, const QByteArray& headers = {}, const QByteArray& body = {}) {
    return "HTTP/1.1 " + QByteArray::number(status) + " X\r\nConnection: close\r\n" + headers +
           "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body;
  }

  // Of `file`, what the request's Range asks for.
  static QByteArray ranged(const QByteArray& request, const QByteArray& file) {
    const int from =
        QRegularExpression(R"(Range: bytes=(\d+)-)").match(request).captured(1).toInt();
    if (from == 0) return reply(200, {}, file);
    const QString range = QString("Content-Range: bytes %1-%2/%3\r\n")
                              .arg(from)
                              .arg(file.size() - 1)
                              .arg(file.size());
    return reply(206, range.toLatin1(), file.mid(from));
  }

 private:
  struct Listener : QTcpServer {
    qintptr accepted = -1;
    void incomingConnection(qintptr descriptor) override { accepted = descriptor; }
  };

  void serve(qintptr descriptor, QObject& owner) {
    auto* socket = new QSslSocket(&owner);
    socket->setSocketDescriptor(descriptor);
    if (!pem_.isEmpty()) {
      socket->setPrivateKey(QSslKey(pem_, QSsl::Rsa));
      socket->setLocalCertificate(QSslCertificate(pem_));
      socket->startServerEncryption();
      if (!socket->waitForEncrypted()) return;
    }
    QByteArray request;
    while (!request.contains("\r\n\r\n") &&
           (socket->bytesAvailable() || socket->waitForReadyRead())) {
      request += socket->readAll();
    }
    {
      const std::scoped_lock lock(mutex_);
      requests_ << request;
    }
    const QByteArray answer = answer_(request);
    socket->write(answer);
    while (socket->bytesToWrite() + socket->encryptedBytesToWrite() > 0 && socket->flush())
      continue;
    if (!answer.endsWith(kStall)) socket->abort();
  }

  Answer answer_;
  QByteArray pem_;
  quint16 port_ = 0;
  mutable std::mutex mutex_;
  QByteArrayList requests_;
  std::jthread thread_;
};

}  // namespace ads::test
