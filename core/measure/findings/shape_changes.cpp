#include "core/measure/findings/shape_changes.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/regions.h"
#include "core/image/resample.h"
#include "core/measure/findings/part_pose.h"
#include "core/measure/findings/silhouettes.h"

namespace ads {
namespace {

// None for a move that is no change of size.
std::optional<double> factor_of(const FittedPart& fit) {
  if (fit.move == PartMove::scaled) return fit.change.scale;
  if (fit.move == PartMove::lengthened) return fit.change.length;
  if (fit.move == PartMove::widened) return fit.change.width;
  return std::nullopt;
}

// Of the part's own move, in the matches' units.
double rms_move(const FittedPart& fit, size_t matches) {
  return std::sqrt(fit.departure / (fit.share * static_cast<double>(matches)));
}

double contrast_of(const FittedPart& fit) {
  return std::sqrt(fit.departure / fit.share / (fit.rest_error / (1 - fit.share) + 1e-9));
}

bool is_worth_saying(const FittedPart& fit, double move, const ShapeOptions& options) {
  if (const std::optional<double> factor = factor_of(fit)) {
    const double either_way = std::max(*factor, 1 / *factor);
    if (*factor <= 0 || either_way < options.least_factor || either_way > options.most_factor)
      return false;
  }
  if (fit.move == PartMove::turned && std::abs(fit.change.turn) < options.least_degrees)
    return false;
  return move >= options.least_move && contrast_of(fit) >= options.least_contrast &&
         1 - fit.part_error / fit.departure >= options.least_explained;
}

// The affine that gives one silhouette the other's centroid and spread, and turns it least.
Affine by_moments(const BySide<cv::Mat1b>& silhouettes) {
  const auto from_unit_disc = by_side([&](Side side) {
    const cv::Moments m = cv::moments(silhouettes[side], true);
    const cv::Matx22d spread =
        cv::Matx22d(m.mu20, m.mu11, m.mu11, m.mu02) / m.m00 + 1e-3 * cv::Matx22d::eye();
    const double root = std::sqrt(cv::determinant(spread));
    return Affine{(spread + root * cv::Matx22d::eye()) / std::sqrt(cv::trace(spread) + 2 * root),
                  Point(m.m10, m.m01) / m.m00};
  });
  return from_unit_disc.source * from_unit_disc.target.inverse();
}

// `silhouettes` has the source's as the similarity lays it.
bool outlines_agree(const FittedPart& fit, const JoinedView& view,
                    const BySide<cv::Mat1b>& silhouettes, const ShapeOptions& options) {
  if (options.exact_matches && (fit.move == PartMove::scaled || fit.move == PartMove::turned))
    return true;
  const auto laid = [&](const cv::Mat1b& region, const Affine& target_from_source) {
    return hardened(resample(region, target_from_source.inverse(), region.size(), Beyond::zero));
  };
  const auto& [source, target] = silhouettes;
  const cv::Mat1b part = fit.part.pixels_within(source);
  cv::Mat1b two_pieces(laid(cv::Mat1b(source & ~part), fit.target_from_source) |
                       laid(part, fit.move_in_target * fit.target_from_source));
  // A bend opens a wedge between the two.
  const double gap = 0.05 * std::sqrt(cv::countNonZero(source));
  two_pieces |= eroded(dilated(two_pieces, gap), gap) & laid(source, fit.target_from_source);
  const cv::Mat1b near = dilated(cv::Mat1b(laid(part, fit.target_from_source) |
                                           laid(part, fit.move_in_target * fit.target_from_source)),
                                 2 * gap);
  const auto apart = [&](const cv::Mat1b& silhouette) {
    return cv::countNonZero((silhouette ^ target) & near);
  };
  const cv::Mat1b by_rest = laid(source, fit.target_from_source);
  if (options.exact_matches) return apart(two_pieces) <= apart(by_rest);
  const cv::Mat1b in_proportion = laid(source, by_moments(silhouettes).inverse());
  const double after = overlap(two_pieces, target);
  const double left = apart(two_pieces) / (1.0 + std::min(apart(by_rest), apart(in_proportion)));
  if (after < overlap(in_proportion, target) || !outlines_are_edges(view, near)) return false;
  return (after >= options.least_overlap && left <= options.most_left_apart) ||
         (fit.move == PartMove::turned && after >= options.least_overlap_for_bend &&
          left <= options.most_left_by_bend);
}

QString heading_words(Point direction, const std::array<const char*, 4>& left_right_up_down) {
  const bool sideways = std::abs(direction.x) > std::abs(direction.y);
  return left_right_up_down.at(sideways ? (direction.x < 0 ? 0 : 1) : (direction.y < 0 ? 2 : 3));
}

QString change_words(const FittedPart& fit, int step) {
  const auto rounded = [step](double value) { return step * cvRound(std::abs(value) / step); };
  if (fit.move == PartMove::shifted)
    return "sits " +
           heading_words(fit.change.shift, {"further left", "further right", "higher", "lower"});
  if (fit.move == PartMove::turned) {
    const Point tip = Point(-fit.axis.y, fit.axis.x) * fit.change.turn;
    return QString("is bent %1° %2")
        .arg(rounded(fit.change.turn))
        .arg(heading_words(tip, {"to the left", "to the right", "upwards", "downwards"}));
  }
  const double factor = *factor_of(fit);
  const bool upright = std::abs(fit.axis.y) > std::abs(fit.axis.x);
  const bool is_end = fit.part.limb.empty();
  std::array words{"smaller", "larger"};
  if (fit.move == PartMove::lengthened)
    words = {"shorter", upright && is_end ? "taller" : "longer"};
  if (fit.move == PartMove::widened)
    words = upright ? std::array{"narrower", "wider"} : std::array{"slimmer", "thicker"};
  return QString("is %1% %2").arg(rounded(100 * (factor - 1))).arg(words.at(factor > 1 ? 1 : 0));
}

QString part_words(const FittedPart& fit, const cv::Mat1b& pixels, const cv::Mat1b& silhouette) {
  const cv::Rect box = cv::boundingRect(silhouette);
  const Point off = region_centroid(pixels) - region_centroid(silhouette);
  const Point direction(off.x / std::sqrt(box.width), off.y / std::sqrt(box.height));
  if (fit.part.limb.empty()) return end_words(direction, box);
  const QString side = side_words(direction);
  return (side == "left" || side == "right" ? "the part on the " : "the part at the ") + side;
}

}  // namespace

std::vector<Finding> part_changes(const JoinedPair& pair, const JoinedView& view,
                                  std::vector<Match> matches, const ShapeOptions& options) {
  constexpr int kMostParts = 3;
  const Affine source_from_grid = pair.similarity * view.target_from_grid;
  const BySide<cv::Mat1b> silhouettes{
      hardened(pair.masks.source.sample(source_from_grid, view.grid())), view.objects.target};
  const cv::Mat1b& object = silhouettes.source;
  const std::vector<ObjectPart> parts = candidate_parts(object);
  std::vector<Finding> findings;
  cv::Mat1b stated(object.size(), 0);
  for (int i = 0; i < kMostParts; ++i) {
    std::vector<std::optional<FittedPart>> fits(parts.size());
    in_parallel(static_cast<int>(parts.size()),
                [&](int n) { fits[n] = fit_part(parts[n], matches); });
    const auto best = std::ranges::min_element(
        fits, {}, [](const auto& fit) { return fit ? fit->error() : HUGE_VAL; });
    if (best == fits.end() || !*best) break;
    const FittedPart& fit = **best;
    const double move = rms_move(fit, matches.size()) / view.size;
    const cv::Mat1b pixels = fit.part.pixels_within(object);
    if (!is_worth_saying(fit, move, options) || covered_share(stated, pixels) > 0.1 ||
        !outlines_agree(fit, view, silhouettes, options))
      break;

    GridPlacement placement = placement_of(pair, view.target_from_grid);
    placement.image_from_grid = {
        source_from_grid, view.target_from_grid * fit.move_in_target * fit.target_from_source};
    Finding& finding = findings.emplace_back(finding_at(pixels, placement));
    finding.kind = FindingKind::shape;
    finding.area = covered_share(pixels, object);
    finding.strength = 1 + 50 * move * std::sqrt(finding.area);
    finding.part = fit.change;
    finding.part->shift = view.target_from_grid.linear * fit.change.shift;
    set_statement(finding, part_words(fit, pixels, object), change_words(fit, options.step));
    stated |= dilated(pixels, 0.1 * view.size);
    const ObjectPart taken{.joint = {}, .limb = stated};
    std::erase_if(matches, [&](const Match& match) { return taken.contains(match.in_source); });
  }
  return findings;
}

}  // namespace ads
