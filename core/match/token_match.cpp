#include "core/match/token_match.h"

namespace ads {

MatchCandidates match_tokens(const BySide<ObjectView>& views, const TokenMatchOptions& options) {
  // A row for each source patch.
  const cv::Mat1f cosines(views.source.features->tokens * views.target.features->tokens.t());
  cv::Mat1f odds;
  cv::exp((cosines - 1) / options.temperature, odds);
  odds = odds.mul((views.source.shares + options.background_odds) *
                  (views.target.shares.t() + options.background_odds));
  cv::Mat1f by_row;
  cv::Mat1f by_column;
  cv::reduce(odds, by_row, 1, cv::REDUCE_SUM);
  cv::reduce(odds, by_column, 0, cv::REDUCE_SUM);
  cv::pow(by_row, -0.5, by_row);
  cv::pow(by_column, -0.5, by_column);
  odds = odds.mul(by_row * by_column);

  MatchCandidates candidates;
  for (const Side side : kSides) {
    const ObjectView& view = views[side];
    for (int i = 0; i < view.shares.rows; ++i) {
      candidates.places[side].push_back({view.features->place(i), view.shares(i)});
    }
  }
  for (int i = 0; i < odds.rows; ++i) {
    for (int j = 0; j < odds.cols; ++j) {
      if (odds(i, j) > options.least_odds &&
          views.source.shares(i) + views.target.shares(j) > 0.01) {
        candidates.pairings.push_back({{i, j}, odds(i, j)});
      }
    }
  }
  return candidates;
}

}  // namespace ads
