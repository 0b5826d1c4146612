#pragma once

#include <memory>

#include <QImage>

#include "core/correct/corrections.h"
#include "core/image/white.h"
#include "core/measure/findings/finding.h"
#include "core/measure/measures.h"

namespace ads {

struct RawImage;

// Where a mask comes from: `saved`, else `pixels`, else the file.
struct MaskSpec {
  QString path = {};  // Or, with `pixels`, only its name.
  std::shared_ptr<const RawImage> pixels = {};
  Mask saved = {};                // As a comparison file keeps it, so already mirrored.
  std::optional<int> label = {};  // Of the file, as parse_label() gives it.
  // ADS found the saved one, as a template's. The result says so, and a prompt outranks it.
  bool automatic = false;

  bool empty() const { return path.isEmpty() && !pixels && saved.empty(); }
  bool names_file() const { return !path.isEmpty() && !pixels; }
  // Goes back from the saved mask to its file, if that is still there.
  void prefer_file();
  bool operator==(const MaskSpec& other) const;
};

// Where one image of a pair comes from.
struct ImageSpec {
  QString path = {};      // Or, with a `picture`, only its name.
  QImage picture = {};    // For an image that has no file, such as a pasted one.
  bool mirrored = false;  // With its mask, as a list may ask.
  MaskSpec mask = {};
  QStringList warnings = {};  // On how the picture was made.

  bool empty() const { return path.isEmpty() && picture.isNull(); }
  bool on_disk() const { return !empty() && picture.isNull(); }
  // In a form that PNG keeps exactly, so that a saved comparison reopens with the same pixels.
  QImage plain_picture() const;
  // Whatever their masks.
  bool same_image(const ImageSpec& other) const;
  bool operator==(const ImageSpec& other) const { return same_image(other) && mask == other.mask; }
};

// The paths of the source, the target and their masks; empty for each that is no file.
QStringList files_of(const BySide<ImageSpec>& images);

// How a pair is read and aligned, and its warp read.
struct Method {
  QString engine = engine_names().front();
  Quality quality = Quality::fast;  // As asked for.
  PoseModel pose = PoseModel::affine;
  White white = {};                // Where there is none, the pair's own images decide it.
  int findings = kListedFindings;  // The most that are listed.
  Assumptions assumptions = {};

  bool offers_best() const { return engine == "dino"; }
  Quality quality_given() const { return offers_best() ? quality : Quality::fast; }
  bool aligns_as(const Method& other) const {
    return engine == other.engine && quality == other.quality && assumptions == other.assumptions;
  }
  bool operator==(const Method&) const = default;
};

// A result from a comparison file, with what it was made from. It takes the place of the engine for
// as long as that holds.
struct SavedResult {
  BySide<QString> sha256;
  Method method;
  Corrections corrections;
  Alignment found;     // By the engine, given the prompts.
  Alignment shown;     // With the other corrections too.
  QString identity{};  // The SHA-256 of its file.
  // With the strokes and before the landmarks, where the warp was fitted to the strokes.
  std::optional<Alignment> realigned{};
};

// All that has been chosen for a pair. With its files' contents, it decides the result.
struct PairSpec {
  BySide<ImageSpec> images = {};
  Corrections corrections = {};
  Method method = {};
  std::shared_ptr<const SavedResult> saved = {};
};

}  // namespace ads
