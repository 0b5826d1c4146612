#pragma once

#include "core/formats/pair_list.h"
#include "core/pipeline/pipeline.h"
#include "core/run/scores.h"

namespace ads {

// Ways to compare a pair once more that should change nothing, or only invert the result.
enum class Retrial { saved_again, moved, swapped };

struct RetrialResult {
  Retrial retrial;
  bool reliable = false;
  MeasuresByConvention measures = {};
};

// The `inputs` of a result whose files changed while it was made.
constexpr auto kInputsChanged = "changed";

// What is kept of one row's comparison: numbers, and no pictures.
struct PairResult {
  bool ok = false;
  QString message = {};  // The error, or else the warnings.
  bool reliable = false;
  bool corrected = false;
  double confidence = 0;
  QString engine = {};
  MaskOrigin mask_origin = MaskOrigin::automatic;
  MaskOrigin target_mask_origin = MaskOrigin::automatic;
  QString selector = {};
  PoseModel pose = PoseModel::affine;
  QString finding = {};  // The words of the strongest.
  MeasuresByConvention measures = {};
  std::optional<KeypointErrors> keypoints = {};
  std::optional<ByStage<double>> mask_iou = {};
  std::optional<KeypointShape> true_shape = {};
  std::vector<RetrialResult> retrials = {};
  Quality quality = Quality::fast;
  QString inputs = {};  // The checksum_of_files() of what it was made from; empty where unknown.
  bool from_table = false;
  QStringList table_scores = {};         // A table's scores against a truth that it does not hold.
  std::optional<bool> same_object = {};  // None where a table or a review does not say.
  QString summary = {};
  Assumptions assumptions = {};
  QString made_by = {};            // The maker_key(); empty where unknown.
  QStringList file_warnings = {};  // Those of `message` that are on how its files were read.

  // What a comparison and the row's ground truth decide.
  auto fields() {
    return std::tie(ok, message, reliable, corrected, confidence, engine, mask_origin,
                    target_mask_origin, selector, pose, finding, measures, keypoints, mask_iou,
                    true_shape, quality, same_object, summary, assumptions);
  }
};

// A list's results by row. Rows that are not computed yet are empty, and no score counts them.
using PairResults = std::vector<std::optional<PairResult>>;

// In the order of kMeasures. NaN stands for one that a table lacks, and so does the end of
// `values`.
Measures measures_from(std::vector<double> values, bool mirrored);
// None also for a failed row, and for such a gap.
std::optional<double> value_of(const PairResult& result, Convention convention, Measure measure);

// As a table has it: "true", "false" or nothing.
QString same_object_text(const PairResult& result);

std::optional<MaskOrigin> mask_origin_named(const QString& name);

// What a row asks to have compared; none of its ground truth. Its own quality and the list's white
// outrank the method's.
PairSpec pair_of(const PairList& list, size_t row, Method method = {});
// The files that a row's numbers and its mark are tied to. A part is not tied to whichever good one
// is its source.
QStringList row_files(const PairList& list, const BySide<ImageSpec>& images);
// All that a row's scores rest on besides its comparison.
QByteArray truth_bytes(const PairRow& row);

// Scores `comparison` against the row's ground truth, if it has any.
PairResult result_of(const Comparison& comparison, const PairList& list, size_t row);

inline PairResult failed_result(const QString& message) {
  return {.message = message};
}

}  // namespace ads
