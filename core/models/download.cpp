#include "core/models/download.h"

#include <QCryptographicHash>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSaveFile>

#include "core/base/cancel.h"
#include "core/base/files.h"

namespace ads {

void download(const Download& request, const DownloadProgress& progress, std::stop_token stop) {
  QSaveFile file(request.path);
  if (!file.open(QIODevice::WriteOnly)) throw cannot_write(request.path, file.errorString());

  QNetworkAccessManager network;
  network.setTransferTimeout(request.stall_milliseconds);
  QNetworkReply* reply = network.get(QNetworkRequest(request.url));
  const auto status = [&] {
    return reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
  };

  QEventLoop loop;
  QCryptographicHash hash(QCryptographicHash::Sha256);
  qint64 received = 0;
  QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
  QObject::connect(reply, &QNetworkReply::readyRead, &loop, [&] {
    const QByteArray chunk = reply->readAll();
    if (status() != 200) return;
    hash.addData(chunk);
    received += chunk.size();
    if (received > request.bytes || file.write(chunk) != chunk.size()) {
      loop.quit();
    } else if (progress) {
      progress(received, request.bytes);
    }
  });
  const std::stop_callback on_stop(
      stop, [&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
  loop.exec();

  throw_if_stopped(stop);
  if (file.error() != QFileDevice::NoError) throw cannot_write(request.path, file.errorString());
  if (status() >= 400) {
    throw DownloadError(QString("the server answered with status %1").arg(status()), status());
  }
  if (reply->error() == QNetworkReply::OperationCanceledError) {
    throw DownloadError("the server stopped answering", status());
  }
  if (reply->error() != QNetworkReply::NoError) throw DownloadError(reply->errorString(), status());
  if (received != request.bytes || hash.result().toHex() != request.sha256.toLatin1()) {
    throw DownloadError("what the server sent has the wrong size or checksum", status());
  }
  if (!file.commit()) throw cannot_write(request.path, file.errorString());
}

}  // namespace ads
