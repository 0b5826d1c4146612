#include "core/teapot/experiment.h"

#include <QTemporaryDir>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/evaluate/teapot_set.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "core/run/pair_result.h"
#include "core/teapot/sample_pair.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class ExperimentTest : public QObject {
  Q_OBJECT

  const ShapeSpace shapes_;

 private slots:
  void a_pose_is_a_similarity_of_the_picture() {
    const cv::Mat1b upright = render_traits(shapes_, 1, {}).mask;
    const cv::Mat1b posed =
        render_traits(shapes_, 1, {.scale = 1.25, .degrees = 18, .place = {0.25, -0.125}}).mask;
    const Affine forward = translation({32, -16}) *
                           about(centre_of(upright.size()), rotation(18) * scaling(1.25, 1.25));
    QVERIFY(overlap(resample(upright, forward.inverse(), upright.size()), posed) > 0.98);
  }

  void components_change_the_shape_and_hold_no_pose() {
    const cv::Moments mean = cv::moments(render_traits(shapes_, 1, {}).mask);
    for (int component = 1; component <= ShapeSpace::kComponents; ++component) {
      const Mesh low = shapes_.mesh(component, -4);
      const Mesh high = shapes_.mesh(component, 4);
      QVERIFY(cv::norm(low.vertices, high.vertices, cv::NORM_INF) > 0.03);
      const cv::Moments changed = cv::moments(render_traits(shapes_, component, {.shape = 4}).mask);
      ADS_NEAR(changed.m00 / mean.m00, 1, 0.07);
    }
  }

  void a_seed_gives_the_same_set() {
    const QTemporaryDir folder;
    const QString path = write_teapot_set(folder.filePath("a"), {.pairs = 2, .seed = 5});
    const QString again = write_teapot_set(folder.filePath("b"), {.pairs = 1, .seed = 5});
    QVERIFY(read_file(path).startsWith(read_file(again)));
    QCOMPARE(read_file(folder.filePath("a/images/0001-target.png")),
             read_file(folder.filePath("b/images/0001-target.png")));
    const PairList list = open_pair_list(path);
    QVERIFY(list.has_true_differences && read_inputs(list, 1).source_mask);
    QVERIFY(list.rows[0].true_differences != list.rows[1].true_differences);
  }

  void the_shipped_sample_is_what_the_renderer_makes() {
    const cv::Mat3b shipped = read_image(project_path("resources/samples/teapot-source.png")).rgb;
    ADS_NEAR(cv::norm(shipped, sample_source().rgb, cv::NORM_L1) / shipped.total(), 0, 0.1);
  }
};

ADS_SUITE(ExperimentTest);

}  // namespace ads::test

#include "experiment_test.moc"
