#include "core/measure/similarity.h"

#include "core/measure/limits.h"
#include "core/measure/result_json.h"
#include "core/measure/summary.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

class SimilarityTest : public QObject {
  Q_OBJECT

  const cv::Size size_{400, 300};
  const Point centre_{200, 150};
  const cv::Mat3b picture_ = textured_picture(size_, 1);

  Mask upright_box(double width, double height) const {
    return Mask::of_box({centre_.x - width / 2, centre_.y - height / 2, width, height}, size_);
  }

  Comparison under(const Warp& source_from_target, const Mask& object) const {
    return explain(inputs_of(picture_, picture_),
                   {{}, source_from_target, WarpOrigin::fitted, object, {}, {}, 0.9, {}});
  }

  Comparison after(const Affine& change, const Mask& object) const {
    return under({about(centre_, change).inverse()}, object);
  }

 private slots:
  void a_similarity_is_all_turn_and_no_shape() {
    for (const double degrees : {-170.0, -30.0, 0.0, 75.0}) {
      for (const double hand : {1.0, -1.0}) {
        const Comparison result =
            after(rotation(degrees) * scaling(1.3 * hand, 1.3), upright_box(81, 41));
        for (const Measures& measures : {result.measures.object, result.measures.paper}) {
          ADS_NEAR(measures.turn, degrees, 1e-3);
          ADS_NEAR(measures.d_full.value(), 0, 1e-5);
        }
      }
    }
  }

  void a_thin_object_turns_with_its_long_axis() {
    // Only the x axis turns, and the object hardly extends along it.
    const Comparison result = after({{1, 0, 0.2, 1}, {}}, upright_box(21, 201));
    ADS_NEAR(result.measures.object.pose.theta, 11.31, 0.01);
    ADS_NEAR(result.measures.object.turn,
             std::atan(0.2 * 21 * 21 / (21 * 21 + 201 * 201)) * 180 / CV_PI, 0.01);
    QVERIFY(!summary(result).contains("turned"));
    QCOMPARE(
        exceeded_limits(parse_limits("turn=1,theta=1,d_full=1"), result.measures.object).size(), 1);
  }

  void proportions_count_in_d_full_alone() {
    // A square drawn out by 1 ± e keeps its size and leaves e·(x, −y), whose mean length is 0.3826
    // of e times the side. Its RMS radius becomes √((1 + e²) / 6) of the side.
    const double e = 0.2;
    const Comparison result = after(scaling(1 + e, 1 - e), upright_box(151, 151));
    ADS_NEAR(result.measures.object.d.value(), 0, 1e-5);
    const QJsonObject json = to_json(result.measures.paper);
    ADS_NEAR(json["d_full"].toDouble(), 0.3826 * e / (2 * std::sqrt((1 + e * e) / 6)), 5e-4);
    ADS_NEAR(json["turn"].toDouble(99), 0, 1e-3);
  }

  void swapping_inverts_s_negates_turn_and_keeps_d_full() {
    const Mask object = upright_box(121, 81);
    const SplineBasis basis(lattice(object.box(), {3, 3}));
    std::vector<Point> bent = basis.knots();
    bent[4] += Point(5, 2);
    const Warp warp{about(centre_, rotation(-25) * scaling(0.9, 0.75)), Spline(basis, bent)};
    const Comparison forward = under(warp, object);

    const std::vector<Point> knots = lattice({120, 90, 160, 120}, {13, 11});
    std::vector<Point> back;
    back.reserve(knots.size());
    for (const Point& knot : knots) back.push_back(warp.point_in_target(knot).value());
    const Measures there = forward.measures.object;
    const Measures swapped =
        under({{}, Spline(SplineBasis(knots), back)}, Mask(forward.pictures.warped_mask, size_))
            .measures.object;
    QVERIFY(there.turn > 20 && there.d_full > 2 * *there.d);
    ADS_NEAR(swapped.pose.s * there.pose.s, 1, 0.01);
    ADS_NEAR(swapped.turn, -there.turn, 0.1);
    ADS_NEAR(swapped.d_full.value() / there.d_full.value(), 1, 0.03);
  }

  void an_object_beyond_the_target_has_a_turn_but_no_d_full() {
    const Measures measures =
        after(translation({900, 0}) * rotation(40), upright_box(41, 41)).measures.object;
    ADS_NEAR(measures.turn, 40, 1e-9);
    QVERIFY(!measures.d_full);
  }
};

ADS_SUITE(SimilarityTest);

}  // namespace ads::test

#include "similarity_test.moc"
