#include <QImageReader>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/pdf_text.h"
#include "tests/support/suite.h"

namespace ads::test {

// What the commands write for print: figures of a given width, the animation and a report.
class ReportsTest : public QObject {
  Q_OBJECT

  Program ads_;

  QString path(const QString& name) const { return ads_.folder.filePath(name); }
  Outcome run(const QString& command) const { return ads_(command + " --engine classical"); }
  int width_of(const QString& name) const { return QImageReader(path(name)).size().width(); }

 private slots:
  void initTestCase() {
    make_folder(path("good"));
    const cv::Mat3b picture = textured_picture({240, 160}, 1);
    for (const int i : {0, 1, 2})
      write_png(path(QString("good/%1.png").arg(i)), to_qimage(picture));
    write_png(path("a.png"), to_qimage(picture));
    cv::Mat3b flawed = picture.clone();
    flawed(cv::Rect(110, 70, 20, 20)) = cv::Vec3b(255, 0, 255);
    write_png(path("b.png"), to_qimage(flawed));
    write_file(path("list.csv"), "source,target,true_a\na.png,b.png,1\na.png,a.png,0\n");
  }

  void every_command_that_writes_figures_takes_their_width() {
    for (const auto& [command, file] :
         {std::pair("compare a.png b.png --figure f.png", "f.png"),
          std::pair("batch list.csv --out r.csv --figures batch", "batch/1.png"),
          std::pair("evaluate list.csv --figures scored", "scored/1.png"),
          std::pair("evaluate list.csv --plots plots.png", "plots.png"),
          std::pair("inspect a.png --good good --figures parts", "parts/1-a.png")}) {
      const Outcome outcome = run(QString(command) + " --figure-width 85mm");
      QVERIFY2(outcome.status == 0, qPrintable(outcome.messages));
      QCOMPARE(width_of(file), 1004);
    }
    ADS_CONTAINS(run("compare a.png b.png --figure-width 85mm").messages, "needs --figure");
    ADS_CONTAINS(run("compare a.png b.png --figure f.png --figure-width 85").messages,
                 "such as 85mm");
  }

  void a_batch_that_goes_on_draws_figures_of_another_width_again() {
    QCOMPARE(run("batch list.csv --out again.csv --figures again --figure-width 600px").status, 0);
    QCOMPARE(run("batch list.csv --out again.csv --figures again --figure-width 3in").status, 0);
    QCOMPARE(width_of("again/2.png"), 900);
  }

  void compare_writes_the_animation_but_not_over_an_image() {
    QCOMPARE(run("compare a.png b.png --animation m.gif").status, 0);
    QVERIFY(QImageReader(path("m.gif")).imageCount() > 30);
    const QByteArray before = read_file(path("m.gif"));
    QCOMPARE(run("compare a.png m.gif --animation m.gif").status, 2);
    QCOMPARE(read_file(path("m.gif")), before);
  }

  void inspect_writes_a_report_with_the_worst_first() {
    QCOMPARE(run("inspect a.png b.png --good good --report out/r.pdf").status, 1);
    const QString text = pdf_text(path("out/r.pdf"));
    ADS_CONTAINS(text, "2 parts: 1 pass, 1 fail.");
    ADS_CONTAINS(text, "1. b.png Fails");
    ADS_CONTAINS(text, "2. a.png Passes");

    ADS_CONTAINS(run("inspect a.png --good good --report r.doc").messages, "must end in .pdf");
    ADS_CONTAINS(run("inspect a.png --good good --report r.pdf --out ./r.pdf").messages,
                 "one file");
    QVERIFY(QFile::link("a.png", path("link.pdf")));
    QCOMPARE(run("inspect a.png --good good --report link.pdf").status, 2);
    QCOMPARE(width_of("a.png"), 240);
  }
};

ADS_SUITE(ReportsTest);

}  // namespace ads::test

#include "reports_test.moc"
