#include "core/analysis/inspection/inspector.h"

#include <algorithm>
#include <cmath>

#include <QDir>

#include "core/analysis/exemplar.h"
#include "core/base/files.h"
#include "core/base/in_order.h"
#include "core/formats/image_folder.h"
#include "core/image/image_file.h"
#include "core/run/memory_permit.h"
#include "core/run/run_white.h"

namespace ads {
namespace {

constexpr int kKeptReferences = 16;

// The findings of a difference map on the template's grid, carried into the part.
std::vector<Finding> findings_in_part(DifferenceMap differences, double limit, const PartView& view,
                                      const PartFrame& frame, const Inputs& inputs, int most) {
  differences.surface = differences.surface / limit;
  differences.moved = differences.moved / limit;
  const auto in_part = [&](Point p) {
    return view.part_from_template(frame.template_from_grid(p));
  };
  return flaws_in(differences,
                  {{frame.template_from_grid, in_part},
                   {inputs.source.image.size(), inputs.target.image.size()}},
                  most);
}

// Without its advice, which is for one who compares a pair.
QString first_doubt(const Comparison& comparison) {
  const QString text = doubt_text(*std::ranges::find_if(comparison.doubts, undermines));
  return text.section('.', 0, 0) + '.';
}

}  // namespace

struct Inspector::Learnt {
  size_t template_index = 0;
  cv::Mat1b mask;
  std::vector<size_t> left_out;
  QStringList reasons;
  Reference reference;

