#include <QDir>
#include <QJsonArray>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/models/model_store.h"
#include "tests/app/program.h"
#include "tests/support/encoders.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// What the commands make of the files that they are given, and what they say of them.
class InputsTest : public QObject {
  Q_OBJECT

  Program ads_;
  cv::Mat1b labels_ = cv::Mat1b(80, 120, uchar{0});

  QString path(const QString& name) const { return ads_.folder.filePath(name); }
  Outcome run(const QString& command) const { return ads_(command + " --engine classical"); }

  bool saved_mask_is(const QString& folder, int label) const {
    return overlap(read_raw_image(path(folder + "/source-mask.png")).values, labels_ == label) == 1;
  }

 private slots:
  void initTestCase() {
    const cv::Mat3b picture = textured_picture(labels_.size(), 1);
    labels_(cv::Rect(10, 10, 40, 60)) = 1;
    labels_(cv::Rect(60, 10, 40, 60)) = 2;
    write_png(path("a.png"), to_qimage(picture));
    write_png(path("labels.png"), to_qimage(labels_));
    make_folder(path("folder"));
    write_file(path("folder/12.tif"), tiff_file(cv::Mat_<cv::Vec3w>(picture) * 15));
    write_file(path("folder/phone.heic"), heif_file(picture, heif_compression_HEVC));
    write_file(path("folder/notes.txt"), "notes");
    write_file(path("list.csv"), "source,target,mask,true_a\na.png,folder/12.tif,labels.png,0\n");
  }

  void every_command_passes_a_files_warnings_on() {
    const QString pair = "compare a.png folder/12.tif --source-mask labels.png";
    for (const QString& told :
         {run(pair).messages,
          run(pair + " --json").json()["warnings"].toVariant().toStringList().join(' '),
          run("batch list.csv --out -").out, run("batch list.csv --out r.csv").messages,
          run("evaluate list.csv").messages,
          run("find a.png folder --by shape --source-mask labels.png").messages}) {
      ADS_CONTAINS(told, "several labels (1, 2)");
      ADS_CONTAINS(told, "4095 as white");
    }
  }

  void a_label_is_picked_and_a_batch_notices_another() {
    const Outcome one =
        run("compare a.png a.png --source-mask labels.png --mask-label 2 --save one");
    QVERIFY(saved_mask_is("one", 2) && !one.messages.contains("several"));
    for (const int label : {1, 2}) {
      run(QString("batch list.csv --out picked.csv --save rows --mask-label %1").arg(label));
      QVERIFY(saved_mask_is("rows/1", label));
    }
    ADS_CONTAINS(
        run("find a.png folder --by pose --source-mask labels.png --mask-label 7").messages,
        "no label 7");
    ADS_CONTAINS(run("compare a.png a.png --mask-label 1").messages, "needs a mask");
    ADS_CONTAINS(run("batch list.csv --out - --mask-label red").messages, "not “red”");
  }

  void find_accounts_for_every_file() {
    const Outcome found = run("find a.png folder --by appearance --json");
    QCOMPARE(found.status, 0);
    QCOMPARE(found.json()["results"].toArray().size(), 2);
    ADS_CONTAINS(found.json()["warnings"][0].toString(), "notes.txt");
  }

  // The release wrote it after four rounds of five.
  void training_goes_on_from_a_version_1_checkpoint() {
    const QString stored = project_path("tests/reference/version-1/training/");
    const QString checkpoint = "cnngeo.safetensors.checkpoint";
    QVERIFY(QFile::copy(stored + checkpoint, path(checkpoint)));
    QVERIFY(QFile::link(stored, path("training")));
    const Outcome trained = ads_(
        "train cnngeo training/photos --backbone training/backbone.safetensors --rounds 5 "
        "--photos 2 --steps 12 --threads 1 --precision fp32");
    ADS_CONTAINS(trained.messages, "Going on after round 4.");
    QCOMPARE(trained.status, 0);
    // These start at 0, so they hold what the first four rounds learned and little else.
    const Weights before = read_weights(stored + checkpoint);
    const Weights after = read_weights(path("cnngeo.safetensors"));
    for (const char* name : {"affine.conv.4.bias", "tps.conv.4.bias"}) {
      const std::vector<float>& learned = before.arrays.at(name).values;
      const double change = cv::norm(after.arrays.at(name).values, learned) / cv::norm(learned);
      QVERIFY2(change > 0 && change < 0.3, qPrintable(QString::number(change)));
    }
  }
};

ADS_SUITE(InputsTest);

}  // namespace ads::test

#include "inputs_test.moc"
