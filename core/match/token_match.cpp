#include "core/match/token_match.h"

namespace ads {

std::vector<Match> match_tokens(const BySide<ObjectView>& views, const TokenMatchOptions& options,
                                const BySide<bool>& leads) {
  // A row for each source patch.
  const cv::Mat1f cosines(views.source.features->tokens * views.target.features->tokens.t());
  cv::Mat1f odds;
  cv::exp((cosines - 1) / options.temperature, odds);
  odds = odds.mul((views.source.shares + options.background_odds) *
                  (views.target.shares.t() + options.background_odds));
  const auto inverse_root_of_sums = [&](int axis) {
    cv::Mat1f sum;
    cv::reduce(odds, sum, axis, cv::REDUCE_SUM);
    cv::pow(sum, -0.5, sum);
    return sum;
  };
  odds = odds.mul(inverse_root_of_sums(1) * inverse_root_of_sums(0));

  const auto shares =
      by_side([&](Side side) { return cv::Mat1f(views[side].shares * (leads[side] ? 1 : 0)); });
  const double total = cv::sum(shares.source)[0] + cv::sum(shares.target)[0];
  const auto places = by_side([&](Side side) {
    std::vector<Point> centres(shares[side].rows);
    for (int i = 0; i < shares[side].rows; ++i) centres[i] = views[side].features->place(i);
    return centres;
  });
  std::vector<Match> matches;
  for (int i = 0; i < odds.rows; ++i) {
    for (int j = 0; j < odds.cols; ++j) {
      const double weight = odds(i, j) * (shares.source(i) + shares.target(j));
      if (weight > options.least_odds)
        matches.push_back({places.target[j], places.source[i], weight / total});
    }
  }
  return matches;
}

}  // namespace ads
