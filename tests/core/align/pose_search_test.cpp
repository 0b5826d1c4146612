#include "core/align/pose_search.h"

#include "core/geometry/spline.h"
#include "tests/support/suite.h"

namespace ads::test {

class PoseSearchTest : public QObject {
  Q_OBJECT

  const std::vector<Point> points_ = lattice({0, 0, 200, 140}, {16, 12});

  // Noisy, and half of them to some other part of the object.
  std::vector<Match> matches_of(const Affine& source_from_target) const {
    cv::RNG random(3);
    std::vector<Match> matches;
    for (const Point& p : points_) {
      const Point partner = matches.size() % 2 == 0
                                ? p
                                : points_[random.uniform(0, static_cast<int>(points_.size()))];
      matches.push_back(
          {p, source_from_target(partner + Point{random.gaussian(2), random.gaussian(2)})});
    }
    return matches;
  }

  double furthest_apart(const Affine& a, const Affine& b) const {
    double most = 0;
    for (const Point& p : points_) most = std::max(most, cv::norm(a.inverse()(b(p)) - p));
    return most;
  }

 private slots:
  void any_pose_is_found_and_its_reflection_has_more_support() {
    for (const Affine& truth :
         {translation({30, -12}) * rotation(15) * scaling(1.3, 1.1),
          rotation(170) * scaling(0.4, 0.4), rotation(-70) * scaling(-3, 2.6)}) {
      const std::vector<Match> matches = matches_of(truth);
      const bool mirrored = truth.determinant() < 0;
      const PoseHypothesis found = find_pose(matches, mirrored, {}).value();
      ADS_NEAR(furthest_apart(truth, found.source_from_target), 0, 5);
      QVERIFY(found.support > 1.5 * find_pose(matches, !mirrored, {}).value().support);
    }
  }

  void exchanging_the_images_gives_the_inverse() {
    std::vector<Match> matches = matches_of(rotation(25) * scaling(1.6, 1.2));
    const Affine forth = find_pose(matches, false, {}).value().source_from_target;
    for (Match& match : matches) std::swap(match.in_source, match.in_target);
    const Affine back = find_pose(matches, false, {}).value().source_from_target;
    ADS_NEAR(furthest_apart(forth, back.inverse()), 0, 0.05);
  }

  void too_few_matches_give_no_pose() {
    QVERIFY(!find_pose({{{0, 0}, {1, 1}}, {{9, 0}, {8, 1}}}, false, {}));
  }
};

ADS_SUITE(PoseSearchTest);

}  // namespace ads::test

#include "pose_search_test.moc"
