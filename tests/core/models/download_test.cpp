#include "core/models/download.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include "core/base/cancel.h"
#include "core/base/files.h"
#include "core/models/model_store.h"
#include "tests/core/models/mock_server.h"
#include "tests/support/fixtures.h"
#include "tests/support/size_limit.h"
#include "tests/support/suite.h"

namespace ads::test {

class DownloadTest : public QObject {
  Q_OBJECT

  const QByteArray content_ = QByteArray("weights").repeated(1000);
  const HubModel model_{"tiny",          "org/tiny",       "abc", "w.bin",
                        content_.size(), sha256(content_), "MIT"};
  MockServer server_{[this](const QByteArray& request) { return answer(request); }};
  std::optional<QTemporaryDir> folder_;
  QList<qint64> pauses_;

  QByteArray answer(const QByteArray& request) const {
    const QByteArray path = request.split(' ').value(1);
    const QByteArray head = "HTTP/1.1 200 OK\r\nContent-Length: 7000\r\n\r\n";
    // Like a mirror, it serves only `main`, and behind a redirect.
    const std::map<QByteArray, QByteArray> replies{
        {"/org/tiny/resolve/main/w.bin", MockServer::reply(302, "Location: /blob\r\n")},
        {"/blob", MockServer::ranged(request, content_)},
        {"/whole", head + content_},
        {"/loop", MockServer::reply(302, "Location: /loop\r\n")},
        {"/long", "HTTP/1.1 200 OK\r\n\r\n" + content_ + content_},
        {"/cut", head + content_.left(100)},
        {"/stalls", head + MockServer::kStall},
        {"/busy", MockServer::reply(503)},
        {"/closed-today", MockServer::reply(429, "Retry-After: 86400\r\n")},
        {"/wrong", head + content_.toUpper()}};
    return replies.contains(path) ? replies.at(path) : MockServer::reply(404);
  }

  Download request(const QString& path, const MockServer* server = nullptr) {
    return {.url = QString((server ? server : &server_)->address()) + path,
            .path = folder_->filePath("w.bin"),
            .bytes = model_.bytes,
            .sha256 = model_.sha256,
            .stall_milliseconds = path == "/stalls" ? 300 : 60'000,
            .pause = [this](qint64 milliseconds, std::stop_token) { pauses_ << milliseconds; }};
  }

  QString failure(const QString& path, const MockServer* server = nullptr) {
    return failure_of([&] { download(request(path, server), {}, {}); });
  }

  QStringList files() const { return QDir(folder_->path()).entryList(QDir::Files); }

