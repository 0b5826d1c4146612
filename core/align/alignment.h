#pragma once

#include "core/align/engine.h"
#include "core/align/inputs.h"

namespace ads {

enum class MaskOrigin { file, alpha, automatic, whole_image, painted, box, point };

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
  Mask target_mask;  // May be empty.
  double confidence = 0;
  std::set<Doubt> doubts;
  bool corrected = false;  // By hand.
  double seconds = 0;
  Quality quality = Quality::fast;
  MaskOrigin target_mask_origin = MaskOrigin::automatic;
  QString selector = {};  // See Selection::method; empty without a prompt.
  BySide<std::vector<Mask>> alternatives = {};
  std::optional<double> likeness = {};  // See Evidence. None from an engine without a network.
  Assumptions assumptions = {};

  Mask& mask(Side side) { return side == Side::source ? source_mask : target_mask; }
  const Mask& mask(Side side) const { return side == Side::source ? source_mask : target_mask; }
  MaskOrigin& origin(Side side) { return side == Side::source ? mask_origin : target_mask_origin; }
  MaskOrigin origin(Side side) const {
    return side == Side::source ? mask_origin : target_mask_origin;
  }
};

// Runs the engine. Each mask is the file's, else the prompt's, else alpha, else the engine's own.
// Without any, the source's is the whole image. Throws Cancelled, or an Error for a prompt outside
// its image.
Alignment align(Engine& engine, const Inputs& inputs, const Control& control = {},
                const Prompts& prompts = {}, Quality quality = Quality::fast,
                const Assumptions& assumptions = {});

// Runs it again, on the masks of `edited` that it did not find by itself.
Alignment realign(Engine& engine, const Inputs& inputs, const Alignment& edited,
                  const Prompts& prompts, const Control& control);

}  // namespace ads
