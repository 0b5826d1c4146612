#include "core/match/token_match.h"

#include <numeric>

#include "core/align/pose_search.h"
#include "tests/support/suite.h"

namespace ads::test {

class TokenMatchTest : public QObject {
  Q_OBJECT

  const Affine source_from_target_ = about({100, 100}, rotation(20) * scaling(0.8, 0.9));

  // Each token is a set of waves over the object's own coordinates, so the truth is known.
  static ObjectView view_of_waves(const Affine& object_from_image) {
    cv::RNG random(1);
    cv::Mat2d waves(1, 96);
    random.fill(waves, cv::RNG::NORMAL, 0, 0.02);
    PatchFeatures features;
    features.crop = crop_of({0, 0, 200, 200}, 196);
    features.tokens.create(features.crop.grid.area(), 2 * waves.cols);
    for (int i = 0; i < features.tokens.rows; ++i) {
      for (int k = 0; k < waves.cols; ++k) {
        const double phase = object_from_image(features.place(i)).dot(waves(k));
        features.tokens(i, 2 * k) = static_cast<float>(std::cos(phase) / std::sqrt(waves.cols));
        features.tokens(i, 2 * k + 1) = static_cast<float>(std::sin(phase) / std::sqrt(waves.cols));
      }
    }
    cv::Mat1f shares(features.tokens.rows, 1);
    for (int i = 0; i < shares.rows; ++i) {
      shares(i) = cv::norm(object_from_image(features.place(i)) - Point(100, 100)) < 60 ? 1 : 0;
    }
    return {std::make_shared<PatchFeatures>(features), {}, {}, shares};
  }

  const BySide<ObjectView> views_{view_of_waves({}), view_of_waves(source_from_target_)};

  static double total_of(const std::vector<Match>& matches) {
    return std::transform_reduce(matches.begin(), matches.end(), 0.0, std::plus(),
                                 [](const Match& match) { return match.weight; });
  }

 private slots:
  void candidates_are_right_to_a_patch_and_their_pose_to_a_fraction() {
    const std::vector<Match> matches = match_tokens(views_, {});
    double error = 0;
    for (const auto& [in_target, in_source, weight] : matches)
      error += weight * cv::norm(source_from_target_(in_target) - in_source);
    ADS_NEAR(total_of(matches), 1, 0.2);
    ADS_NEAR(error / total_of(matches), 0, 14);
    const Affine pose = find_pose(matches, false, {}).value().source_from_target;
    for (const Point& p : {Point(60, 100), Point(100, 140), Point(130, 70)})
      ADS_NEAR(cv::norm(pose(p) - source_from_target_(p)), 0, 2);
  }

  void exchanging_the_images_gives_the_same_weights() {
    const std::vector<Match> back = match_tokens({views_.target, views_.source}, {});
    const std::vector<Match> forth = match_tokens(views_, {});
    QVERIFY(forth.size() > 100);
    double apart = 0;
    for (const Match& match : forth) {
      const auto same = std::ranges::find_if(back, [&](const Match& other) {
        return other.in_source == match.in_target && other.in_target == match.in_source;
      });
      apart += std::abs(match.weight - (same == back.end() ? 0 : same->weight));
    }
    ADS_NEAR(apart, 0, 1e-3);
  }

  void only_the_object_that_leads_must_find_partners() {
    BySide<ObjectView> views = views_;
    views.source.shares = views.source.shares.clone();
    for (int i = 0; i < views.source.shares.rows; ++i) {
      if (views.source.features->place(i).x > 100) views.source.shares(i) = 0;
    }
    const auto beyond = [&](const BySide<bool>& leads) {
      std::vector<Match> matches = match_tokens(views, {}, leads);
      std::erase_if(matches, [](const Match& match) { return match.in_source.x <= 100; });
      return total_of(matches);
    };
    QCOMPARE(beyond({true, false}), 0);
    QVERIFY(beyond({true, true}) > 0.05);
  }
};

ADS_SUITE(TokenMatchTest);

}  // namespace ads::test

#include "token_match_test.moc"
