#include <QJsonArray>
#include <QRegularExpression>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/models/model_store.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// The target shows an upright teapot, and to its right one that is turned.
class ChoiceTest : public QObject {
  Q_OBJECT

  Program ads_;
  cv::Mat1b right_;

  QString path(const QString& name) const { return ads_.folder.filePath(name); }

 private slots:
  void initTestCase() {
    ADS_NEED(has_model() && ModelStore().find(sam_model()).has_value(), "the models");
    const Rendering turned = teapot_picture({.centre = {110, 110}, .degrees = 15}, {220, 220});
    cv::Mat3b two;
    cv::hconcat(teapot_picture({.centre = {110, 110}}, {220, 220}).rgb, turned.rgb, two);
    cv::hconcat(cv::Mat1b(220, 220, uchar{0}), hardened(turned.mask), right_);
    write_png(path("one.png"),
              to_qimage(teapot_picture({.centre = {160, 120}}, {320, 240}, 3).rgb));
    write_png(path("two.png"), to_qimage(two));
    write_png(path("right.png"), to_qimage(right_));
  }

  void a_point_chooses_and_outlines_the_object() {
    const QJsonValue json =
        ads_("compare one.png two.png --target-point 330,115 --json --save out").json();
    QCOMPARE(json["mask"], "automatic");
    QCOMPARE(json["target_mask"], "point");
    QCOMPARE(json["selector"], "sam2.1-hiera-tiny");
    QCOMPARE(json["doubts"].toArray(), QJsonArray());
    ADS_NEAR(json["measures"]["turn"].toDouble(), 15, 2);
    const cv::Mat1b saved = read_raw_image(path("out/target-mask.png")).values;
    QVERIFY(overlap(saved, right_) > 0.9);
  }

  void a_mask_outranks_a_point() {
    const QJsonValue json =
        ads_("compare one.png two.png --target-mask right.png --target-point 110,115 --json")
            .json();
    QCOMPARE(json["target_mask"], "file");
    QVERIFY(json["selector"].isNull());
    ADS_NEAR(json["measures"]["turn"].toDouble(), 15, 2);
    QCOMPARE(ads_("compare one.png two.png --target-mask right.png --figure right.png").status, 2);
  }

  void without_the_model_a_box_works_and_says_how() {
    make_folder(path("models"));
    QVERIFY(
        QFile::link(ModelStore().find(dinov2_model()).value(), path("models/model.safetensors")));
    const QJsonValue json =
        ads_("compare two.png one.png --source-box 240,50,190,120 --models models --json").json();
    QCOMPARE(json["mask"], "box");
    QVERIFY(json["selector"] == "mask-head" || json["selector"] == "grabcut");
    QVERIFY(json["doubts"].toArray().contains("rough_selection"));
    ADS_NEAR(json["measures"]["turn"].toDouble(), -15, 2);
  }

  void a_list_chooses_row_by_row() {
    write_file(path("list.csv"),
               "source,target,target_box,target_point,target_mask\n"
               "one.png,two.png,\"240,50,190,120\",,\n"
               "one.png,two.png,,110;115,\n"
               "one.png,two.png,,,right.png\n"
               "one.png,two.png,,900;115,\n");
    const QStringList lines = ads_("batch list.csv --out -").out.split(QRegularExpression("\r?\n"));
    const auto cell = [&](int row, const char* column) {
      return lines.value(row).split(',').value(lines[0].split(',').indexOf(column));
    };
    for (int row = 1;
         const auto& [origin, turn] : {std::pair("box", 15), {"point", 0}, {"file", 15}}) {
      QCOMPARE(cell(row, "target_mask"), origin);
      ADS_NEAR(cell(row, "turn").toDouble(), turn, 2);
      ++row;
    }
    ADS_CONTAINS(lines.value(4), "The target point 900,115 is not within that image");
  }

  void a_faulty_choice_is_an_error() {
    for (const auto& [option, cause] :
         {std::pair("--source-box 400,0,20,20", "is not within that image"),
          {"--target-point 1,2,3", "not X,Y"},
          {"--target-mask absent.png", "absent.png"}}) {
      const Outcome outcome = ads_(QString("compare one.png two.png --engine classical ") + option);
      QCOMPARE(outcome.status, 2);
      ADS_CONTAINS(outcome.messages, cause);
    }
    write_file(path("bad.csv"), "source,target,source_box\none.png,two.png,1;2;3\n");
    ADS_CONTAINS(ads_("batch bad.csv --out -").messages, "line 2: the source box is “1;2;3”");
  }
};

ADS_SUITE(ChoiceTest);

}  // namespace ads::test

#include "choice_test.moc"
