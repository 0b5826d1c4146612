#include "core/align/refine/refinement.h"

#include <opencv2/imgproc.hpp>

#include "core/evaluate/scores.h"
#include "core/image/resample.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class RefinementTest : public QObject {
  Q_OBJECT

  const cv::Size size_{360, 280};
  const Mask whole_ = Mask::of_box({40, 40, 280, 200}, size_);
  const std::vector<Point> inner_ = lattice({90, 80, 180, 120}, {7, 5});

  // One bump, too narrow for a spline of a few dozen knots to follow.
  Warp bump(Point shift) const {
    const SplineBasis basis(lattice({0, 0, 360, 280}, {9, 9}));
    std::vector<Point> moved = basis.knots();
    moved[40] += shift;
    return {about({180, 140}, rotation(8) * scaling(1.05, 1.05)), Spline(basis, moved)};
  }

  cv::Mat warped(const cv::Mat& picture, const Warp& source_from_target) const {
    return resample(picture, source_points(source_from_target, {}, size_), cv::Matx22d::eye());
  }

  double worst_error(const Warp& found, const Warp& truth) const {
    double most = 0;
    for (const Point& p : inner_) most = std::max(most, cv::norm(found(p) - truth(p)));
    return most;
  }

  // Fits faint matches under a target's mask that lacks the right part of the source's. It returns
  // the warp over the source's object, and the way back over the target's.
  BySide<std::vector<Match>> both_ways(const std::function<Point(Point)>& source_from_target,
                                       const BalanceWeights& balance) const {
    std::vector<Match> matches;
    for (const Point& p : lattice({50, 50, 260, 180}, {14, 10}))
      matches.push_back({p, source_from_target(p), 0.01});
    const Image blank{cv::Mat3b(size_, cv::Vec3b::all(90))};
    const BySide<Mask> masks{whole_, Mask::of_box({40, 40, 160, 200}, size_)};
    const Warp warp = refine_warp({}, {{blank, blank}, masks, MatchCandidates::of(matches)},
                                  {.balance = balance}, {})
                          .source_from_target;
    BySide<std::vector<Match>> ways;
    for (const Point& p : lattice(bounds_of(size_), {120, 90})) {
      if (masks.source.box().contains(warp(p))) ways.source.push_back({p, warp(p)});
      const std::optional<Point> partner = warp.point_in_target(p);
      if (partner && masks.target.box().contains(*partner)) ways.target.push_back({p, *partner});
    }
    return ways;
  }

 private slots:
  void edges_alone_follow_a_bump_whatever_the_colours() {
    const cv::Mat3b source = textured_picture(size_, 1);
    const Warp truth = bump({5, -4});
    const cv::Mat3b target = warped(source, truth);
    for (const cv::Mat3b& recoloured :
         {target, cv::Mat3b(~target), cv::Mat3b(target.mul(cv::Scalar(0.4, 0.9, 0.6)))}) {
      const Refined refined =
          refine_warp(truth.affine, {{{source}, {recoloured}}, {whole_, {}}, {}}, {}, {});
      ADS_NEAR(worst_error(refined.source_from_target, truth), 0, 0.8);
      QVERIFY(refined.edge_agreement > 0.7);
    }
  }

  void a_stain_is_not_shape() {
    const cv::Mat3b source = textured_picture(size_, 1);
    cv::Mat3b target = source.clone();
    cv::circle(target, {170, 150}, 22, {40, 30, 20}, cv::FILLED, cv::LINE_AA);
    const Refined refined = refine_warp({}, {{{source}, {target}}, {whole_, {}}, {}}, {}, {});
    ADS_NEAR(worst_error(refined.source_from_target, {}), 0, 0.5);
  }

  void outlines_alone_join_two_plain_shapes() {
    cv::Mat1b disc(size_, 0);
    cv::circle(disc, {180, 140}, 80, 255, cv::FILLED, cv::LINE_AA);
    cv::Mat1b bulging = disc.clone();
    cv::circle(bulging, {215, 140}, 60, 255, cv::FILLED, cv::LINE_AA);
    const Image blank{cv::Mat3b(size_, cv::Vec3b::all(90))};
    const BySide<Mask> masks{{disc, size_}, {bulging, size_}};
    const Crop crop = crop_of(bounds_of(size_), 200);
    const Refined refined = refine_warp(
        {}, {{blank, blank}, masks, {}, {{{masks.source, crop}, {masks.target, crop}}}}, {}, {});
    QVERIFY(overlap(disc, bulging) < 0.95);
    QVERIFY(overlap(warped(disc, refined.source_from_target), bulging) > 0.985);
  }

  void exchanging_the_images_gives_the_inverse() {
    const Warp truth = bump({14, 9});
    std::vector<Match> matches;
    cv::RNG random(2);
    for (const Point& p : lattice({50, 50, 260, 180}, {14, 10})) {
      matches.push_back({p, truth(p) + Point{random.gaussian(5), random.gaussian(5)}});
    }
    // Their edges have nothing in common, as with two unlike objects.
    const Image one{textured_picture(size_, 1)};
    const Image another{textured_picture(size_, 2)};
    const Warp forth =
        refine_warp(truth.affine, {{one, another}, {whole_, whole_}, MatchCandidates::of(matches)},
                    {}, {})
            .source_from_target;
    for (Match& match : matches) std::swap(match.in_source, match.in_target);
    const Warp back =
        refine_warp(truth.affine.inverse(),
                    {{another, one}, {whole_, whole_}, MatchCandidates::of(matches)}, {}, {})
            .source_from_target;
    // Both splines pass through the same pairs of points, and differ a little only between them.
    QVERIFY(forth.spline.knots().size() > 100);
    for (const Point& p : forth.spline.knots()) ADS_NEAR(cv::norm(back(forth(p)) - p), 0, 0.2);
  }

  void the_size_is_the_inverse_over_either_object_though_one_has_more() {
    // The source's object grows towards the right.
    const auto growing = [](Point p) { return Point(p.x, 140 + (p.y - 140) * (0.8 + p.x / 900)); };
    const auto product_of_sizes = [&](const BalanceWeights& balance) {
      const BySide<std::vector<Match>> ways = both_ways(growing, balance);
      return fit_affine(ways.source).value().determinant() *
             fit_affine(ways.target).value().determinant();
    };
    QVERIFY(product_of_sizes({.size = 0, .shape = 0}) > 1.04);
    ADS_NEAR(product_of_sizes({}), 1, 0.01);
  }

  void the_shape_is_the_same_over_either_object_though_one_has_more() {
    const auto arched = [](Point p) { return p + Point(0, std::pow(p.x - 120, 2) / 1500); };
    const auto shapes = [&](const BalanceWeights& balance) {
      const BySide<std::vector<Match>> ways = both_ways(arched, balance);
      return by_side([&](Side side) {
        BySide<std::vector<Point>> points;
        for (const Match& match : ways[side]) {
          points.source.push_back(match.in_source);
          points.target.push_back(match.in_target);
        }
        return keypoint_shape(points.source, points.target).value().d;
      });
    };
    const BySide<double> free = shapes({.shape = 0});
    QVERIFY(free.source > 1.3 * free.target);
    const BySide<double> held = shapes({.shape = 1e7, .shape_slack = 0});
    ADS_NEAR(held.source / held.target, 1, 0.05);
    // It is settled between the two, and not by taking the shape away.
    QVERIFY(held.target > 0.8 * free.target && held.source < free.source);
  }

  void crossed_matches_make_no_fold() {
    std::vector<Match> matches;
    const std::vector<Point> points = lattice({50, 50, 260, 180}, {40, 25});
    matches.reserve(points.size());
    for (const Point& p : points)
      matches.push_back({p, {std::abs(p.x - 180) < 30 ? p.x + 50 : p.x, p.y}});
    const Image blank{cv::Mat3b(size_, cv::Vec3b::all(90))};
    const Refined refined =
        refine_warp({}, {{blank, blank}, {whole_, whole_}, MatchCandidates::of(matches)},
                    {.match_reach = 60, .stiffness = {.bending = 0.001}}, {});
    QVERIFY(least_area_ratio(refined.source_from_target, points) > 0);
    QVERIFY(least_area_ratio(refined.source_from_target, points) < 0.7);
  }

  void an_object_beyond_the_other_image_keeps_its_pose() {
    const Image picture{textured_picture(size_, 1)};
    const Affine away = translation({2000, 0});
    ADS_NEAR(
        worst_error(
            refine_warp(away, {{picture, picture}, {whole_, {}}, {}}, {}, {}).source_from_target,
            {away}),
        0, 1e-9);
  }
};

ADS_SUITE(RefinementTest);

}  // namespace ads::test

#include "refinement_test.moc"
