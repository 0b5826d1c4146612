#pragma once

#include "core/analysis/inspection/reference.h"
#include "core/run/runner.h"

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
  double anomaly = 0;  // The score, before it is divided by the limit.

  auto fields() {
    return std::tie(image, verdict, reason, score, findings, measures, confidence, mask_origin,
                    anomaly);
  }
};

// Unreadable files, then those that could not be aligned, then by score.
bool is_worse(const Judgement& a, const Judgement& b);

struct InspectionSpec {
  QString good_folder;
  double false_alarms = 0.05;
  Method method = {};
};

// Judges parts against a folder of good ones. Any number of threads may use it.
class Inspector {
 public:
  // Learns from the good parts. Throws Cancelled, or an Error if the folder has no usable image.
  Inspector(const Runner& runner, InspectionSpec spec);

  // Sets the limit anew. Nothing has to be learnt or aligned again.
  void set_false_alarms(double rate);

  // Each part as the target, with the most typical good one as the source.
  PairList list_of(const QStringList& parts) const;
  // `use` is given that pair's comparison, with the judgement's findings, if there is one.
  Judgement judge(const Runner& runner, const QString& path, const Runner::Use& use = {}) const;
  // All that a judgement rests on, but for its part.
  QString key() const { return reference_key_ + QString::number(limit_.most, 'g', 17); }

  const InspectionSpec& spec() const { return spec_; }
  size_t good_count() const { return reference_.pictures.size(); }  // Of those that could be used.
  // On good parts that were left out, and last on too few for the rate asked for.
  QStringList warnings() const;

 private:
  struct Learnt;
  Learnt learn(const Runner& runner, const QStringList& good_files);
  PairSpec pair_with(const QString& path) const;
  Judgement verdict_on(Comparison& comparison, const QStringList& file_warnings) const;

  InspectionSpec spec_;  // With the white that the good parts share.
  LoadedImage template_;
  PartFrame frame_;
  Reference reference_;
  QString reference_key_;
  ScoreLimit limit_;
  QStringList warnings_;
};

}  // namespace ads
