#include "core/geometry/affine_fit.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace ads {
namespace {

cv::Matx22d outer(Point a, Point b) {
  return {a.x * b.x, a.x * b.y, a.y * b.x, a.y * b.y};
}

struct Moments {
  Point mean_in_target;
  Point mean_in_source;
  cv::Matx22d target_target;
  cv::Matx22d source_target;

  Affine through_means(const cv::Matx22d& linear) const {
    return {linear, mean_in_source - linear * mean_in_target};
  }
};

std::optional<Moments> moments_of(const std::vector<Match>& matches) {
  Moments m;
  double total = 0;
  for (const Match& match : matches) {
    total += match.weight;
    m.mean_in_target += match.weight * match.in_target;
    m.mean_in_source += match.weight * match.in_source;
  }
  if (total <= 0) return std::nullopt;
  m.mean_in_target /= total;
  m.mean_in_source /= total;
  for (const Match& match : matches) {
    const Point in_target = match.in_target - m.mean_in_target;
    m.target_target += match.weight / total * outer(in_target, in_target);
    m.source_target += match.weight / total * outer(match.in_source - m.mean_in_source, in_target);
  }
  if (cv::trace(m.target_target) <= 1e-12) return std::nullopt;
  return m;
}

// One direction of fit_affine_both_ways().
std::optional<Affine> fit_near_similarity(const std::vector<Match>& matches, bool mirrored,
                                          double pull) {
  const std::optional<Moments> m = moments_of(matches);
  if (!m) return std::nullopt;
  const cv::Matx22d flip = scaling(mirrored ? -1 : 1, 1).linear;
  const cv::Matx22d c = m->source_target * flip;
  const double spread = cv::trace(m->target_target);
  const double cosine = (c(0, 0) + c(1, 1)) / spread;
  const double sine = (c(1, 0) - c(0, 1)) / spread;
  const cv::Matx22d similarity = cv::Matx22d(cosine, -sine, sine, cosine) * flip;
  return m->through_means((m->source_target + pull * spread * similarity) *
                          (m->target_target + pull * spread * cv::Matx22d::eye()).inv());
}

// Judged in both images, so that collapsing the target onto one point of the source never pays.
std::vector<Match> reweighted(std::vector<Match> matches, const Affine& source_from_target,
                              double tolerance) {
  const cv::Matx22d back =
      source_from_target.linear.inv() * std::max(1.0, source_from_target.mean_scale());
  for (Match& match : matches) {
    const Point miss = source_from_target(match.in_target) - match.in_source;
    const Point miss_back = back * miss;
    const double error = (miss.dot(miss) + miss_back.dot(miss_back)) / (2 * tolerance * tolerance);
    match.weight /= (1 + error) * (1 + error);
  }
  return matches;
}

double total_weight(const std::vector<Match>& matches) {
  double total = 0;
  for (const Match& match : matches) total += match.weight;
  return total;
}

}  // namespace

std::optional<Affine> fit_affine(const std::vector<Match>& matches) {
  const std::optional<Moments> m = moments_of(matches);
  if (!m || !(Affine{m->target_target, {}}.anisotropy() < 1e9)) return std::nullopt;
  const Affine fit = m->through_means(m->source_target * m->target_target.inv());
  return fit.anisotropy() < 1e6 ? std::optional(fit) : std::nullopt;
}

std::optional<Affine> fit_affine_both_ways(std::vector<Match> matches, bool mirrored, double pull) {
  const std::optional<Moments> moments = moments_of(matches);
  const std::optional<Affine> forth = fit_near_similarity(matches, mirrored, pull);
  for (Match& match : matches) std::swap(match.in_source, match.in_target);
  const std::optional<Affine> back = fit_near_similarity(matches, mirrored, pull);
  const auto usable = [&](const std::optional<Affine>& fit) {
    return fit && (fit->determinant() < 0) == mirrored && fit->anisotropy() < 1e3;
  };
  if (!usable(forth) || !usable(back)) return std::nullopt;

  // Noise shrinks each fit, so one is too small and the other's inverse too large. Their arithmetic
  // and harmonic means converge on the geometric one, which is neither.
  cv::Matx22d a = forth->linear;
  cv::Matx22d b = back->linear.inv();
  for (int round = 0; round < 12; ++round) {
    std::tie(a, b) = std::pair((a + b) * 0.5, ((a.inv() + b.inv()) * 0.5).inv());
  }
  const Affine fit = moments->through_means(a);
  return usable(fit) ? std::optional(fit) : std::nullopt;
}

std::optional<RobustAffine> fit_affine_robustly(const std::vector<Match>& matches,
                                                const RobustAffineOptions& options) {
  std::vector<double> cumulative;
  cumulative.reserve(matches.size());
  double total = 0;
  for (const Match& match : matches) cumulative.push_back(total += match.weight);
  if (matches.size() < 3 || total <= 0) return std::nullopt;

  const auto judged = [&](const std::optional<Affine>& fit) -> std::optional<RobustAffine> {
    if (!fit || (fit->determinant() < 0) != options.mirrored ||
        !(fit->anisotropy() <= options.max_anisotropy)) {
      return std::nullopt;
    }
    return RobustAffine{*fit, total_weight(reweighted(matches, *fit, options.tolerance)) / total};
  };

  cv::RNG random(1);
  std::optional<RobustAffine> best;
  std::vector<Match> drawn(3);
  for (int draw = 0; draw < options.draws; ++draw) {
    for (Match& match : drawn) {
      match = matches[std::ranges::lower_bound(cumulative, random.uniform(0.0, total)) -
                      cumulative.begin()];
      match.weight = 1;
    }
    const auto candidate = judged(fit_near_similarity(drawn, options.mirrored, 0.05));
    if (candidate && (!best || candidate->support > best->support)) best = candidate;
  }
  for (int round = 0; best && round < options.refinements; ++round) {
    const auto refined = judged(fit_near_similarity(
        reweighted(matches, best->source_from_target, options.tolerance), options.mirrored, 0.01));
    if (!refined) break;
    best = refined;
  }
  return best;
}

}  // namespace ads