 private slots:
  void init() {
    folder_.emplace();
    pauses_.clear();
    for (const char* name :
         {"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE", "HF_TOKEN", "HF_HUB_CACHE",
          "HUGGINGFACE_HUB_CACHE", "all_proxy", "http_proxy", "HTTP_PROXY", "NO_PROXY"}) {
      qunsetenv(name);
    }
    qputenv("HF_ENDPOINT", server_.address());
    qputenv("no_proxy", "127.0.0.1");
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

  void a_lasting_failure_leaves_nothing_and_is_not_tried_again() {
    for (const auto& [path, cause] :
         {std::pair("/wrong", "checksum"), std::pair("/no", "404"),
          std::pair("/long", "wrong size"), std::pair("/loop", "redirect"),
          std::pair("/closed-today", "86400 s")}) {
      ADS_CONTAINS(failure(path), cause);
      QCOMPARE(files(), QStringList());
    }
    QVERIFY(pauses_.isEmpty());
  }

  void a_passing_failure_is_waited_out_ever_longer() {
    ADS_CONTAINS(failure("/busy"), "503");
    QCOMPARE(pauses_, (QList<qint64>{1000, 2000, 4000, 8000}));
    ADS_CONTAINS(failure("/stalls"), "stopped answering");
    QVERIFY(!files().contains("w.bin"));
  }

  void it_waits_as_asked_and_goes_on_where_it_broke_off() {
    const MockServer shaky([this, turn = 0](const QByteArray& request) mutable {
      if (++turn == 1) return MockServer::reply(429, "Retry-After: 7\r\n");
      const QByteArray rest = MockServer::ranged(request, content_);
      return rest.left(rest.indexOf("\r\n\r\n") + 4 + 1000);
    });
    QCOMPARE(failure("/", &shaky), "");
    QCOMPARE(read_file(folder_->filePath("w.bin")), content_);
    QCOMPARE(pauses_, (QList<qint64>{7000, 1000, 1000, 1000, 1000, 1000, 1000}));
    ADS_CONTAINS(shaky.requests().back(), "Range: bytes=6000-");
  }

  void a_later_run_goes_on_from_the_part() {
    for (const QString path : {"/blob", "/whole"}) {
      ADS_CONTAINS(failure("/cut"), "closed");
      QCOMPARE(files(), QStringList("w.bin.part"));
      QCOMPARE(failure(path), "");
      ADS_CONTAINS(server_.requests().back(), "Range: bytes=100-");
      QCOMPARE(files(), QStringList("w.bin"));
      QCOMPARE(read_file(folder_->filePath("w.bin")), content_);
      QFile::remove(folder_->filePath("w.bin"));
    }
    write_file(folder_->filePath("w.bin.part"), "of another version");
    QCOMPARE(failure("/blob"), "");
    QCOMPARE(read_file(folder_->filePath("w.bin")), content_);
  }

  void a_model_that_does_not_fit_on_the_disk_is_not_kept() {
    ADS_CONTAINS(failure_within(model_.bytes - 1, [&] { download(request("/blob"), {}, {}); }),
                 "too large");
    QCOMPARE(files(), QStringList());
  }

  void the_token_goes_to_the_hub_alone() {
    const MockServer hub([this](const QByteArray&) {
      return MockServer::reply(302, "Location: " + server_.address() + "/blob\r\n");
    });
    qputenv("HF_ENDPOINT", hub.address());
    qputenv("HF_TOKEN", "made-up\n");
    QCOMPARE(read_file(ModelStore(folder_->path()).fetch(model_)), content_);
    ADS_CONTAINS(hub.requests().back(), "Authorization: Bearer made-up\r\n");
    QVERIFY(!server_.requests().back().contains("made-up"));
  }

  void the_proxy_variables_apply() {
    const MockServer proxy(
        [this](const QByteArray&) { return MockServer::reply(200, {}, content_); });
    for (const char* name : {"all_proxy", "ALL_PROXY", "http_proxy", "HTTP_PROXY"}) {
      qputenv(name, proxy.address());
      qputenv("no_proxy", "127.0.0.1");
      ADS_CONTAINS(failure("/no"), "404");
      qunsetenv("no_proxy");
      QCOMPARE(failure("/no"), "");
      qunsetenv(name);
    }
    QCOMPARE(proxy.requests().size(), 4);
  }

  void a_certificate_is_trusted_through_ssl_cert_file() {
    const QTemporaryDir keys;
    const QString pem = keys.filePath("own.pem");
    QProcess openssl;
    openssl.startCommand(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=mock "
        "-addext subjectAltName=IP:127.0.0.1");
    QVERIFY(openssl.waitForFinished());
    write_file(pem, openssl.readAllStandardOutput());
    const MockServer secure([this](const QByteArray& r) { return answer(r); }, read_file(pem));
    ADS_CONTAINS(failure("/blob", &secure), "certificate");
    qputenv("SSL_CERT_FILE", QFile::encodeName(pem));
    QCOMPARE(failure("/blob", &secure), "");
    qunsetenv("SSL_CERT_FILE");
  }

  void the_hubs_cache_may_be_named_from_the_home_folder() {
    const QString snapshot = folder_->filePath("hf/hub/models--org--tiny/snapshots/abc");
    make_folder(snapshot);
    write_file(snapshot + "/w.bin", content_);
    qputenv("HOME", QFile::encodeName(folder_->path()));
    for (const char* home : {"~/hf", "$HOME/hf", "${HOME}/hf"}) {
      qputenv("HF_HOME", home);
      QCOMPARE(ModelStore().find(model_).value_or(""), snapshot + "/w.bin");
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
    QVERIFY(!files().contains("w.bin"));
  }

  void offline_it_says_what_to_get_and_where_to_put_it() {
    qputenv("HF_HUB_OFFLINE", "1");
    const ModelStore store(folder_->path());
    const QString message = failure_of([&] { store.fetch(model_); });
    ADS_CONTAINS(message, "/org/tiny/resolve/abc/w.bin");
    ADS_CONTAINS(message, store.path_for(model_));
  }

  void the_older_offline_variable_counts_unless_the_newer_is_set() {
    qputenv("TRANSFORMERS_OFFLINE", "True");
    const ModelStore store(folder_->path());
    ADS_CONTAINS(failure_of([&] { store.fetch(model_); }), "TRANSFORMERS_OFFLINE forbids");
    qputenv("HF_HUB_OFFLINE", "0");
    QCOMPARE(read_file(store.fetch(model_)), content_);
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
