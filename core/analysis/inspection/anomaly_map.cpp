#include "core/analysis/inspection/anomaly_map.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/analysis/inspection/part_patches.h"
#include "core/image/regions.h"
#include "core/image/resample.h"
#include "core/measure/findings/flaw_words.h"

namespace ads {
namespace {

constexpr int kMapSide = 512;

// One part's cues on a grid over its picture, with 1 at the limit.
class CueMaps {
 public:
  CueMaps(const Examination& made, const Reference& reference, double limit)
      : made_(made),
        reference_(reference),
        limit_(limit),
        images_{made.comparison->inputs.source.image.size(),
                made.comparison->inputs.target.image.size()},
        grid_(reduced(images_.target, kMapSide)),
        part_from_grid_(resizing(images_.target, grid_)) {
    const Warp warp = template_from_part(*made.comparison);
    judged_ = reference.frame.judged_at(source_points(warp, part_from_grid_, grid_),
                                        (warp.affine * part_from_grid_).linear);
    in_frame_ = transformed_points(
        reference.frame.template_from_grid.inverse(),
        source_points(made.comparison->source_from_target, part_from_grid_, grid_));
    const Mask& own = made.comparison->alignment.target_mask;
    if (!own.empty()) object_ = hardened(own.sample(part_from_grid_, grid_));
    if (object_.empty() || cv::countNonZero(object_) == 0) object_ = cv::Mat1b(grid_, 255);
  }

  const cv::Mat1b& judged() const { return judged_; }

  cv::Mat1f greatest() const {
    cv::Mat1f map = patch_map();
    if (const auto& places = made_.places) {
      map = cv::max(map, carried(places->differences.surface, Cue::surface));
      map = cv::max(map, carried(places->differences.moved, Cue::moved));
      map = cv::max(map, carried(cv::Mat1f(cv::abs(places->light)), Cue::light));
    }
    // The other cues have no map, and cover their place only where they decide.
    const double score = made_.anomaly() / limit_;
    if (score > cv::norm(map, cv::NORM_INF) * (1 + 1e-5)) {
      cv::Mat1b place = whole_part();
      if (const auto& worst = made_.comparison->worst_place; worst && score == of(Cue::detail)) {
        const cv::Rect2d box = transformed_box(part_from_grid_.inverse(), cv::Rect2d(worst->box));
        place = 0;
        cv::rectangle(place, box.tl(), box.br(), 255, cv::FILLED);
      }
      map.setTo(score, place);
    }
    return map;
  }

  std::vector<Finding> findings() const {
    std::vector<Finding> all;
    if (made_.mirrored)
      all.push_back(of_whole("is a mirror image of the good parts", kMirroredAnomaly / limit_, {}));
    if (of(Cue::proportions) > 1) all.push_back(proportions_finding());
    std::vector<Finding> local;
    if (made_.places && made_.comparison->reliable()) local = by_place();
    merge(local, regions_of(patch_map(), "a patch unlike any good part’s"));
    all.insert(all.end(), local.begin(), local.end());
    std::ranges::stable_sort(all, std::greater(), &Finding::strength);
    if (const double score = made_.anomaly() / limit_; score > 1 && all.empty()) {
      all.push_back(of_whole("differs more than good parts do", score, {}));
      all.back().kind = FindingKind::changed;
      all.back().part.reset();
    }
    return all;
  }

 private:
  double of(Cue cue) const { return made_.cues[cue].value_or(0) / limit_; }

  cv::Mat1f as_scores(const cv::Mat1f& values, Cue cue) const {
    const double tolerance = reference_.tolerances[cue].value();
    cv::Mat1f scores = values.clone();
    for (float& one : scores) one = static_cast<float>(anomaly_of(cue, one / tolerance) / limit_);
    return scores;
  }

  cv::Mat1b whole_part() const {
    const cv::Mat1b both(object_ & judged_);
    return cv::countNonZero(both) > 0 ? both : object_.clone();
  }

