#include "core/models/download.h"

#include <QDir>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTemporaryDir>

#include "core/base/cancel.h"
#include "core/base/files.h"
#include "core/models/model_store.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class DownloadTest : public QObject {
  Q_OBJECT

  const QByteArray content_ = QByteArray("weights").repeated(1000);
  const HubModel model_{"tiny",          "org/tiny",       "abc", "w.bin",
                        content_.size(), sha256(content_), "MIT"};
  QTcpServer server_;
  std::optional<QTemporaryDir> folder_;

  QString address() const { return QString("http://127.0.0.1:%1").arg(server_.serverPort()); }

  void answer(QTcpSocket* socket) {
    const QByteArray path = socket->readAll().split(' ').value(1);
    const QByteArray head = "HTTP/1.1 200 OK\r\nContent-Length: 7000\r\n\r\n";
    if (path == "/stalls") {
      socket->write(head + content_.left(10));
      return;
    }
    // Like a mirror, it serves only `main`, and behind a redirect.
    const std::map<QByteArray, QByteArray> replies{
        {"/org/tiny/resolve/main/w.bin",
         "HTTP/1.1 302 Found\r\nLocation: /blob\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"},
        {"/blob", head + content_},
        {"/loop", "HTTP/1.1 302 Found\r\nLocation: /loop\r\nConnection: close\r\n\r\n"},
        {"/long", "HTTP/1.1 200 OK\r\n\r\n" + content_ + content_},
        {"/cut", head + content_.left(100)},
        {"/wrong", head + content_.toUpper()}};
    socket->write(replies.contains(path) ? replies.at(path)
                                         : "HTTP/1.1 404 No\r\nContent-Length: 0\r\n\r\n");
    socket->disconnectFromHost();
  }

  Download request(const QString& path) const {
    return {address() + path, folder_->filePath("w.bin"), model_.bytes, model_.sha256, 500};
  }

 private slots:
  void initTestCase() {
    QVERIFY(server_.listen(QHostAddress::LocalHost));
    connect(&server_, &QTcpServer::newConnection, this, [this] {
      QTcpSocket* socket = server_.nextPendingConnection();
      connect(socket, &QTcpSocket::readyRead, this, [this, socket] { answer(socket); });
    });
    qputenv("HF_ENDPOINT", address().toUtf8());
    qputenv("no_proxy", "127.0.0.1");
  }

  void init() {
    folder_.emplace();
    qunsetenv("HF_HUB_OFFLINE");
  }

  void the_store_downloads_once_with_progress() {
    const ModelStore store(folder_->path());
    qint64 received = 0;
    const QString path = store.fetch(model_, [&](qint64 bytes, qint64) { received = bytes; });
    QCOMPARE(read_file(path), content_);
    QCOMPARE(received, model_.bytes);
    qputenv("HF_HUB_OFFLINE", "1");
    QCOMPARE(store.fetch(model_), path);
  }

  void a_failed_download_leaves_nothing() {
    for (const auto& [path, cause] :
         {std::pair("/wrong", "checksum"), std::pair("/cut", "closed"),
          std::pair("/stalls", "stopped"), std::pair("/no", "404"),
          std::pair("/long", "wrong size"), std::pair("/loop", "redirect")}) {
      const Download wanted = request(path);
      ADS_CONTAINS(failure_of([&] { download(wanted, {}, {}); }), cause);
      QVERIFY(QDir(folder_->path()).isEmpty());
    }
  }

  void two_instances_can_fill_one_cache_at_once() {
    const ModelStore store(folder_->path());
    QString second;
    const QString first = store.fetch(model_, [&](qint64 received, qint64) {
      if (received > 0 && second.isEmpty()) second = ModelStore(folder_->path()).fetch(model_);
    });
    QCOMPARE(second, first);
    QCOMPARE(read_file(first), content_);
    QCOMPARE(QFileInfo(first).dir().entryList(QDir::Files), QStringList("w.bin"));
  }

  void a_download_can_be_cancelled() {
    std::stop_source stop;
    const auto cancel = [&](qint64, qint64) { stop.request_stop(); };
    QVERIFY_THROWS_EXCEPTION(Cancelled, download(request("/stalls"), cancel, stop.get_token()));
    QVERIFY(QDir(folder_->path()).isEmpty());
  }

  void offline_it_says_what_to_get_and_where_to_put_it() {
    qputenv("HF_HUB_OFFLINE", "1");
    const ModelStore store(folder_->path());
    const QString message = failure_of([&] { store.fetch(model_); });
    ADS_CONTAINS(message, "/org/tiny/resolve/abc/w.bin");
    ADS_CONTAINS(message, store.path_for(model_));
  }

  void a_damaged_copy_is_never_used() {
    write_file(folder_->filePath("w.bin"), content_.toUpper());
    QVERIFY(!ModelStore(folder_->path()).find(model_));
    write_file(folder_->filePath("w.bin"), content_);
    QVERIFY(ModelStore(folder_->path()).find(model_));
  }
};

ADS_SUITE(DownloadTest);

}  // namespace ads::test

#include "download_test.moc"
