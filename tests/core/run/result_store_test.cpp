#include "core/store/result_store.h"

#include <QDir>
#include <QTemporaryDir>

#include <opencv2/core.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/files.h"
#include "tests/support/size_limit.h"
#include "tests/support/suite.h"

namespace ads::test {

class ResultStoreTest : public QObject {
  Q_OBJECT

  std::optional<QTemporaryDir> folder_;

  QString path() const { return folder_->filePath("new/store.sqlite"); }
  ResultStore store(qint64 room = 1'000'000) const { return {path(), room}; }
  static QString key(int i) { return QString::number(i); }
  static QByteArray value(int i) { return QByteArray::number(i).repeated(20'000).left(20'000); }

 private slots:
  void init() { folder_.emplace(); }

  void it_gives_back_what_it_was_given_unless_it_has_no_room() {
    QVERIFY(!store().find("a"));
    store().keep("a", value(1));
    store().keep("a", value(2));
    store().keep("empty", {});
    QCOMPARE(store().find("a"), value(2));
    QCOMPARE(store().find("empty"), QByteArray());
    store(0).keep("b", value(3));
    QVERIFY(!store().find("b") && !store(0).find("a"));
  }

  void it_keeps_within_its_size_and_drops_what_was_used_longest_ago() {
    for (int i = 0; i < 200; ++i) {
      store().keep(key(i), value(i));
      QVERIFY(store().find(key(0)));
    }
    QVERIFY(QFileInfo(path()).size() < 1'050'000);
    QVERIFY(store().find(key(199)) && store().find(key(170)));
    QVERIFY(!store().find(key(1)) && !store().find(key(140)));
    store(200'000).keep("last", value(1));
    QVERIFY(QFileInfo(path()).size() < 220'000);
  }

  void it_may_be_deleted_or_damaged_anywhere_and_never_gives_a_wrong_value() {
    for (int i = 0; i < 5; ++i) store().keep(key(i), value(i));
    const QByteArray whole = read_file(path());
    cv::RNG random(1);
    for (int round = 0; round < 300; ++round) {
      QByteArray damaged = round % 10 == 0 ? whole.left(random.uniform(0, 100'000)) : whole;
      // Half of the time in the first pages, which say where everything is.
      const int reach =
          std::min(round % 2 == 0 ? 16'000 : INT_MAX, static_cast<int>(damaged.size()));
      for (int i = 0; i < 30 && reach > 0; ++i)
        damaged[random.uniform(0, reach)] = static_cast<char>(random.next());
      write_file(path(), damaged);
      for (int i = 0; i < 5; ++i) QCOMPARE(store().find(key(i)).value_or(value(i)), value(i));
      // It serves again, at the latest once it has met the damage.
      for (int i = 0; i < 2; ++i) store().keep("again", value(7));
      QVERIFY2(store().find("again") == value(7), qPrintable(key(round)));
    }
    QVERIFY(QDir(folder_->filePath("new")).removeRecursively());
    QVERIFY(!store().find("again"));
    store().keep("again", value(8));
    QCOMPARE(store().find("again"), value(8));
  }

  void a_full_or_unwritable_one_only_keeps_nothing() {
    store().keep("a", value(1));
    QCOMPARE(failure_within(QFileInfo(path()).size(), [&] { store().keep("b", value(2)); }), "");
    QCOMPARE(store().find("a"), value(1));
    QVERIFY(!store().find("b"));

    const ResultStore nowhere(path() + "/within-a-file/store.sqlite", 1'000'000);
    nowhere.keep("a", value(1));
    QVERIFY(!nowhere.find("a"));
  }

  void processes_share_it() {
    constexpr int kProcesses = 4;
    constexpr int kEach = 40;
    const ResultStore shared = store(50'000'000);
    for (int process = 0; process < kProcesses; ++process) {
      if (fork() != 0) continue;
      for (int i = process * kEach; i < (process + 1) * kEach; ++i) {
        while (!shared.find(key(i))) shared.keep(key(i), value(i));
      }
      _exit(0);
    }
    for (int status = 0; wait(&status) > 0;) QCOMPARE(status, 0);
    for (int i = 0; i < kProcesses * kEach; ++i) QCOMPARE(shared.find(key(i)), value(i));
  }
};

ADS_SUITE(ResultStoreTest);

}  // namespace ads::test

#include "result_store_test.moc"
