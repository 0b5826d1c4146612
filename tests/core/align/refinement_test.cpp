#include "core/align/refine/refinement.h"

#include <opencv2/imgproc.hpp>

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
    // The source's object grows towards the right, where the target's mask does not reach.
    std::vector<Match> matches;
    for (const Point& p : lattice({50, 50, 260, 180}, {14, 10}))
      matches.push_back({p, {p.x, 140 + (p.y - 140) * (1 + (p.x - 180) / 900)}, 0.01});
    const Image blank{cv::Mat3b(size_, cv::Vec3b::all(90))};
    const BySide<Mask> masks{whole_, Mask::of_box({40, 40, 160, 200}, size_)};
    const auto product_of_sizes = [&](const RefinementOptions& options) {
      const Warp warp =
          refine_warp({}, {{blank, blank}, masks, MatchCandidates::of(matches)}, options, {})
              .source_from_target;
      std::vector<Match> forth;
      std::vector<Match> back;
      for (const Point& p : lattice(bounds_of(size_), {120, 90})) {
        if (masks.source.box().contains(warp(p))) forth.push_back({p, warp(p)});
        const std::optional<Point> partner = warp.point_in_target(p);
        if (partner && masks.target.box().contains(*partner)) back.push_back({p, *partner});
      }
      return fit_affine(forth).value().determinant() * fit_affine(back).value().determinant();
    };
    QVERIFY(product_of_sizes({.inverse_size = 1e-9}) > 1.04);
    ADS_NEAR(product_of_sizes({}), 1, 0.01);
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
