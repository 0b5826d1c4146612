#include "core/base/files.h"

#include <csignal>

#include <QDir>
#include <QTemporaryDir>

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/file_writer.h"
#include "core/base/parallel.h"
#include "core/base/protected_files.h"
#include "core/measure/flow_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/size_limit.h"
#include "tests/support/suite.h"

namespace ads::test {

class FilesTest : public QObject {
  Q_OBJECT

  std::optional<QTemporaryDir> folder_;

  QString path(const QString& name) const { return folder_->filePath(name); }
  QStringList names() const { return QDir(folder_->path()).entryList(QDir::Files | QDir::Hidden); }

 private slots:
  void init() {
    folder_.emplace();
    write_file(path("old"), "old");
  }

  void a_write_that_lacks_only_its_last_byte_keeps_the_old_file() {
    const cv::Size size(20, 130);
    const qint64 bytes = 12 + 8 * size.area();
    const auto flow = [&] {
      FileWriter file(path("old"));
      write_flow(file, {}, size);
      file.commit();
    };
    for (const qint64 most : {qint64{5}, bytes / 2, bytes - 1}) {
      ADS_CONTAINS(failure_within(most, flow), "too large");
      ADS_CONTAINS(failure_within(most, [&] { write_file(path("old"), QByteArray(bytes, 'x')); }),
                   "too large");
      QCOMPARE(read_file(path("old")), "old");
      QCOMPARE(names(), QStringList("old"));
    }
    QCOMPARE(failure_within(bytes, flow), "");
    QCOMPARE(read_file(path("old")).size(), bytes);
  }

  void a_kill_within_a_write_keeps_the_old_file() {
    const pid_t child = fork();
    if (child == 0) {
      FileWriter file(path("old"));
      file.write(QByteArray(100'000, 'x'));
      std::raise(SIGKILL);
    }
    int status = 0;
    waitpid(child, &status, 0);
    QVERIFY(WIFSIGNALED(status));
    QCOMPARE(read_file(path("old")), "old");
  }

  void a_full_disk_is_named() {
    QFile full("/dev/full");
    QVERIFY(full.open(QIODevice::WriteOnly));
    ADS_CONTAINS(failure_of([&] { write_all(full.handle(), "x", "f"); }), "No space left");
  }

  void a_pipe_is_not_replaced() {
    QCOMPARE(mkfifo(qPrintable(path("pipe")), 0600), 0);
    ADS_CONTAINS(failure_of([&] { write_file(path("pipe"), "x"); }), "not a regular file");
  }

  void an_input_is_known_under_any_name() {
    QVERIFY(QFile::link(path("old"), path("soft")));
    QVERIFY(QFile::link(folder_->path(), path("here")));
    QCOMPARE(link(qPrintable(path("old")), qPrintable(path("hard"))), 0);
    const ProtectedFiles inputs({path("soft"), "", path("gone")});
    for (const char* name : {"old", "soft", "hard", "here/old", "new/../old"}) {
      ADS_CONTAINS(failure_of([&] { inputs.check(path(name)); }), "one of the inputs");
    }
    write_file(path("other"), "old");
    QCOMPARE(failure_of([&] { inputs.check(path("other")); }), "");
  }

  void an_accent_may_be_stored_composed_or_not() {
    make_folder(path("\u00e9t\u00e9"));
    write_file(path("\u00e9t\u00e9/cafe\u0301"), "found");
    QCOMPARE(read_file(path("\u00e9t\u00e9/caf\u00e9")), "found");
    QCOMPARE(read_file(path("e\u0301te\u0301/caf\u00e9")), "found");
    ADS_CONTAINS(failure_of([&] { read_file(path("th\u00e9")); }), "no such file");
  }

  void no_limit_on_threads_lifts_an_earlier_one() {
    limit_threads(1);
    QCOMPARE(cv::getNumThreads(), 1);
    limit_threads(0);
    QCOMPARE(cv::getNumThreads(), cv::getNumberOfCPUs());
  }
};

ADS_SUITE(FilesTest);

}  // namespace ads::test

#include "files_test.moc"
