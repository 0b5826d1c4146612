#pragma once

#include "core/align/engine.h"
#include "core/align/inputs.h"

namespace ads {

enum class MaskOrigin { file, alpha, automatic, whole_image, painted };

// As files and JSON spell them.
QString origin_name(MaskOrigin origin);
QString origin_name(WarpOrigin origin);
QString quality_name(Quality quality);
std::optional<Quality> quality_named(const QString& name);

// The slow half of a comparison. With the inputs, it decides every measure and picture.
struct Alignment {
  EngineInfo engine;
  Warp source_from_target;
  WarpOrigin warp_origin = WarpOrigin::fitted;
  Mask source_mask;  // Never empty.
  MaskOrigin mask_origin = MaskOrigin::automatic;
  Mask target_mask;  // Automatic, for display; may be empty.
  double confidence = 0;
  std::set<Doubt> doubts;
  bool corrected = false;  // By hand.
  double seconds = 0;
  Quality quality = Quality::fast;
};

// Runs the engine, and chooses the source mask: the file's, else alpha, else the engine's, else
// the whole image. A box picks one object among several. Throws Cancelled.
Alignment align(Engine& engine, const Inputs& inputs, const Control& control = {},
                const std::optional<cv::Rect2d>& source_box = {},
                const std::optional<cv::Rect2d>& target_box = {}, Quality quality = Quality::fast);

}  // namespace ads
