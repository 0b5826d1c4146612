#include "core/segment/proposal_choice.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"
#include "core/segment/object_finder.h"

namespace ads {
namespace {

cv::Point cell_under(Point at, cv::Size image, cv::Size cells) {
  const cv::Point cell = resizing(cells, image)(at);
  return {std::clamp(cell.x, 0, cells.width - 1), std::clamp(cell.y, 0, cells.height - 1)};
}

bool is_ambiguous(const Prompt& prompt) {
  return !prompt.box && prompt.clicks.size() == 1;
}

// Without small islands and holes, unless the user has clicked on them.
cv::Mat1f without_specks(const cv::Mat1f& logits, const Prompt& prompt, cv::Size image,
                         const ProposalOptions& options) {
  constexpr float kSettled = 4;
  const int area = cv::countNonZero(logits > 0);
  cv::Mat1f result = logits.clone();
  for (const float sign : {1.0F, -1.0F}) {
    const double least = area * (sign > 0 && is_ambiguous(prompt) ? options.stray : options.speck);
    cv::Mat1i pieces;
    cv::Mat1i stats;
    cv::Mat centres;
    cv::connectedComponentsWithStats(sign * logits > 0, pieces, stats, centres);
    for (const Click& click : prompt.clicks)
      stats(pieces(cell_under(click.at, image, logits.size())), cv::CC_STAT_AREA) = INT_MAX;
    std::transform(
        result.begin(), result.end(), pieces.begin(), result.begin(), [&](float value, int piece) {
          return piece > 0 && stats(piece, cv::CC_STAT_AREA) < least ? -sign * kSettled : value;
        });
  }
  return result;
}

cv::Mat1f best_for_click(const std::function<Proposals(const Prompt&)>& propose,
                         const Prompt& prompt, const cv::Mat1f& object_logits, cv::Size image,
                         const ProposalOptions& options) {
  constexpr size_t kLargestReading = 1;
  const Proposals plain = propose(prompt);
  const cv::Size cells = plain[0].logits.size();
  cv::Mat1f belief;
  cv::resize(object_logits, belief, cells);
  cv::Mat1i pieces;
  cv::connectedComponents(belief > 0, pieces);
  const cv::Mat1b marked((belief > 0) &
                         (pieces == pieces(cell_under(prompt.clicks[0].at, image, cells))));

  cv::Mat1f best;
  double most = -HUGE_VAL;
  const auto consider = [&](const Proposals& proposals) {
    for (size_t i = 0; i < proposals.size(); ++i) {
      const auto& [logits, score] = proposals[i];
      const double stability = overlap(cv::Mat1b(logits > 1), cv::Mat1b(logits > -1));
      const bool preferred = i == kLargestReading && stability >= options.least_stability;
      const double total = score + (preferred ? options.largest_reading : 0) +
                           options.stability * stability +
                           options.whole_object * overlap(cv::Mat1b(logits > 0), marked);
      if (total > most) {
        most = total;
        best = logits;
      }
    }
  };
  consider(plain);
  const int area = cv::countNonZero(marked);
  if (area > 0 &&
      area < options.most_growth * cv::countNonZero(plain[kLargestReading].logits > 0) &&
      overlap(cv::Mat1b(best > 0), marked) < options.agreeing) {
    consider(propose({Mask(marked, image).box(), prompt.clicks}));
  }
  return best;
}

cv::Mat1f best_for_more(const Proposals& proposals, const Prompt& prompt, cv::Size image,
                        const ProposalOptions& options) {
  const auto score_of = [&](const Proposal& proposal) {
    const cv::Mat1b object(without_specks(proposal.logits, prompt, image, options) > 0);
    double sum = proposal.score + (&proposal == &proposals.front() ? options.unambiguous : 0);
    if (prompt.box) sum += options.box_fit * box_overlap(Mask(object, image).box(), *prompt.box);
    // One that ignores a click is the last resort.
    for (const auto& [at, adds] : prompt.clicks)
      sum -= (object(cell_under(at, image, object.size())) != 0) == adds ? 0 : 1;
    return sum;
  };
  std::array<double, std::tuple_size_v<Proposals>> scores{};
  std::ranges::transform(proposals, scores.begin(), score_of);
  return proposals.at(std::ranges::max_element(scores) - scores.begin()).logits;
}

}  // namespace

std::vector<PromptPoint> prompt_points(const Prompt& prompt, cv::Size image) {
  const auto share = [&](Point p) {
    return Point((p.x + 0.5) / image.width, (p.y + 0.5) / image.height);
  };
  std::vector<PromptPoint> points;
  points.reserve(prompt.clicks.size() + 2);
  for (const auto& [at, adds] : prompt.clicks)
    points.push_back({share(at), adds ? PromptPoint::object : PromptPoint::background});
  if (prompt.box) {
    points.push_back({share(prompt.box->tl()), PromptPoint::top_left});
    points.push_back({share(prompt.box->br()), PromptPoint::bottom_right});
  }
  return points;
}

Mask chosen_proposal(const std::function<Proposals(const Prompt&)>& propose, const Prompt& prompt,
                     const cv::Mat1f& object_logits, cv::Size image,
                     const ProposalOptions& options) {
  const cv::Mat1f logits = is_ambiguous(prompt)
                               ? best_for_click(propose, prompt, object_logits, image, options)
                               : best_for_more(propose(prompt), prompt, image, options);
  cv::Mat1f best = without_specks(logits, prompt, image, options);
  cv::resize(best, best, reduced(image, 1024));
  cv::Mat1b pixels;
  cv::GaussianBlur(best > 0, pixels, {3, 3}, 0.6);
  return {pixels, image};
}

}  // namespace ads
