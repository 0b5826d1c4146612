#include "core/align/fit/warp_fit.h"

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"
#include "core/run/scores.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class WarpFitTest : public QObject {
  Q_OBJECT

  const cv::Size size_{360, 280};
  const Mask whole_ = Mask::of_box({40, 40, 280, 200}, size_);
  const Image blank_{cv::Mat3b(size_, cv::Vec3b::all(90))};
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

  static WarpFit fitted(const Affine& pose, Cues cues, const FitOptions& options = {}) {
    for (Match& match : cues.matches) match.weight = 1.0 / static_cast<double>(cues.matches.size());
    WarpFit fit(pose, std::move(cues), options);
    fit.fit_fine_levels();
    return fit;
  }

  // Of two pictures that show nothing.
  Cues cues_of(const std::function<Point(Point)>& source_from_target) const {
    Cues cues{{blank_, blank_}, {whole_, whole_}};
    for (const Point& p : lattice({50, 50, 260, 180}, {40, 25}))
      cues.matches.push_back({p, source_from_target(p)});
    return cues;
  }

 private slots:
  void edges_alone_follow_a_bump_whatever_the_colours() {
    const cv::Mat3b source = textured_picture(size_, 1);
    const Warp truth = bump({5, -4});
    const cv::Mat3b target = warped(source, truth);
    for (const cv::Mat3b& recoloured :
         {target, cv::Mat3b(~target), cv::Mat3b(target.mul(cv::Scalar(0.4, 0.9, 0.6)))}) {
      const WarpFit fit = fitted(truth.affine, {{{source}, {recoloured}}, {whole_, {}}});
      ADS_NEAR(worst_error(fit.warp(), truth), 0, 0.8);
      QVERIFY(fit.edge_agreement() > 0.7);
    }
  }

  void a_stain_is_not_shape() {
    const cv::Mat3b source = textured_picture(size_, 1);
    cv::Mat3b target = source.clone();
    cv::circle(target, {170, 150}, 22, {40, 30, 20}, cv::FILLED, cv::LINE_AA);
    ADS_NEAR(worst_error(fitted({}, {{{source}, {target}}, {whole_, {}}}).warp(), {}), 0, 0.5);
  }

  void outlines_alone_join_two_plain_shapes() {
    cv::Mat1b disc(size_, 0);
    cv::circle(disc, {180, 140}, 80, 255, cv::FILLED, cv::LINE_AA);
    cv::Mat1b bulging = disc.clone();
    cv::circle(bulging, {215, 140}, 60, 255, cv::FILLED, cv::LINE_AA);
    const BySide<Mask> masks{{disc, size_}, {bulging, size_}};
    const Crop crop = crop_of(bounds_of(size_), 200);
    const WarpFit fit =
        fitted({}, {{blank_, blank_}, masks, {}, {{{masks.source, crop}, {masks.target, crop}}}});
    QVERIFY(overlap(disc, bulging) < 0.95);
    QVERIFY(overlap(warped(disc, fit.warp()), bulging) > 0.985);
  }

  void a_wrong_outline_does_not_bend_one_surface() {
    cv::Mat3b source = textured_picture(size_, 1);
    source({240, 100, 120, 80}) = cv::Vec3b::all(90);
    cv::Mat1b bulging = whole_.at_image_size().clone();
    bulging({300, 120, 26, 40}) = 255;
    const BySide<Mask> masks{whole_, {bulging, size_}};
    const Crop crop = crop_of(bounds_of(size_), 200);
    const Warp warp =
        fitted({},
               {{{source}, {source}}, masks, {}, {{{masks.source, crop}, {masks.target, crop}}}})
            .warp();
    ADS_NEAR(cv::norm(warp({320, 140}) - Point(320, 140)), 0, 0.5);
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
    const Warp forth = fitted(truth.affine, {{one, another}, {whole_, whole_}, matches}).warp();
    for (Match& match : matches) std::swap(match.in_source, match.in_target);
    const Warp back =
        fitted(truth.affine.inverse(), {{another, one}, {whole_, whole_}, matches}).warp();
    // Both splines pass through the same pairs of points, and differ a little only between them.
    QVERIFY(forth.spline.knots().size() > 100);
    for (const Point& p : forth.spline.knots()) ADS_NEAR(cv::norm(back(forth(p)) - p), 0, 0.2);
  }

  void the_true_pose_has_less_energy_than_its_mirror_image() {
    const Image picture{textured_picture(size_, 1)};
    Cues cues = cues_of(std::identity());
    cues.images = {picture, picture};
    const EnergyTerms right = fitted({}, cues).energy();
    const EnergyTerms wrong = fitted(about({180, 140}, scaling(-1, 1)), cues).energy();
    ADS_NEAR(right.matches + right.edges + right.bending + right.area, 0, 1e-3);
    QVERIFY(wrong.matches > 0.3 && wrong.edges > right.edges);
  }

  void a_term_without_weight_costs_nothing_and_does_not_pull() {
    const Warp truth = bump({14, 9});
    const WarpFit pulled = fitted(truth.affine, cues_of(truth));
    QVERIFY(worst_error(pulled.warp(), truth) < 0.8 * worst_error({truth.affine}, truth));
    QVERIFY(pulled.energy().bending > 0);
    FitOptions options;
    options.weights.matches = 0;
    const WarpFit left = fitted(truth.affine, cues_of(truth), options);
    QCOMPARE(left.energy().matches, 0);
    ADS_NEAR(worst_error(left.warp(), {truth.affine}), 0, 1e-3);
  }

  void crossed_matches_make_no_fold() {
    const auto crossed = [](Point p) {
      return Point(std::abs(p.x - 180) < 30 ? p.x + 50 : p.x, p.y);
    };
    FitOptions supple{.match_reach = 60};
    supple.weights.bending /= 1000;
    const double least = least_area_ratio(fitted({}, cues_of(crossed), supple).warp(),
                                          lattice({50, 50, 260, 180}, {40, 25}));
    QVERIFY(least > 0 && least < 0.7);
  }

  void an_object_beyond_the_other_image_keeps_its_pose() {
    const Image picture{textured_picture(size_, 1)};
    const Affine away = translation({2000, 0});
    ADS_NEAR(worst_error(fitted(away, {{picture, picture}, {whole_, {}}}).warp(), {away}), 0, 1e-9);
  }
};

ADS_SUITE(WarpFitTest);

}  // namespace ads::test

#include "warp_fit_test.moc"