  // Interpolation lowers a peak, so the map is scaled to reach it again.
  cv::Mat1f with_peak(cv::Mat1f map, double peak) const {
    map.setTo(0, ~judged_);
    const double reached = cv::norm(map, cv::NORM_INF);
    return reached > 0 ? cv::Mat1f(map * (peak / reached)) : map;
  }

  cv::Mat1f carried(const cv::Mat1f& on_frame, Cue cue) const {
    const cv::Mat1f scores = as_scores(on_frame, cue);
    cv::Mat1f map;
    cv::remap(scores, map, in_frame_, {}, cv::INTER_LINEAR);
    return with_peak(map, cv::norm(scores, cv::NORM_INF));
  }

  cv::Mat1f patch_map() const {
    cv::Mat1f map(grid_, 0);
    if (!made_.patches) return map;
    const cv::Mat2f points =
        source_points({made_.crop.image_from_grid().inverse()}, part_from_grid_, grid_);
    cv::remap(made_.patches->map, map, points, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return with_peak(map, of(Cue::patches));
  }

  Finding finding_on(const cv::Mat1b& region, double strength) const {
    const Warp warp = template_from_part(*made_.comparison);
    Finding finding = finding_at(
        region, {{[&](Point p) { return warp(part_from_grid_(p)); }, part_from_grid_}, images_});
    finding.area = static_cast<double>(cv::countNonZero(region)) / cv::countNonZero(object_);
    finding.strength = strength;
    return finding;
  }

  std::vector<Finding> regions_of(const cv::Mat1f& map, const QString& noun) const {
    constexpr double kNear = 0.03;
    std::vector<Finding> found;
    const cv::Mat1b near = dilated_by_square(object_, kNear * kMapSide);
    for (const cv::Mat1b& region : components_of(map > 1, 1)) {
      Finding& finding =
          found.emplace_back(finding_on(region, cv::norm(map, cv::NORM_INF, region)));
      // Beside the object, a place is named within the picture.
      word_flaw(finding, noun, region_centroid(region),
                covered_share(near, region) > 0.5 ? object_ : cv::Mat1b(grid_, 255));
    }
    return found;
  }

  std::vector<Finding> by_place() const {
    if (const std::optional<Finding> tone = gross_tone()) return {*tone};
    std::vector<Finding> tones;
    for (const auto& [sign, word] : {std::pair(-1, "darker"), {1, "lighter"}}) {
      const cv::Mat1f gain(cv::max(sign * made_.places->light, 0));
      merge(tones, regions_of(carried(gain, Cue::light),
                              QString("an area %1 than in good parts").arg(word)));
    }
    // A wide one has flaws at its edges, where the light that was fitted to it ends.
    constexpr double kWide = 0.3;
    std::vector<Finding> found = tones;
    std::erase_if(found, [](const Finding& tone) { return tone.area < kWide; });
    merge(found, flaws());
    // What is too fine for the frame's grid shows only against the exemplar.
    if (const auto& worst = made_.comparison->worst_place; worst && of(Cue::detail) > 1) {
      Finding fine = *worst;
      fine.strength = of(Cue::detail);
      merge(found, {fine});
    }
    merge(found, tones);
    return found;
  }

  // Where much of a part has changed its tone, relighting follows that, and then what has stayed
  // the same stands out. So this is told from the pictures as they are.
  std::optional<Finding> gross_tone() const {
    constexpr double kFactor = 1.8;
    constexpr double kLeastLevels = 40;
    constexpr double kLeastChanged = 0.15;
    constexpr double kLeastKept = 0.08;
    const double strength = std::max(of(Cue::surface), of(Cue::light));
    if (strength <= 1) return {};
    const DifferenceMap& differences = made_.places->differences;
    const cv::Mat1b object(differences.objects.source & differences.seen);
    const cv::Mat1f was = greatest_channel(differences.unlit_source);
    const cv::Mat1f now = greatest_channel(differences.pictures.target);
    const cv::Mat1b kept((cv::abs(now - was) < 0.15 * was) & (was > kLeastLevels));
    if (covered_share(kept, object) < kLeastKept) return {};
    for (const auto& [more, less, word] : {std::tuple(was, now, "darker"), {now, was, "lighter"}}) {
      const cv::Mat1b changed((more > kFactor * less) & (more - less > kLeastLevels) & object);
      // What has moved leaves about as much lighter as darker.
      const cv::Mat1b opposite((less > kFactor * more) & (less - more > kLeastLevels));
      if (covered_share(changed, object) < kLeastChanged + covered_share(opposite, object) / 2)
        continue;
      cv::Mat1b in_part;
      cv::remap(changed, in_part, in_frame_, {}, cv::INTER_NEAREST);
      if (cv::countNonZero(in_part) == 0) continue;
      Finding finding = finding_on(in_part, strength);
      word_flaw(finding, QString("a large area %1 than in good parts").arg(word),
                region_centroid(in_part), object_);
      return finding;
    }
    return {};
  }

  std::vector<Finding> flaws() const {
    DifferenceMap differences = made_.places->differences;
    differences.surface = as_scores(differences.surface, Cue::surface);
    differences.moved = as_scores(differences.moved, Cue::moved);
    const Affine& template_from_grid = reference_.frame.template_from_grid;
    const auto in_part = [&](Point p) {
      return made_.view.part_from_template(template_from_grid(p));
    };
    return flaws_in(differences, {{template_from_grid, in_part}, images_}, kMostFindings);
  }

  // The better words come first, and take the strength of a later finding at their place.
  static void merge(std::vector<Finding>& findings, const std::vector<Finding>& more) {
    const auto before = std::ssize(findings);
    for (const Finding& one : more) {
      const auto end = findings.begin() + before;
      const auto same = std::find_if(findings.begin(), end, [&](const Finding& known) {
        return 2 * (known.box & one.box).area() > std::min(known.box.area(), one.box.area());
      });
      if (same == end) {
        findings.push_back(one);
      } else {
        same->strength = std::max(same->strength, one.strength);
      }
    }
  }

  Finding of_whole(const QString& predicate, double strength, const PartChange& change) const {
    Finding finding = finding_on(whole_part(), strength);
    finding.kind = FindingKind::shape;
    finding.part = change;
    set_statement(finding, "it", predicate);
    return finding;
  }

  Finding proportions_finding() const {
    constexpr double kSlant = 0.5;
    const cv::Vec2d& stretch = made_.places->stretch;
    const double angle = std::atan2(stretch[1], stretch[0]) / 2;
    const Point axis =
        made_.view.part_from_template.affine.linear * Point(std::cos(angle), std::sin(angle));
    const QString how = std::abs(axis.y) < kSlant * std::abs(axis.x)   ? "wider for its height"
                        : std::abs(axis.x) < kSlant * std::abs(axis.y) ? "taller for its width"
                                                                       : "longer along a diagonal";
    const double factor = std::exp(cv::norm(stretch));
    return of_whole(QString("is %1% %2 than good parts").arg(qRound(100 * (factor - 1))).arg(how),
                    of(Cue::proportions),
                    {.length = std::sqrt(factor), .width = 1 / std::sqrt(factor)});
  }

  const Examination& made_;
  const Reference& reference_;
  double limit_;
  BySide<cv::Size> images_;
  cv::Size grid_;
  Affine part_from_grid_;
  cv::Mat1b judged_;
  cv::Mat2f in_frame_;  // The point of the frame's grid that each pixel shows.
  cv::Mat1b object_;
};

}  // namespace

size_t nearest_good_part(const Examination& made, const Reference& reference) {
  const bool by_places =
      made.places && (!made.patches || (made.comparison->reliable() && reference.aligns()));
  return by_places ? reference.place_parts.at(made.places->nearest) : made.patches.value().nearest;
}

PartPictures pictures_of(const Examination& made, const Reference& reference, double limit) {
  const CueMaps maps(made, reference, limit);
  return {made.comparison->inputs.target.image.rgb,
          reference.good.at(nearest_good_part(made, reference)).photo, maps.greatest(),
          maps.judged()};
}

std::vector<Finding> findings_of(const Examination& made, const Reference& reference,
                                 double limit) {
  return made.anomaly() > limit ? CueMaps(made, reference, limit).findings()
                                : std::vector<Finding>();
}

}  // namespace ads
