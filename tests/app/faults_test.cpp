#include <csignal>

#include <QDir>
#include <QJsonArray>

#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// What strangers do to the program, and what their machines do.
class FaultsTest : public QObject {
  Q_OBJECT

  Program ads_;

  QString path(const QString& name) const { return ads_.folder.filePath(name); }

  void limit(int resource, rlim_t most) {
    ads_.in_child = [=] {
      const rlimit tight{most, most};
      setrlimit(resource, &tight);
      std::signal(SIGXFSZ, SIG_IGN);
    };
  }

  void expect_refusal(const QString& arguments, const QString& cause) const {
    const Outcome run = ads_(arguments);
    ADS_CONTAINS(run.messages, cause);
    QCOMPARE(run.status, 2);
  }

 private slots:
  void initTestCase() { write_png(path("a.png"), to_qimage(textured_picture({240, 160}, 1))); }

  // As in a terminal, even if the tests run in the background.
  void init() {
    ads_.in_child = [] { std::signal(SIGINT, SIG_DFL); };
  }

  void images_without_an_object_give_flagged_numbers() {
    ADS_NEED(has_model(), "the model");
    write_png(path("dot.png"), to_qimage(cv::Mat1b(1, 1, 50)));
    write_png(path("strip.png"), to_qimage(textured_picture({10'000, 3}, 1)));
    write_png(path("ribbon.png"), to_qimage(textured_picture({9, 10'000}, 1)));
    write_png(path("blank.png"), to_qimage(cv::Mat1b(200, 300, 255)));
    QImage clear(50, 50, QImage::Format_ARGB32);
    clear.fill(Qt::transparent);
    write_png(path("clear.png"), clear);
    for (const QString pair :
         {"dot.png dot.png", "a.png dot.png", "strip.png a.png", "a.png strip.png",
          "ribbon.png a.png", "a.png ribbon.png", "blank.png a.png", "clear.png a.png"}) {
      const Outcome run = ads_("compare " + pair + " --json --figure f.png --save out --threads 1");
      QVERIFY2(run.status == 0, qPrintable(pair + ": " + run.messages));
      QVERIFY2(run.json()["reliable"] == false, qPrintable(pair));
      QVERIFY(!run.json()["warnings"].toArray().isEmpty());
      // Qt would write a NaN as null.
      for (const char* name : {"s", "sx", "sy", "shear", "theta", "t", "mse"}) {
        QVERIFY2(run.json()["measures"][name].isDouble(), qPrintable(pair + ' ' + name));
      }
    }
  }

  void what_is_too_large_is_refused_under_a_memory_cap() {
#ifdef __SANITIZE_ADDRESS__
    QSKIP("The sanitizer reserves more address space than any cap allows.");
#endif
    write_file(path("huge.ppm"), "P6 20000 10001 255\n");
    write_file(path("large.ppm"), "P6 20000 10000 255\n");
    write_file(path("long.csv"), "source,target\n" + QByteArray("a,b\n").repeated(3'000'000));
    // OpenBLAS reserves 128 MB for each thread as it loads, and waits for ever if it cannot.
    ads_.environment.insert("OMP_NUM_THREADS", "1");
    ads_.environment.insert("OPENBLAS_NUM_THREADS", "1");
    limit(RLIMIT_DATA, 300 << 20);
    expect_refusal("compare huge.ppm a.png", "limit is 200 megapixels");
    expect_refusal("compare large.ppm a.png --engine classical", "not enough memory");
    expect_refusal("batch long.csv --out long-results.csv", "over 1000000 rows");
  }

  void a_full_disk_is_named_and_the_old_file_kept() {
    write_file(path("old.png"), "old");
    limit(RLIMIT_FSIZE, 2000);
    expect_refusal("compare a.png a.png --engine classical --figure old.png",
                   "write “old.png”: File too large");
    QCOMPARE(read_file(path("old.png")), "old");
    expect_refusal("compare a.png a.png --engine classical --save full", "write “full/");
    QVERIFY(QDir(path("full")).isEmpty());
  }

  void a_read_only_folder_is_named() {
    make_folder(path("locked"));
    write_file(path("one.csv"), "source,target\na.png,a.png\n");
    QVERIFY(QFile::setPermissions(path("locked"), QFile::ReadOwner | QFile::ExeOwner));
    // Root then loses its right to write anywhere. For other users the call fails, harmlessly.
    ads_.in_child = [] { prctl(PR_SET_SECUREBITS, SECBIT_NOROOT); };
    for (const QString command :
         {"compare a.png a.png --figure locked/f.pdf", "compare a.png a.png --save locked",
          "compare a.png a.png --save locked/new", "batch one.csv --out locked/results.csv"}) {
      expect_refusal(command + " --engine classical", "Permission denied");
    }
  }

  void a_half_downloaded_model_is_named() {
    make_folder(path("models/dinov2-small"));
    write_file(path("models/dinov2-small/model.safetensors"), QByteArray(1000, 'x'));
    expect_refusal("compare a.png a.png --models models", "model.safetensors” is damaged");
  }

  void an_interrupted_batch_says_so_and_goes_on() {
    write_file(path("many.csv"), "source,target\n" + QByteArray("a.png,a.png\n").repeated(12));
    const QString command = "batch many.csv --out many-results.csv --engine classical";
    const auto lines = [&] { return read_file(path("many-results.csv")).count('\n'); };
    QProcess process;
    ads_.start(process, command);
    QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(path("many-results.csv")) && lines() > 1, 120'000);
    kill(static_cast<pid_t>(process.processId()), SIGINT);
    const Outcome interrupted = Program::finish(process);
    ADS_CONTAINS(interrupted.messages, "Interrupted");
    QCOMPARE(interrupted.status, -1);
    ADS_CONTAINS(ads_(command).messages, "already done");
    QCOMPARE(lines(), 13);
  }

  void an_interrupt_closes_the_window_in_order() {
    Program windowed;
    windowed.environment.insert("QT_QPA_PLATFORM", "offscreen");
    windowed.in_child = ads_.in_child;
    QProcess process;
    windowed.start(process, path("a.png") + ' ' + path("a.png") + " --engine classical");
    // The pair is noted among the recent files once it is open, and the layout on closing.
    const QString settings = windowed.folder.filePath("ads/ads.conf");
    QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(settings), 120'000);
    kill(static_cast<pid_t>(process.processId()), SIGINT);
    QCOMPARE(Program::finish(process).status, 0);
    QVERIFY(read_file(settings).contains("geometry"));
  }
};

ADS_SUITE(FaultsTest);

}  // namespace ads::test

#include "faults_test.moc"
