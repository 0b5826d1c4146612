#include <QJsonArray>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

class EvaluateTest : public QObject {
  Q_OBJECT

  Program ads_;

  Outcome evaluate(const QString& arguments) const {
    return ads_("evaluate --engine classical " + arguments);
  }

  QString placed(const QString& name) const {
    make_folder(QFileInfo(ads_.folder.filePath(name)).path());
    return ads_.folder.filePath(name);
  }

 private slots:
  // One picture in three known poses, as a TPS file and as a small SPair-71k.
  void initTestCase() {
    const cv::Mat3b picture = textured_picture({240, 160}, 1);
    QString tps;
    for (int i = 0; i < 3; ++i) {
      const Affine pose = posed(picture.size(), 1 - 0.1 * i, 12 * i, {0, 0.03 * i});
      const QString image = QString("set/JPEGImages/cat/%1.jpg").arg(i);
      QVERIFY(to_qimage(moved(picture, pose)).save(placed(image), "JPEG", 90));
      QJsonObject keypoints;
      tps += "LM=4\n";
      for (const Point& corner : lattice({70, 40, 100, 70}, {2, 2})) {
        const Point p = pose(corner);
        keypoints.insert(QString::number(keypoints.size()), QJsonArray{p.x, p.y});
        tps += QString("%1 %2\n").arg(p.x).arg(160 - p.y);
      }
      tps += "IMAGE=" + image + '\n';
      const QJsonObject annotation{
          {"kps", keypoints}, {"bndbox", QJsonArray{50, 20, 190, 140}}, {"azimuth_id", i}};
      write_file(placed(QString("set/ImageAnnotation/cat/%1.json").arg(i)),
                 QJsonDocument(annotation).toJson());
    }
    write_file(placed("points.tps"), tps.toUtf8());
    write_file(placed("set/Layout/large/val.txt"), "1-0-1:cat\n2-0-2:cat\n3-1-2:cat\n");
  }

  void landmarks_are_scored_and_tried_again() {
    const Outcome run = evaluate(
        "points.tps --use-hull --steadiness --swap --sample 3 --json --out rows.csv --plots p.svg");
    QCOMPARE(run.messages, "");
    const QJsonValue json = run.json();
    QCOMPARE(json["pairs"], 3);
    QCOMPARE(json["use_hull"], true);
    QCOMPARE(json["pck"]["0.02"]["all"]["tps"], 100);
    QCOMPARE(json["pck"]["0.02"]["all"]["unaligned"], 0);
    QCOMPARE(json["doubt"]["reliable_among_right"]["percent"], 100);
    QCOMPARE(json["steadiness"]["either"]["pairs"], 6);
    for (const char* retrial : {"saved_again", "moved", "swapped"}) {
      QVERIFY2(json["steadiness"][retrial]["s"].toDouble(99) < 1, retrial);
    }
    const QByteArrayList rows = read_file(placed("rows.csv")).split('\n');
    QCOMPARE(rows.size(), 5);
    QVERIFY(rows[0].contains(",swapped_d,") && rows[1].startsWith("2,"));
    const QString plots = read_file(placed("p.svg"));
    for (const char* text : {"hull given", "confidence", "at 0.02", "compared again"}) {
      QVERIFY2(plots.contains(text), text);
    }
  }

  void spair_says_its_length_its_sides_and_what_the_engine_was_given() {
    const QJsonValue json = evaluate("set --json").json();
    QCOMPARE(json["pck"]["length"], "object");
    QCOMPARE(json["use_boxes"], false);
    QCOMPARE(json["pck"]["0.1"]["all"]["pairs"], 3);
    QCOMPARE(json["same_side"]["pck"]["0.1"]["all"]["pairs"], 2);
    const QString text = evaluate("set --split val --same-side --use-boxes").out;
    for (const char* part : {"SPair-71k, large/val", "2 of its 3 pairs", "object's true box",
                             "Ground truth reached the engine: both objects' true boxes"}) {
      ADS_CONTAINS(text, part);
    }
  }

  void truth_that_a_list_lacks_is_named() {
    for (const auto& [option, cause] : {std::pair("--use-boxes", "no true boxes"),
                                        {"--pck-length object", "no true boxes"},
                                        {"--same-side", "same side"},
                                        {"--split val", "splits"},
                                        {"--out points.tps", "points.tps"}}) {
      const Outcome run = evaluate(QString("points.tps ") + option);
      ADS_CONTAINS(run.messages, cause);
      QCOMPARE(run.status, 2);
    }
  }
};

ADS_SUITE(EvaluateTest);

}  // namespace ads::test

#include "evaluate_test.moc"
