#include "core/analysis/atlas/procrustes.h"

#include <opencv2/core.hpp>

#include "core/geometry/spline.h"
#include "tests/support/suite.h"

namespace ads::test {

class ProcrustesTest : public QObject {
  Q_OBJECT

  const Configuration square_{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

  static Configuration through(const Affine& transform, Configuration points) {
    std::ranges::transform(points, points.begin(), transform);
    return points;
  }

 private slots:
  void a_similarity_leaves_no_distance_and_proportions_do() const {
    const Procrustes procrustes({1, 1, 1, 1});
    const double size = procrustes.size(square_);
    ADS_NEAR(size, 2 * std::sqrt(2), 1e-12);
    const auto distance_after = [&](const Affine& transform, bool mirrored) {
      return procrustes.distance(
          procrustes.superimposed(through(transform, square_), square_, mirrored), square_, size);
    };
    const Affine pose = translation({7, -3}) * rotation(130) * scaling(4, 4);
    ADS_NEAR(distance_after(pose, false), 0, 1e-12);
    ADS_NEAR(distance_after(pose * scaling(-1, 1), true), 0, 1e-12);
    // Each corner turns about the centre by the difference of the diagonals' angles.
    ADS_NEAR(distance_after(pose * scaling(2, 1), false),
             std::sin((std::atan(1) - std::atan(0.5)) / 2), 1e-12);
  }

  void a_point_without_weight_has_no_say() const {
    const Procrustes procrustes({1, 1, 1, 0});
    Configuration bent = square_;
    bent[3] = {9, 9};
    ADS_NEAR(procrustes.distance(procrustes.superimposed(bent, square_), square_, 1), 0, 1e-12);
  }

  void the_components_are_the_ways_in_which_the_shapes_were_made() {
    const Configuration frame = lattice({-1, -1, 2, 2}, {3, 3});
    const Procrustes procrustes(std::vector<double>(frame.size(), 1));
    std::vector<Configuration> shapes;
    std::vector<double> stretches;
    for (const double stretch : {-0.04, 0.0, 0.04}) {
      for (const double bump : {-0.03, 0.03}) {
        Configuration shape = through(scaling(1 + stretch, 1 - stretch), frame);
        shape[4].x += bump;
        shapes.push_back(through(rotation(900 * stretch) * scaling(3, 3), shape));
        stretches.push_back(stretch);
      }
    }
    const Configuration mean = procrustes.mean(shapes, frame);
    ADS_NEAR(procrustes.distance(mean, frame, 1), 0, 1e-4);

    const auto components = principal_components(procrustes, shapes, mean, 2);
    const auto score = [&](size_t i) {
      return score_on(components[0], procrustes, shapes[i], mean);
    };
    QCOMPARE(components.size(), 2);
    ADS_NEAR(components[0].share + components[1].share, 1, 1e-3);
    // A stretch moves every point by that share of its radius, and the size is two radii.
    const double sign = score(shapes.size() - 1) > 0 ? 1 : -1;
    for (size_t i = 0; i < shapes.size(); ++i) ADS_NEAR(sign * score(i), stretches[i] / 2, 1e-4);
    // The sign is the shapes' own, whatever their order.
    const std::vector<Configuration> reversed(shapes.rbegin(), shapes.rend());
    ADS_NEAR(principal_components(procrustes, reversed, mean, 2)[0].moves[8].x,
             components[0].moves[8].x, 1e-9);
    ADS_NEAR(sign * components[0].moves[8].x, 2 * components[0].deviation, 1e-3);
    QVERIFY(std::abs(components[1].moves[4].x) > 5 * cv::norm(components[1].moves[0]));
  }

  void copies_of_one_shape_have_no_components() const {
    const Procrustes procrustes({1, 1, 1, 1});
    QVERIFY(principal_components(procrustes, {square_, square_}, square_, 3).empty());
  }
};

ADS_SUITE(ProcrustesTest);

}  // namespace ads::test

#include "procrustes_test.moc"
