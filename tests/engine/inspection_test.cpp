#include <opencv2/imgproc.hpp>

#include "core/analysis/inspection/inspector.h"
#include "core/image/image_file.h"
#include "core/pipeline/make_engine.h"
#include "tests/support/fixtures.h"
#include "tests/support/runners.h"
#include "tests/support/suite.h"

namespace ads::test {

class PatchInspectionTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Engine> engine_;

  // No two have the same grain, so none can be aligned to another.
  static cv::Mat3b granite(int seed) {
    cv::Mat1b grain(56, 56);
    cv::RNG(seed).fill(grain, cv::RNG::NORMAL, 140, 25);
    cv::resize(grain, grain, {280, 280}, 0, 0, cv::INTER_CUBIC);
    cv::Mat3b picture;
    cv::cvtColor(grain, picture, cv::COLOR_GRAY2RGB);
    return picture;
  }

  static cv::Mat3b teapot(int pose) {
    return teapot_picture({.centre = {158.0 + pose, 122}, .degrees = 2.0 * pose - 3}).rgb;
  }

  static ImageSpec image_of(const cv::Mat3b& picture) {
    return {.path = "part", .picture = to_qimage(picture)};
  }

  Judgement judged(const Inspector& inspector, const cv::Mat3b& picture) const {
    return inspector.inspect(plain_runner(*engine_), image_of(picture)).judgement;
  }

 private slots:
  void initTestCase() {
    ADS_NEED(has_model(), "the model");
    engine_ = make_engine("dino", ModelStore(), {});
  }

  void a_crack_is_found_on_a_surface_that_cannot_be_aligned_unless_it_is_ignored() const {
    InspectionSpec spec;
    for (int seed = 1; seed <= 4; ++seed) spec.good.push_back(image_of(granite(seed)));
    const Inspector inspector(plain_runner(*engine_), spec);
    QCOMPARE(judged(inspector, granite(8)).verdict, Verdict::pass);
    cv::Mat3b cracked = granite(9);
    const std::vector<cv::Point> crack{{180, 40}, {200, 62}, {205, 85}, {235, 105}};
    cv::polylines(cracked, crack, false, cv::Scalar::all(35), 2, cv::LINE_AA);
    const Judgement judgement = judged(inspector, cracked);
    QCOMPARE(judgement.verdict, Verdict::fail);
    QVERIFY(judgement.cues[Cue::patches] > 1);
    QVERIFY(!(judgement.findings.at(0).box & cv::boundingRect(crack)).empty());

    spec.regions = {spec.good[0], {}, {.saved = Mask::of_box({160, 20, 95, 105}, cracked.size())}};
    QCOMPARE(judged(Inspector(plain_runner(*engine_), spec), cracked).verdict, Verdict::pass);
  }

  // It was learnt from teapot(0) and teapot(3).
  void a_reference_of_version_1_still_judges() const {
    const Inspector inspector(project_path("tests/reference/version-1/teapots.ads-reference"));
    inspector.check_engine(engine_->info());
    QCOMPARE(inspector.checksum(), "985a7a8c57bb7197");
    cv::Mat3b part = teapot(1);
    const Judgement good = judged(inspector, part);
    QCOMPARE(good.verdict, Verdict::pass);
    // As when it was written. Other tokens would not suit those in the file.
    ADS_NEAR(good.cues[Cue::patches].value(), 0.39, 0.05);
    cv::Mat3b mirrored;
    cv::flip(part, mirrored, 1);
    ADS_CONTAINS(judged(inspector, mirrored).reason, "mirror image");
    cv::line(part, {140, 110}, {170, 130}, cv::Scalar::all(235), 2, cv::LINE_AA);
    QCOMPARE(judged(inspector, part).verdict, Verdict::fail);
  }
};

ADS_SUITE(PatchInspectionTest);

}  // namespace ads::test

#include "inspection_test.moc"