  auto fields() {
    return std::tuple_cat(std::tie(template_index, mask, left_out, reasons), reference.fields());
  }
};

QString verdict_name(Verdict verdict) {
  return std::array{"pass", "fail", "unsure"}.at(static_cast<size_t>(verdict));
}

bool is_worse(const Judgement& a, const Judgement& b) {
  const auto key = [](const Judgement& j) {
    return std::pair(j.verdict == Verdict::unsure, j.score.value_or(HUGE_VAL));
  };
  return key(a) > key(b);
}

Inspector::Inspector(Engine& engine, const InspectionSpec& spec, const Progress& progress)
    : engine_(engine), method_(spec.method) {
  const ImageFolder folder = scan_for_images(spec.good_folder);
  warnings_ = folder.warnings;
  if (folder.paths.isEmpty())
    throw cannot_read(spec.good_folder, "it holds no images of good parts");
  for (const size_t i : spread_over(folder.paths.size(), kMostGoodParts)) {
    good_files_ << QDir(spec.good_folder).filePath(folder.paths.at(i));
  }
  if (good_files_.size() < folder.paths.size()) {
    warnings_ << QString("Of the %1 good parts, %2 are used, evenly spaced.")
                     .arg(folder.paths.size())
                     .arg(kMostGoodParts);
  }

  // A part is read as the good ones are, whatever other parts there may be.
  method_.white = run_white(good_files_, method_.white, progress);

  QString key = pose_name(method_.pose);
  for (const QString& path : good_files_)
    key += ' ' + (upright_size(path) ? sha256_of_file(path) : "unreadable");
  const KeptWork kept(spec.cache, engine.info(), method_);
  std::optional<Learnt> learnt = kept.find<Learnt>(key);
  was_kept_ = learnt.has_value();
  if (learnt) {
    const QString& path = good_files_.at(learnt->template_index);
    template_ = {path, read_image(path, method_.white)};
    mask_ = {learnt->mask, template_.image.size()};
    frame_ = frame_around(mask_);
  } else {
    learnt = learn(progress);
    try {
      kept.keep(key, *learnt);
      kept.keep_only_newest(kKeptReferences);
    } catch (const Error& error) {
      warnings_ << message_of(error) + " The good parts will be learnt again next time.";
    }
  }
  reference_ = learnt->reference;
  warnings_ << read_image_file(template_.name, method_.white).warnings;
  for (size_t i = 0; i < learnt->left_out.size(); ++i) {
    warnings_ << QString("The good part “%1” is left out. %2")
                     .arg(good_files_.at(learnt->left_out[i]), learnt->reasons.at(i));
  }

  limit_ = limit_for(reference_.good_scores, spec.false_alarms);
  if (limit_.false_alarms > spec.false_alarms) {
    warnings_ << QString(
                     "%1 too few to hold false alarms to %2%: that takes %3. The limit is set with "
                     "a margin, "
                     "and good parts may fail more often.")
                     .arg(good_count() == 1 ? "One good part is"
                                            : QString("%1 good parts are").arg(good_count()))
                     .arg(100 * spec.false_alarms)
                     .arg(std::ceil(1 / spec.false_alarms - 1 - 1e-9));
  }
}

Inspector::Learnt Inspector::learn(const Progress& progress) {
  const Exemplar exemplar = most_typical(engine_, good_files_, method_, progress);
  template_ = exemplar.input;
  mask_ = exemplar.mask;
  frame_ = frame_around(mask_);

  Learnt learnt{exemplar.index, mask_.pixels(), {}, {}, {}};
  std::vector<PartView> views;
  in_order(
      good_files_.size(),
      [&](size_t i) -> std::pair<PartView, QString> {
        try {
          const MemoryPermit permit({good_files_.at(i)});
          const Comparison comparison = against_template(good_files_.at(i), progress.stop);
          if (!comparison.reliable()) return {{}, first_doubt(comparison)};
          return {view_part(comparison, frame_), {}};
        } catch (const Error& error) {
          return {{}, message_of(error)};
        }
      },
      [&](size_t i, const std::pair<PartView, QString>& outcome) {
        progress.at("Aligning the good parts", i + 1, good_files_.size());
        if (outcome.second.isEmpty()) {
          views.push_back(outcome.first);
        } else {
          learnt.left_out.push_back(i);
          learnt.reasons << outcome.second;
        }
      });
  if (views.empty())
    throw Error("None of the good parts can be aligned. " + learnt.reasons.front());
  learnt.reference = learn_reference(views, frame_.object, progress);
  return learnt;
}

MaskOrigin Inspector::mask_origin() const {
  return mask_.is_whole() ? MaskOrigin::whole_image : MaskOrigin::automatic;
}

Comparison Inspector::against_template(const QString& path, const std::stop_token& stop) const {
  const ImageFile part = read_image_file(path, method_.white);
  Inputs inputs{template_, {path, part.image}, {}, mask_, part.warnings};
  if (mask_.is_whole()) inputs.target_mask = Mask::whole(part.image.size());
  Alignment alignment =
      align(engine_, inputs, {stop}, {}, method_.quality_given(), method_.assumptions);
  alignment.mask_origin = alignment.target_mask_origin = mask_origin();
  return explain(inputs, alignment, method_.pose);
}

Inspected Inspector::inspect(const QString& path, const std::stop_token& stop) const {
  const MemoryPermit permit({path});
  Comparison comparison;
  try {
    comparison = against_template(path, stop);
  } catch (const Error& error) {
    return {{.image = path, .reason = message_of(error), .mask_origin = mask_origin()}, nullptr};
  }
  const PartView view = view_part(comparison, frame_);
  const AnomalyScore anomaly = anomaly_score(view, reference_);
  Judgement judgement{.image = path,
                      .score = anomaly.score / limit_.most,
                      .measures = comparison.measures,
                      .confidence = comparison.confidence,
                      .mask_origin = mask_origin()};
  if (!comparison.reliable()) {
    judgement.reason = "It cannot be aligned. " + first_doubt(comparison);
  } else if (judgement.score > 1) {
    judgement.verdict = Verdict::fail;
    judgement.findings = findings_in_part(anomaly.differences, limit_.most, view, frame_,
                                          comparison.inputs, method_.findings);
    // What is too fine for the reference's grid shows only against the template.
    if (judgement.findings.empty() && comparison.worst_place) {
      judgement.findings = {*comparison.worst_place};
      judgement.findings[0].strength = *judgement.score;
    }
    judgement.reason = judgement.findings.empty()
                           ? "It differs more than good parts do, in no one place"
                           : judgement.findings[0].text;
  } else if (comparison.doubts.contains(Doubt::partly_outside)) {
    judgement.reason = "Some of it is out of the picture.";
  } else {
    judgement.verdict = Verdict::pass;
  }
  if (const QStringList& warnings = comparison.inputs.warnings; !warnings.isEmpty()) {
    if (!judgement.reason.isEmpty())
      judgement.reason += judgement.reason.endsWith('.') ? " " : ". ";
    judgement.reason += warnings.join(' ');
  }
  comparison.findings = judgement.findings;
  return {judgement, std::make_shared<const Comparison>(std::move(comparison))};
}

}  // namespace ads
