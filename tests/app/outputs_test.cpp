#include <csignal>

#include <QDirIterator>

#include <sys/resource.h>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// Whatever a command writes, and however it ends, no file of the user's is lost.
class OutputsTest : public QObject {
  Q_OBJECT

  using Files = std::map<QString, QByteArray>;

  std::optional<Program> ads_;

  QString path(const QString& name) const { return ads_->folder.filePath(name); }
  Outcome run(const QString& command) const { return (*ads_)(command + " --engine classical"); }

  Files files_in(const QString& folder) const {
    Files files;
    for (QDirIterator at(path(folder), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         at.hasNext();) {
      const QString name = at.next();
      files[name] = read_file(name);
    }
    return files;
  }

 private slots:
  void init() {
    ads_.emplace();
    const cv::Mat3b picture = textured_picture({120, 80}, 1);
    write_png(path("a.png"), to_qimage(picture));
    write_png(path("b.png"), to_qimage(picture.colRange(4, 120)));
    write_file(path("list.csv"), "source,target,true_a\na.png,b.png,0\nb.png,a.png,1\n");
    make_folder(path("out"));
  }

  void no_output_replaces_an_input() {
    QCOMPARE(run("compare a.png b.png --save out/1").status, 0);
    QVERIFY(QFile::link("b.png", path("link.png")));
    QVERIFY(QFile::link("list.csv", path("list.pdf")));
    QVERIFY(QFile::copy(path("a.png"), path("out/2.png")));
    write_file(path("again.csv"),
               "source,target,mask\na.png,b.png,out/1/source-mask.png\nout/2.png,b.png\n");
    const Files before = files_in(".");
    for (const char* command :
         {"compare a.png b.png --figure a.png", "compare a.png b.png --figure link.png",
          "compare a.png b.png --source-mask out/1/source-mask.png --save out/1",
          "compare out/1/aligned.png b.png --save out/../out/1", "batch list.csv --out list.pdf",
          "batch list.csv --out link.png", "batch again.csv --out r.csv --save out",
          "batch again.csv --out r.csv --figures out", "evaluate list.csv --plots a.png",
          "evaluate list.csv --plots list.pdf", "evaluate list.csv --out link.png"}) {
      const Outcome refused = run(command);
      QVERIFY2(refused.messages.contains("one of the inputs"), command);
      QCOMPARE(refused.status, 2);
      QVERIFY2(files_in(".") == before, command);
    }
  }

  void a_name_that_a_command_chooses_spares_a_foreign_file_data() {
    QTest::addColumn<QString>("command");
    QTest::addColumn<QString>("name");
    for (const auto& [command, name] :
         {std::pair("compare a.png b.png --save out --engine classical", "result.json"),
          {"compare a.png b.png --save out --engine classical", "flow.flo"},
          {"batch list.csv --out r.csv --save out --engine classical", "2/error.tif"},
          {"batch list.csv --out r.csv --figures out --engine classical", "2.png"},
          {"evaluate list.csv --figures out --engine classical", "1.png"},
          {"inspect a.png --good . --figures out --engine classical", "1-a.png"},
          {"sample out", "teapot-target.png"},
          {"teapots out --pairs 1", "pairs.csv"},
          {"teapots out --pairs 1", "images/0001-mask.png"}}) {
      QTest::addRow("%s: %s", command, name) << command << name;
    }
  }

  void a_name_that_a_command_chooses_spares_a_foreign_file() {
    QFETCH(QString, command);
    QFETCH(QString, name);
    make_folder(QFileInfo(path("out/" + name)).path());
    write_file(path("out/" + name), "PIEH, and mine");
    const Files before = files_in(".");
    const Outcome refused = (*ads_)(command);
    ADS_CONTAINS(refused.messages, name + "”: ");
    QCOMPARE(refused.status, 2);
    QVERIFY(files_in(".") == before);
  }

  void a_scan_is_not_taken_for_a_figure() {
    QImage scan = to_qimage(textured_picture({400, 300}, 2));
    scan.setDotsPerMeterX(11811);
    scan.setDotsPerMeterY(11811);
    write_png(path("out/1.png"), scan);
    ADS_CONTAINS(run("batch list.csv --out r.csv --figures out").messages, "did not write");
  }

  void a_named_output_keeps_a_copy_of_a_foreign_file_and_of_no_other() {
    for (const QString command :
         {"compare a.png b.png --figure f.png", "compare a.png b.png --figure f.svg",
          "compare a.png b.png --figure f.pdf", "compare a.png b.png --animation f.gif",
          "evaluate list.csv --out r.csv", "evaluate list.csv --plots p.png"}) {
      const QString name = command.section(' ', -1);
      write_file(path(name), "mine");
      ADS_CONTAINS(run(command).messages, "is kept as “" + name + ".bak”");
      QCOMPARE(read_file(path(name + ".bak")), "mine");
      QCOMPARE(run(command).status, 0);
      QVERIFY2(!QFile::exists(path(name + ".bak2")), qPrintable(command));
    }
  }

  void an_earlier_runs_rows_do_not_stand_among_the_current_ones() {
    const QString options = " --out r.csv --figures out --save out";
    write_file(path("long.csv"), "source,target\n" + QByteArray("a.png,b.png\n").repeated(3));
    QCOMPARE(run("batch long.csv" + options).status, 0);
    write_file(path("out/7.png"), "mine");
    write_file(path("short.csv"), "source,target\nb.png,a.png\ngone.png,a.png\n");
    ADS_CONTAINS(run("batch short.csv" + options).messages, "moved to “out/earlier”");
    QCOMPARE(QDir(path("out")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
             (QStringList{"1", "1.png", "7.png", "earlier"}));
    QVERIFY(QFile::exists(path("out/earlier/3/flow.flo")) &&
            QFile::exists(path("out/earlier/2.png")));

    for (const char* command :
         {"teapots pots --pairs 2", "teapots pots --pairs 1", "sample pots", "sample pots"}) {
      QCOMPARE((*ads_)(command).status, 0);
    }
    QCOMPARE(files_in("pots/images").size(), 3);
  }

  void a_size_limit_keeps_the_old_files_data() {
    QTest::addColumn<QString>("command");
    for (const char* command :
         {"compare a.png b.png --save out", "compare a.png b.png --figure out/f.png",
          "compare a.png b.png --figure out/f.svg", "compare a.png b.png --figure out/f.pdf",
          "batch list.csv --out out/r.csv", "evaluate list.csv --out out/r.csv",
          "evaluate list.csv --plots out/p.png"}) {
      QTest::newRow(command) << command;
    }
  }

  // As under `ulimit -f`, where the signal is not ignored.
  void a_size_limit_keeps_the_old_files() {
    QFETCH(QString, command);
    QCOMPARE(run(command).status, 0);
    const Files before = files_in("out");
    qsizetype largest = 0;
    for (const auto& [name, bytes] : before) largest = std::max(largest, bytes.size());
    ads_->in_child = [largest] {
      const rlimit tight{static_cast<rlim_t>(largest - 20), RLIM_INFINITY};
      setrlimit(RLIMIT_FSIZE, &tight);
      std::signal(SIGXFSZ, SIG_DFL);
    };
    const Outcome limited = run(command);
    ADS_CONTAINS(limited.messages, "File too large");
    QCOMPARE(limited.status, 2);
    QVERIFY(files_in("out") == before);
  }

  void a_finished_batch_survives_a_second_run_that_is_killed() {
    write_file(path("many.csv"), "source,target\n" + QByteArray("a.png,b.png\n").repeated(12));
    const QString command = "batch many.csv --out r.csv --engine classical";
    QCOMPARE((*ads_)(command).status, 0);
    const QByteArray finished = read_file(path("r.csv"));
    for (const int signal : {SIGTERM, SIGKILL}) {
      const QString folder = QString::number(signal);
      QProcess process;
      ads_->start(process, command + " --figures " + folder + " --save " + folder);
      QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(path(folder + "/1.png")), 120'000);
      kill(static_cast<pid_t>(process.processId()), signal);
      QCOMPARE(Program::finish(process).status, -1);
      QCOMPARE(read_file(path("r.csv")), finished);
    }
    QCOMPARE((*ads_)(command + " --save 9").status, 0);
    QCOMPARE(read_file(path("r.csv")), finished);
    QVERIFY(QFile::exists(path("9/12/result.json")) && !QFile::exists(path("r.csv.lock")));
  }

  void a_dash_is_standard_output() {
    for (const QString command : {"batch", "evaluate"}) {
      QCOMPARE(run(command + " list.csv --out " + command).status, 0);
      QCOMPARE(run(command + " list.csv --out -").out, read_file(path(command)));
    }
    QVERIFY(!QFile::exists(path("-")));
  }
};

ADS_SUITE(OutputsTest);

}  // namespace ads::test

#include "outputs_test.moc"
