#include "core/match/token_match.h"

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

  double mean_error(const std::vector<Match>& matches) const {
    double sum = 0;
    double total = 0;
    for (const auto& [in_target, in_source, weight] : matches) {
      sum += weight * cv::norm(source_from_target_(in_target) - in_source);
      total += weight;
    }
    return sum / total;
  }

 private slots:
  void nearest_neighbours_are_right_to_a_patch_and_expected_matches_to_a_fraction() {
    const MatchCandidates candidates =
        match_tokens({view_of_waves({}), view_of_waves(source_from_target_)}, {});
    ADS_NEAR(mean_error(candidates.nearest()), 0, 7);
    ADS_NEAR(mean_error(candidates.expected([](Point, Point) { return 0.0; }, 1)), 0, 2);
  }

  void exchanging_the_images_gives_the_same_odds() {
    const BySide<ObjectView> views{view_of_waves({}), view_of_waves(source_from_target_)};
    const auto odds = [](const MatchCandidates& candidates, Side rows) {
      cv::Mat1f all(196, 196, 0.0F);
      for (const auto& [places, value] : candidates.pairings)
        all(places[rows], places[other(rows)]) = value;
      return all;
    };
    const cv::Mat1f forth = odds(match_tokens(views, {}), Side::source);
    QVERIFY(cv::sum(forth)[0] > 20);
    ADS_NEAR(cv::norm(forth, odds(match_tokens({views.target, views.source}, {}), Side::target),
                      cv::NORM_INF),
             0, 1e-3);
  }

  void the_warp_decides_between_twins() {
    MatchCandidates twins;
    twins.places = {{{{0, 0}}, {{100, 0}}}, {{{90, 0}}}};
    twins.pairings = {{{0, 0}, 0.6F}, {{1, 0}, 0.4F}};
    const auto miss = [](Point in_source, Point in_target) {
      return cv::norm(in_source - in_target) / 10;
    };
    ADS_NEAR(twins.nearest().back().in_source.x, 0, 0);
    ADS_NEAR(twins.expected(miss, 1).back().in_source.x, 100, 0.1);
  }
};

ADS_SUITE(TokenMatchTest);

}  // namespace ads::test

#include "token_match_test.moc"
