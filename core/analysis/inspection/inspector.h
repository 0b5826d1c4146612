#pragma once

#include "core/analysis/inspection/reference.h"
#include "core/pipeline/pair_spec.h"
#include "core/store/kept_work.h"

namespace ads {

constexpr size_t kMostGoodParts = 200;

enum class Verdict { pass, fail, unsure };

QString verdict_name(Verdict verdict);

// The numbers and words of one part's inspection.
struct Judgement {
  QString image;
  Verdict verdict = Verdict::unsure;
  QString reason = {};
  std::optional<double> score = {};    // 1 is the limit. None for a file that cannot be read.
  std::vector<Finding> findings = {};  // In the part's pixels, with strengths on the score's scale.
  MeasuresByConvention measures = {};  // Against the template.
  double confidence = 0;
  MaskOrigin mask_origin = MaskOrigin::automatic;
};

// Unreadable files, then those that could not be aligned, then by score.
bool is_worse(const Judgement& a, const Judgement& b);

struct Inspected {
  Judgement judgement;
  // With the template as the source, and the judgement's findings. Null without a score.
  std::shared_ptr<const Comparison> comparison;
};

struct InspectionSpec {
  QString good_folder;
  double false_alarms = 0.05;
  Method method = {};
  QString cache = KeptWork::cache_folder("references");
};

// Judges parts against a folder of good ones. Any number of threads may use it.
class Inspector {
 public:
  // Learns from the good parts, unless that is kept from an earlier time. The engine must outlive
  // it. Throws Cancelled, or an Error if the folder has no usable image.
  Inspector(Engine& engine, const InspectionSpec& spec, const Progress& progress = {});

  Inspected inspect(const QString& path, const std::stop_token& stop = {}) const;

  const QStringList& good_files() const { return good_files_; }
  size_t good_count() const { return reference_.pictures.size(); }  // Of those that could be used.
  bool was_kept() const { return was_kept_; }
  // On good parts that were left out, and on too few for the rate asked for.
  const QStringList& warnings() const { return warnings_; }

 private:
  struct Learnt;
  Learnt learn(const Progress& progress);
  MaskOrigin mask_origin() const;
  Comparison against_template(const QString& path, const std::stop_token& stop) const;

  Engine& engine_;
  Method method_;
  QStringList good_files_;
  Input template_;
  Mask mask_;
  PartFrame frame_;
  Reference reference_;
  ScoreLimit limit_;
  bool was_kept_ = false;
  QStringList warnings_;
};

}  // namespace ads
