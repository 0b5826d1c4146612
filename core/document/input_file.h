#pragma once

#include <QImage>

#include "core/align/inputs.h"

namespace ads {

enum class Side { source, target };
inline constexpr std::array kSides{Side::source, Side::target};

template <typename Value>
struct BySide {
  Value source = {};
  Value target = {};

  Value& operator[](Side side) { return side == Side::source ? source : target; }
  const Value& operator[](Side side) const { return side == Side::source ? source : target; }
  bool operator==(const BySide&) const = default;
};

inline QString side_name(Side side) {
  return side == Side::source ? "source" : "target";
}

// Where one image of a pair comes from.
struct InputFile {
  QString path = {};       // Or, with a `picture`, only its name.
  QImage picture = {};     // For an image that has no file, such as a pasted one.
  bool mirrored = false;   // As a list may ask.
  QString mask_path = {};  // Counts only while the image is the source.
  Mask saved_mask = {};    // As last read; stands in for that file once it is gone.

  bool empty() const { return path.isEmpty(); }
  bool on_disk() const { return !empty() && picture.isNull(); }
  bool operator==(const InputFile& other) const;
};

struct LoadedInput {
  InputFile file;
  Image image;
  std::optional<Mask> mask;
  QString sha256;  // Of the file's bytes, or of the picture's pixels.
};

using LoadedPair = BySide<LoadedInput>;

// An empty `file` gives an empty image. Throws an Error that names the file and the cause.
LoadedInput load_input(const InputFile& file);

Inputs inputs_of(const LoadedPair& pair);

}  // namespace ads
