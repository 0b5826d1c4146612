#include "core/measure/findings/pair_difference.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/regions.h"

namespace ads {
namespace {

// What is surely object, in one image at least.
cv::Mat1b sure_object(const BySide<cv::Mat1b>& objects, double size,
                      const DifferenceOptions& options) {
  const double rim = std::max(3.0, options.rim * size);
  cv::Mat1b sure = depth_within(objects.source & objects.target) > rim;
  for (const Side side : kSides) {
    if (cv::countNonZero(objects[side] & ~objects[other(side)]) == 0) continue;
    sure |= (depth_within(objects[side]) > rim) &
            (depth_within(~objects[other(side)]) > options.lone_depth * size);
  }
  return sure;
}

// The source, each pixel in the light that suits it: the object's, or that of its surroundings.
cv::Mat3b in_either_light(const BySide<cv::Mat3b>& unlit, const DifferenceMap& differences,
                          const cv::Mat1b& seen, double size) {
  const cv::Mat1b around(seen & ~differences.objects.source);
  cv::Mat3b lit = relit(
      unlit.source, unlit.target,
      fit_light(unlit.source, unlit.target, around, size, {.cells_across = 32, .median_reach = 4}));
  const auto miss = [&](const cv::Mat3b& picture) {
    cv::Mat apart;
    cv::absdiff(picture, unlit.target, apart);
    cv::cvtColor(apart, apart, cv::COLOR_RGB2GRAY);
    return apart;
  };
  differences.pictures.source.copyTo(lit, miss(differences.pictures.source) < miss(lit));
  return lit;
}

// The strength of `part` of the difference map, seen `zoom` times as finely. It goes tile by tile,
// so that a large photograph takes a few bytes a pixel.
cv::Mat1f finer_strength(const JoinedPair& pair, const Light& light,
                         const DifferenceMap& differences, const cv::Mat1b& where, double zoom,
                         const Tolerance& tolerance) {
  constexpr int kTile = 512;
  const cv::Rect part = cv::boundingRect(where);
  const cv::Size size(cvRound(part.width * zoom), cvRound(part.height * zoom));
  const Affine target_from_fine =
      differences.target_from_grid * translation(part.tl()) * resizing(part.size(), size);
  cv::Mat1b fine_where;
  cv::resize(where(part), fine_where, size, 0, 0, cv::INTER_NEAREST);
  PixelDifference all{cv::Mat1b(size, 0), cv::Mat1b(size, 0), cv::Mat1b(size, 0)};
  const cv::Size tiles((size.width + kTile - 1) / kTile, (size.height + kTile - 1) / kTile);
  in_parallel(tiles.area(), [&](int i) {
    const cv::Rect tile = cv::Rect(i % tiles.width * kTile, i / tiles.width * kTile, kTile, kTile) &
                          cv::Rect({}, size);
    if (cv::countNonZero(fine_where(tile)) == 0) return;
    const cv::Point rim(kDifferenceReach, kDifferenceReach);
    const Affine target_from_tile = target_from_fine * translation(tile.tl() - rim);
    const auto [source, target] =
        joined_view(pair, target_from_tile, tile.size() + cv::Size(2 * rim)).pictures;
    const PixelDifference own =
        pixel_difference(relit(source, target, light.on(target_from_tile)), target);
    for (const auto member :
         {&PixelDifference::plain, &PixelDifference::excess, &PixelDifference::contrast}) {
      (own.*member)({rim, tile.size()}).copyTo((all.*member)(tile));
    }
  });
  cv::Mat1f strength(where.size(), 0);
  shrunk_by_maximum(strength_of(all, fine_where, tolerance), part.size())
      .copyTo(strength(part), where(part));
  return strength;
}

// How far each pixel `where` lies from a smooth bend that suits most of them, such as perspective.
cv::Mat2f local_shifts(const cv::Mat2f& shifts, const cv::Mat1b& where) {
  using Terms = cv::Vec<double, 6>;
  const double unit = std::max(where.cols, where.rows);
  const auto terms_at = [&](int x, int y) {
    const double u = x / unit - 0.5;
    const double v = y / unit - 0.5;
    return Terms(1, u, v, u * u, u * v, v * v);
  };
  const int step = std::max(1, cvRound(std::sqrt(cv::countNonZero(where)) / 30));
  cv::Matx<double, 2, 6> bend;
  for (int round = 0; round < 6; ++round) {
    cv::Matx66d normal = 1e-9 * cv::Matx66d::eye();
    cv::Matx<double, 6, 2> pull;
    for (int y = 0; y < where.rows; y += step) {
      for (int x = 0; x < where.cols; x += step) {
        if (where(y, x) == 0) continue;
        const Terms terms = terms_at(x, y);
        const cv::Vec2d shift = shifts(y, x);
        // Reweighted towards the least sum of distances, which one moved part hardly pulls.
        const double weight = round == 0 ? 1 : 1 / (cv::norm(shift - bend * terms) + 0.1);
        normal += weight * terms * terms.t();
        pull += weight * terms * shift.t();
      }
    }
    bend = normal.solve(pull, cv::DECOMP_SVD).t();
  }
  cv::Mat2f local(shifts.size());
  for (int y = 0; y < local.rows; ++y) {
    for (int x = 0; x < local.cols; ++x)
      local(y, x) = shifts(y, x) - cv::Vec2f(bend * terms_at(x, y));
  }
  return local;
}

// Where the warp has followed a part, the pictures agree, and only the warp can tell.
cv::Mat1f move_strength(const JoinedPair& pair, const DifferenceMap& differences,
                        const cv::Mat2f& in_source, const cv::Mat1b& where,
                        const DifferenceOptions& options) {
  const cv::Mat2f own = source_points({}, {}, where.size());
  const Affine grid_from_source =
      (pair.source_from_target.affine * differences.target_from_grid).inverse();
  const cv::Mat2f shifts =
      local_shifts(cv::Mat2f(transformed_points(grid_from_source, in_source) - own), where);
  std::array<cv::Mat, 2> axes;
  cv::split(shifts, axes.data());
  cv::Mat1f length;
  cv::magnitude(axes[0], axes[1], length);
  const double size = pair.size / differences.target_from_grid.mean_scale();
  const double allowed =
      std::max(0.9, options.least_move * size) + options.move_factor * quantile(length, where, 0.5);

  cv::Mat3b unmoved;
  cv::remap(differences.pictures.source, unmoved, cv::Mat2f(own - shifts), {}, cv::INTER_LINEAR,
            cv::BORDER_REPLICATE);
  cv::Mat1f visible = pixel_difference(unmoved, differences.pictures.source).plain;
  cv::dilate(visible, visible, cv::Mat());
  cv::Mat1f strength(cv::Mat1f(length / allowed).mul(cv::min(visible / options.visible_move, 1.0)));
  return cv::Mat1f(strength.setTo(0, ~where));
}

}  // namespace

SurfaceStrength surface_strength(BySide<cv::Mat3b> pictures, const cv::Mat1b& where,
                                 const cv::Mat1b& counted, const DifferenceOptions& options) {
  // What does not count must not spread into what does.
  pictures.source = pictures.source.clone();
  pictures.target.copyTo(pictures.source, ~counted);
  SurfaceStrength result{cv::Mat3f(where.size(), cv::Vec3f())};
  for (int level = 0; level < 3 && std::min(pictures.source.cols, pictures.source.rows) > 4;
       ++level) {
    cv::Mat1b own;
    cv::resize(where, own, pictures.source.size(), 0, 0, cv::INTER_NEAREST);
    const PixelDifference difference = pixel_difference(pictures.source, pictures.target);
    if (level == 0) result.usual_difference = quantile(cv::Mat1f(difference.plain), where, 0.5);
    cv::Mat1f strength = strength_of(difference, own, level == 2 ? options.coarse : options.fine);
    cv::resize(strength, strength, where.size(), 0, 0, cv::INTER_LINEAR);
    cv::insertChannel(strength, result.by_scale, level);
    for (const Side side : kSides) {
      cv::Mat3b half;
      cv::resize(pictures[side], half, pictures[side].size() / 2, 0, 0, cv::INTER_AREA);
      pictures[side] = half;
    }
  }
  return result;
}

std::optional<DifferenceMap> map_differences(const JoinedPair& pair, const Light& light,
                                             const DifferenceOptions& options) {
  const std::optional<JoinedView> found = view_of_object(pair, options.size, options.margin);
  if (!found) return std::nullopt;
  const JoinedView& view = *found;
  const auto& [source, target] = view.pictures;
  DifferenceMap differences{
      .target_from_grid = view.target_from_grid,
      .pictures = {relit(source, target, light.on(view.target_from_grid)), target},
      .objects = view.objects,
      .unlit_source = source,
      .seen = view.seen};
  const cv::Mat1b& seen = view.seen;
  const double size = view.size;
  const cv::Mat1b sure(sure_object(differences.objects, size, options) & seen);
  // The object's light is known only on the source's mask.
  const cv::Mat1b beyond_source(sure & ~differences.objects.source);
  cv::Mat3b either_light;
  if (cv::countNonZero(beyond_source) > 0) {
    either_light = in_either_light(view.pictures, differences, seen, size);
    either_light.copyTo(differences.pictures.source, beyond_source);
  }
  const SurfaceStrength on_object = surface_strength(differences.pictures, sure, sure, options);
  differences.surface = greatest_channel(on_object.by_scale);
  const bool alike = on_object.usual_difference < options.like_surface;
  if (alike) {
    if (either_light.empty())
      either_light = in_either_light(view.pictures, differences, seen, size);
    cv::Mat1f anywhere =
        greatest_channel(surface_strength({either_light, target}, seen, seen, options).by_scale);
    anywhere /= 1 + options.surroundings_factor *
                        quantile(anywhere, cv::Mat1b(seen & ~sure), options.surroundings_share);
    differences.surface = cv::max(differences.surface, anywhere);
  }
  if (alike && cv::countNonZero(sure) > 0) {
    const double own = std::min(pair.size / size / finest_pixel(pair),
                                std::sqrt(options.most_pixels / cv::boundingRect(sure).area()));
    for (int level = 0; own / (1 << level) > 1.3; ++level) {
      differences.surface =
          cv::max(differences.surface,
                  finer_strength(pair, light, differences, sure, own / (1 << level), options.fine));
    }
  }
  differences.moved = move_strength(pair, differences, view.in_source,
                                    cv::Mat1b(differences.objects.source & seen), options);
  return differences;
}

}  // namespace ads
