#pragma once

#include <memory>
#include <vector>

#include <QStringList>

#include "core/base/protected_files.h"
#include "core/pipeline/loading.h"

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

  // Ground truth, for scoring: it reaches an engine only where an evaluation asks for that. It is
  // in the pixels of the images as compared, and a missing point is NaN.
  std::vector<Point> source_points = {};
  std::vector<Point> target_points = {};
  std::vector<double> true_differences = {};  // Empty, or as kTrueMeasures with NaN for a gap.
  std::optional<cv::Rect2d> true_source_box = {};
  std::optional<cv::Rect2d> true_target_box = {};
  std::optional<bool> same_side = {};  // Whether both objects are seen from one side.

  QString target_mask = {};
  Prompts prompts = {};

  QStringList other_cells = {};  // Under PairList::other_headings.

  // From a review. The corrections take the place of `prompts`.
  std::shared_ptr<const Corrections> corrections = {};
  std::optional<Quality> quality = {};
};

// The L of PCK: the longer side of the box around the source's keypoints, of the source image, or
// of the source object's true box.
enum class PckLength { box, image, object };

// What a list's points are.
enum class Truth { none, keypoints, outlines };

// The pairs of a run, from any source: a file, two folders, a query or a template.
struct PairList {
  enum class Kind { pairs, search, parts, specimens };

  QString origin;      // The file or folder that was opened.
  QString title = {};  // Which pairs these are, where they were chosen from a set; else empty.
  QString root;
  bool root_is_first_component = false;  // As when `root` is PF-dataset/ itself.
  Truth truth = Truth::none;
  bool has_true_differences = false;
  bool has_landmarks = false;             // Keypoints that are exact to a pixel or two.
  PckLength pck_length = PckLength::box;  // As its published scores take it.
  QStringList other_headings = {};        // Of the columns that pass to the results as text.
  std::optional<int> mask_label = {};     // The one label of every mask that is the object.
  std::vector<PairRow> rows;
  BySide<QString> folders = {};  // Where two were paired; each path then starts with its own.
  QStringList warnings = {};     // On what was left out.
  Kind kind = Kind::pairs;
  // Where all rows have one source, it is read once. The rows then only name it.
  std::optional<LoadedImage> common_source = {};
  White white = {};  // Where all images are held against each other.

  // Whether each row's source is made from other images: good parts, or a collection.
  bool is_analysed() const { return kind == Kind::parts || kind == Kind::specimens; }
  // The α at which one figure for PCK tells most.
  double quoted_alpha() const { return has_landmarks ? 0.02 : 0.1; }

  std::vector<size_t> all_rows() const;
  // Where a row's path is on disk. An empty path stays empty.
  QString locate(const QString& path) const;

  // Looks for the images under `folder`, in either layout. False if a sample of rows finds none.
  bool set_root(const QString& folder);
  bool images_found() const;
  bool has_masks() const;

  // The list, its images and its masks.
  ProtectedFiles files() const;
};

// Opens a list, a TPS file or a published set's folder, in any form of docs/formats.md. Paths are
// relative to `root`, or without one to the list's folder. `split` chooses among a set's lists.
// Throws an Error that names the line and the cause.
PairList open_pair_list(const QString& path, const QString& root = {}, const QString& split = {});

}  // namespace ads
