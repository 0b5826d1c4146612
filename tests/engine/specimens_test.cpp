#include <QTemporaryDir>

#include "core/analysis/atlas/imported_examples.h"
#include "core/analysis/atlas/object_choice.h"
#include "core/analysis/atlas/propagation.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "core/pipeline/make_engine.h"
#include "tests/support/fixtures.h"
#include "tests/support/runners.h"
#include "tests/support/suite.h"

namespace ads::test {

class SpecimensTest : public QObject {
  Q_OBJECT

 private slots:
  void a_bent_wing_stands_out_a_stray_is_set_aside_and_landmarks_are_carried() {
    ADS_NEED(has_model() && has_data(), "the model and the public data");
    constexpr size_t kWings = 6;
    const QTemporaryDir folder;
    const QString wings = data_path("fly-wings");
    const auto truth = with_imported_examples({}, wings + "/landmarks.tps", wings).examples;
    for (size_t i = 0; i < kWings; ++i) {
      QVERIFY(QFile::copy(wings + '/' + truth[i].image, folder.filePath(truth[i].image)));
    }
    const cv::Mat3b wing = read_image(wings + '/' + truth[kWings].image).rgb;
    cv::Mat2f points = source_points({}, {}, wing.size());
    for (cv::Vec2f& p : points) p[1] += 30 * std::pow((p[0] - 316) / 316, 2.0F);
    write_png(folder.filePath("bent.png"), to_qimage(resample(wing, points, cv::Matx22d::eye())));
    QVERIFY(QFile::copy(data_path("faces/001_03.jpg"), folder.filePath("stray.jpg")));

    const auto engine = make_engine("dino", ModelStore(), {});
    const ShapeCollection collection = make_collection(plain_runner(*engine), {folder.path()});
    QCOMPARE(collection.members().size(), kWings + 1);
    QVERIFY(!collection.specimens.back().reliable());
    QCOMPARE(std::ranges::max(collection.specimens, {}, &Specimen::shape_distance).image,
             "bent.png");

    const PropagatedLandmarks carried =
        propagate_landmarks(plain_runner(*engine), collection, {{truth[0]}});
    std::vector<double> errors;
    for (size_t i = 1; i < kWings; ++i) {
      for (size_t k = 0; k < truth[i].points.size(); ++k) {
        errors.push_back(cv::norm(carried.by_specimen[i][k].place - truth[i].points[k]));
      }
    }
    ADS_NEAR(cv::mean(errors)[0], 0, 3.5);
  }

  void landmarks_on_one_of_four_wings_stay_on_that_one() {
    ADS_NEED(has_model() && has_data(), "the model and the public data");
    CollectionSpec spec{data_path("specimens/four-wings")};
    const auto truth = with_imported_examples({}, spec.folder + ".tps", spec.folder).examples;
    const auto engine = make_engine("dino", ModelStore(), {});
    const OwnRunner runner(*engine);
    QStringList warnings;
    spec.region = region_meant(*runner, spec, {{truth[0]}}, warnings);
    const ShapeCollection collection = make_collection(*runner, spec);
    const PropagatedLandmarks carried = propagate_landmarks(*runner, collection, {{truth[0]}});
    for (size_t i = 0; i < truth.size(); ++i) {
      QCOMPARE(collection.specimens[i].image, truth[i].image);
      for (size_t k = 0; k < truth[i].points.size(); ++k)
        ADS_NEAR(cv::norm(carried.by_specimen[i][k].place - truth[i].points[k]), 0, 25);
    }
  }

  void no_face_is_mirrored_onto_the_mean_face() {
    ADS_NEED(has_model() && has_data(), "the model and the public data");
    const QString faces = data_path("faces");
    const auto first = with_imported_examples({}, faces + "/landmarks.tps", faces).examples.at(0);
    CollectionSpec spec{faces};
    spec.region = region_within_landmarks(faces, {{first}}, {});
    const ShapeCollection collection =
        make_collection(plain_runner(*make_engine("dino", ModelStore(), {})), spec);
    QCOMPARE(collection.members().size(), collection.specimens.size());
    for (const Specimen& face : collection.specimens)
      QVERIFY2(!face.fit.mirrored, qPrintable(face.image));
  }
};

ADS_SUITE(SpecimensTest);

}  // namespace ads::test

#include "specimens_test.moc"
