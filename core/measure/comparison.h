#pragma once

#include "core/align/alignment.h"
#include "core/geometry/homography.h"
#include "core/measure/findings/finding.h"
#include "core/measure/measures.h"
#include "core/measure/viewpoint/seen_from.h"

namespace ads {

// The source as each step leaves it: stretched onto the target, in its pose, and in its shape.
enum class Stage { unaligned, aligned, deformed };
inline constexpr std::array kStages{Stage::unaligned, Stage::aligned, Stage::deformed};

template <typename Value>
struct ByStage {
  std::array<Value, kStages.size()> values{};

  Value& operator[](Stage stage) { return values.at(static_cast<size_t>(stage)); }
  const Value& operator[](Stage stage) const { return values.at(static_cast<size_t>(stage)); }
};

constexpr int kMaxGridSide = 1024;

// Pictures on the measuring grid: the target's pixels, reduced to kMaxGridSide at most.
struct Pictures {
  Affine target_from_grid;
  cv::Mat3b target;
  ByStage<Image> source;    // Alpha is 0 beyond the source's edge.
  cv::Mat1b warped_mask;    // 0 or 255.
  cv::Mat1f error;          // Of the deformed source, everywhere; `a` is its mean on warped_mask.
  cv::Mat3b relit;          // The deformed source in the target's light.
  cv::Mat1f surface_error;  // Of that; `a_surface` is its mean on warped_mask.
};

// An immutable result, which the window, the command line and the exporters all read.
struct Comparison {
  Inputs inputs;
  Alignment alignment;
  Warp source_from_target;  // The alignment's map, with pose in its affine and shape in its spline.
  PoseModel pose_model = PoseModel::affine;
  // The pose alone, under PoseModel::perspective. The warp's affine is then its tangent at the
  // object's centroid.
  std::optional<Homography> homography;
  Warp posed;  // What Align does: the affine, or a spline that follows the homography.
  Pictures pictures;
  MeasuresByConvention measures;
  // The mean squared error on the warped mask at each stage; the last is `a`.
  std::optional<ByStage<double>> error_left;
  std::vector<Finding> findings;       // The strongest first; none unless it is reliable.
  std::optional<Finding> worst_place;  // That of `worst`, from 1, even if it is no finding.
  bool same_object = false;
  bool one_surface = false;           // Whether matched grain or print bears that out.
  std::optional<SeenFrom> seen_from;  // Where the matches suit one rigid thing from two places.
  double coverage = 0;
  double confidence = 0;
  std::set<Doubt> doubts;  // The alignment's, and those that measuring raised.
  double seconds = 0;      // Spent measuring.

  bool reliable() const;
  QStringList warnings() const;  // Each doubt as a sentence, and then those on the files.
  Warp warp_at(Stage stage) const;
};

// The quick half of a comparison: warps, subtracts and measures.
Comparison explain(const Inputs& inputs, const Alignment& alignment,
                   PoseModel pose_model = PoseModel::affine, int most_findings = kListedFindings);

// Per pixel, in sRGB values within [0, 1], averaged over the channels.
cv::Mat1f squared_error(const cv::Mat3b& a, const cv::Mat3b& b);

}  // namespace ads
