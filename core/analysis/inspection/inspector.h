#pragma once

#include "core/analysis/inspection/judgement.h"
#include "core/analysis/inspection/learning.h"
#include "core/analysis/inspection/reference_file.h"

namespace ads {

struct Examination;

// What a reference is learnt from.
struct InspectionSpec {
  QString good_folder;
  Method method = {};
  Regions regions = {};
  std::vector<ImageSpec> good = {};  // Beside those in the folder, or in place of one.
};

// A part's judgement with all that it found, and what it was made from.
struct Inspected {
  Judgement judgement;
  PartPictures pictures = {};
};

// Judges parts against a reference. Copies share that, and any number of threads may use one.
class Inspector {
 public:
  // Learns from the good parts. Throws Cancelled, or an Error if none can be used.
  Inspector(const Runner& runner, const InspectionSpec& spec);
  // Reads a reference file, with its limit. Throws an Error that names the file and the cause.
  explicit Inspector(const QString& path) : Inspector(path, read_file(path)) {}
  Inspector(const QString& path, const QByteArray& bytes);

  // Nothing has to be learnt or aligned again. Throws an Error for a choice that sets no limit.
  void set_limit(const LimitChoice& choice);
  void set_most_findings(int most) { method_.findings = most; }

  // From the store, where it has been judged before.
  Judgement judge(const Runner& runner, const QString& path) const;
  // Afresh, with the pictures and every finding.
  Inspected inspect(const Runner& runner, const ImageSpec& part) const;
  // Each part as the target, with the exemplar as the source.
  PairList list_of(const QStringList& parts) const;
  // All that a judgement rests on, but for its part.
  QString key() const { return checksum_ + QString::number(limit_, 'g', 17); }

  QByteArray file_bytes() const { return reference_file_bytes({body_, choice_}); }
  const Reference& reference() const { return *reference_; }
  const QString& checksum() const { return checksum_; }
  const QString& origin() const { return origin_; }  // The good folder, or the file.
  const Method& method() const { return method_; }
  const LimitChoice& limit_choice() const { return choice_; }
  double limit() const { return limit_; }
  double limit_at(double false_alarms) const;
  size_t good_count() const { return reference_->good.size(); }  // Of those that are used.
  // On good parts that were left out, and last on too few for the rate asked for.
  QStringList warnings() const;
  // Throws an Error unless that engine has the model that the reference was learnt with.
  void check_engine(const EngineInfo& engine) const;

 private:
  void adopt(const QByteArray& body);
  Inspected examined(const Runner& runner, const ImageSpec& part, bool pictured) const;
  Judgement verdict_on(const Examination& made, const QStringList& file_warnings) const;

  QString origin_;
  QByteArray body_;
  QString checksum_;
  std::shared_ptr<const Reference> reference_;
  Method method_;
  LoadedImage exemplar_;
  LimitChoice choice_;
  double limit_ = 1;
  QStringList folder_warnings_;
};

}  // namespace ads
