#include <QJsonArray>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

// What scripts written for release 0.1.0 rely on. Fields may be added, and columns after these, but
// nothing here may change.
class ContractTest : public QObject {
  Q_OBJECT

  Program ads_;

  const QString measures_ = R"({"s": 0, "sx": 0, "sy": 0, "shear": 0, "theta": 0, "t": 0, "tx": 0,
                                "ty": 0, "d": 0, "a": 0, "mse": 0})";
  const QString scores_ = R"({"all": {"pairs": 0, "unaligned": 0, "affine": 0, "tps": 0},
      "classes": {"pot": {"pairs": 0, "unaligned": 0, "affine": 0, "tps": 0}}})";

  Outcome classical(const QString& arguments) const {
    return ads_(arguments + " --engine classical");
  }
  void write(const QString& name, const QByteArray& text) const {
    write_file(ads_.folder.filePath(name), text);
  }

  // The first place where `value` departs from `form`. There, 0, "" and false stand for any value
  // of their type, and an array's items for as many first items.
  static QString departure(const QJsonValue& value, const QJsonValue& form, const QString& place) {
    if (value.type() != form.type()) return place + " is missing or of another type";
    QStringList found;
    for (const QString& key : form.toObject().keys()) {
      found << departure(value[key], form[key], place + '.' + key);
    }
    for (int i = 0; i < form.toArray().size(); ++i) found << departure(value[i], form[i], place);
    const bool fixed = form.toDouble() != 0 || !form.toString().isEmpty() || form.toBool();
    if (fixed && value != form) found << place + " has another value";
    found.removeAll({});
    return found.value(0);
  }

  static QString departure(const Outcome& run, const QString& form) {
    const QJsonDocument parsed = QJsonDocument::fromJson(form.toUtf8());
    return parsed.isObject() ? departure(run.json(), parsed.object(), "result") : "a bad form";
  }

 private slots:
  void initTestCase() {
    const cv::Mat3b picture = textured_picture({240, 160}, 1);
    make_folder(ads_.folder.filePath("set"));
    write_png(ads_.folder.filePath("a.png"), to_qimage(picture));
    write_png(ads_.folder.filePath("set/b.png"),
              to_qimage(moved(picture, posed(picture.size(), 0.9, 20, {}))));
    write_png(ads_.folder.filePath("other.png"), to_qimage(textured_picture({240, 160}, 2)));
    const QByteArray head = "source_image,target_image,class,XA,YA,XB,YB\na.png,set/b.png,pot,";
    write("keypoints.csv", head + "60;120;180,50;110;60,60;120;180,50;110;60\n");
    write("outlines.csv", head + "60;120;180,50;110;60,60;120;180;120,50;110;60;40\n");
    write("truth.csv",
          "source,target,true_d,true_sx,true_sy,true_theta,true_tx,true_ty,true_a\n"
          "a.png,set/b.png,1,1,1,1,1,1,1\na.png,a.png,0,0,0,0,0,0,0\n"
          "set/b.png,a.png,3,3,3,3,3,3,3\n");
    write("broken.csv", "source,target,true_d\na.png,set/b.png,1\na.png,gone.png,2\n");
  }

  void compare_has_its_fields() {
    QCOMPARE(departure(classical("compare a.png set/b.png --json"), R"({
        "version": 1, "status": "ok", "source": "a.png", "target": "set/b.png",
        "source_size": [240, 160], "target_size": [240, 160], "engine": "classical", "model": null,
        "mask": "", "corrected": false, "convention": "object", "summary": "", "mirrored": false,
        "coverage": 0, "confidence": 0, "reliable": true, "warnings": [], "doubts": [],
        "source_from_target": {"affine": [[0, 0, 0], [0, 0, 0]], "tps": {"kernel": "r^2 ln r^2",
            "aspect": 1, "from": [[0, 0]], "to": [[0, 0]]}},
        "seconds": {"align": 0, "measure": 0}, "measures": )" + measures_ +
                                                                        "}"),
             "");
    QCOMPARE(departure(classical("compare a.png other.png --json --convention paper"),
                       R"({"status": "ok", "convention": "paper", "warnings": [""],
                           "doubts": [""]})"),
             "");
  }

  void compare_names_its_model() {
    ADS_NEED(has_model(), "the model");
    QCOMPARE(departure(ads_("compare a.png a.png --json --device cpu --precision fp32"), R"({
        "engine": "dino", "model": {"name": "", "revision": "", "mask_head": "", "regressors": null,
                                    "device": "cpu", "precision": "fp32"}})"),
             "");
  }

  void evaluate_has_its_fields() {
    const QString common = R"({"version": 1, "list": "", "engine": "classical",
        "convention": "object", "pairs": 0, "failed": 0, "reliable": 0, )";
    const QString r = R"({"d": 0, "sx": 0, "sy": 0, "theta": 0, "tx": 0, "ty": 0, "a": 0})";
    for (const auto& [list, form] :
         {std::pair("keypoints", QString(R"("pck": {"length": "box", "0.05": %1, "0.1": %1}})")),
          std::pair("outlines", QString(R"("mask_iou": %1})"))}) {
      QCOMPARE(departure(classical(QString("evaluate %1.csv --json").arg(list)),
                         common + form.arg(scores_)),
               "");
    }
    QCOMPARE(
        departure(
            classical("evaluate truth.csv --json"),
            common + QString(R"("correlation": {"object": %1, "paper": %1, "mse": %1}})").arg(r)),
        "");
  }

  void find_has_its_fields() {
    QCOMPARE(departure(classical("find a.png set --by shape --json"), R"({
        "version": 1, "query": "a.png", "by": "shape", "engine": "classical",
        "convention": "object", "results": [{"rank": 1, "image": "set/b.png", "distance": 0,
            "reliable": true, "confidence": 0, "mask": "", "mirrored": false,
            "uncertainty": {"turn": 0, "s": 0, "d": 0, "a": 0},
            "measures": )" + measures_ + "}]}"),
             "");
  }

  void batch_has_its_columns_in_their_order() {
    const QString form =
        "row,source,target,status,message,reliable,confidence,mirrored,s,sx,sy,shear,theta,t,tx,ty,"
        "d,a,mse,%1class,engine,mask,convention,corrected,fingerprint";
    for (const auto& [list, scores] :
         {std::pair("broken", ""), std::pair("outlines", "iou,iou_affine,iou_unaligned,"),
          std::pair("keypoints",
                    "pck_0.05,pck_0.1,pck_0.05_affine,pck_0.1_affine,pck_0.05_unaligned,"
                    "pck_0.1_unaligned,")}) {
      classical(QString("batch %1.csv --out %1.out").arg(list));
      const QStringList lines =
          QString(read_file(ads_.folder.filePath(list + QString(".out")))).split('\n');
      const QStringList columns = form.arg(scores).split(',');
      QCOMPARE(lines[0].split(',').mid(0, columns.size()), columns);
      QVERIFY2(lines[1].startsWith("1,a.png,set/b.png,ok,"), qPrintable(lines[1]));
      ADS_CONTAINS(lines[1], ",object,false,f");
    }
    ADS_CONTAINS(read_file(ads_.folder.filePath("broken.out")), "\n2,a.png,gone.png,error,");
  }

  void save_writes_its_files() {
    QCOMPARE(classical("compare a.png set/b.png --save out").status, 0);
    for (const char* name : {"aligned.png", "deformed.png", "flow.flo", "heatmap.png",
                             "result.json", "source-mask.png"}) {
      QVERIFY2(QFile::exists(ads_.folder.filePath("out/") + name), name);
    }
  }

  void exit_statuses_are_those_of_diff() {
    const std::vector<std::pair<const char*, int>> with_engine{
        {"compare a.png set/b.png --max theta=25,s=2", 0},
        {"compare a.png other.png", 0},
        {"compare a.png set/b.png --max theta=5", 1},
        {"compare a.png other.png --max theta=180", 1},
        {"compare a.png gone.png --max theta=5", 2},
        {"compare a.png set/b.png --max unheard=1", 2},
        {"compare a.png set/b.png --unheard", 2},
        {"compare a.png", 2},
        {"batch keypoints.csv --out 0.csv --root . --shard 1/1 --threads 1", 0},
        {"batch broken.csv --out 2.csv", 2},
        {"batch keypoints.csv", 2},
        {"evaluate keypoints.csv --pck-length image", 0},
        {"evaluate broken.csv", 2},
        {"find a.png set --by pose --top 1", 0},
        {"find gone.png set --by pose", 2},
        {"find a.png set", 2}};
    for (const auto& [arguments, status] : with_engine) {
      QVERIFY2(classical(arguments).status == status, arguments);
    }
    for (const char* arguments : {"--version", "--help", "compare --help", "models list"}) {
      QVERIFY2(ads_(arguments).status == 0, arguments);
    }
    for (const char* arguments : {"teapots", "sample", "train", "models unheard"}) {
      QVERIFY2(ads_(arguments).status == 2, arguments);
    }
  }
};

ADS_SUITE(ContractTest);

}  // namespace ads::test

#include "contract_test.moc"
