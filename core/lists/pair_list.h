#pragma once

#include <vector>

#include <QString>

#include "core/measure/measures.h"

namespace ads {

constexpr size_t kMaxListRows = 1'000'000;

// The measures whose true value a list can give, as true_d and so on; the paper's Table 1 order.
inline constexpr std::array kTrueMeasures{Measure::d,  Measure::sx, Measure::sy, Measure::theta,
                                          Measure::tx, Measure::ty, Measure::a};

// A row of a list. Paths are as the list writes them, with forward slashes.
struct PairRow {
  QString source;
  QString target;
  QString source_mask = {};
  QString category = {};
  bool flip = false;  // Both images are mirrored before they are compared.

  // Ground truth, for scoring only: it never reaches an engine. The points are in the pixels of
  // the images as compared, and a missing one is NaN.
  std::vector<Point> source_points = {};
  std::vector<Point> target_points = {};
  std::vector<double> true_differences = {};  // Empty, or as kTrueMeasures with NaN for a gap.
};

// What a list's points are.
enum class Truth { none, keypoints, outlines };

struct PairList {
  QString origin;  // The file or folder that was opened.
  QString root;
  bool root_is_first_component = false;  // As when `root` is PF-dataset/ itself.
  Truth truth = Truth::none;
  bool has_true_differences = false;
  std::vector<PairRow> rows;

  // Where a row's path is on disk. An empty path stays empty.
  QString locate(const QString& path) const;

  // Looks for the images under `folder`, in either layout. False if a sample of rows finds none.
  bool set_root(const QString& folder);
  bool images_found() const;
};

// Opens a list in any form of docs/formats.md, or a PF-WILLOW folder. Paths are relative to `root`,
// or without one to the list's folder. Throws an Error that names the line and the cause.
PairList open_pair_list(const QString& path, const QString& root = {});

}  // namespace ads
