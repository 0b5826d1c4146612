#include "core/analysis/inspection/inspector.h"

#include <algorithm>
#include <cmath>

#include <QDir>

#include "core/analysis/exemplar.h"
#include "core/base/sampling.h"
#include "core/formats/image_folder.h"

namespace ads {
namespace {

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
  qsizetype template_index = 0;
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

Inspector::Inspector(const Runner& runner, InspectionSpec spec) : spec_(std::move(spec)) {
  const ImageFolder folder = scan_for_images(spec_.good_folder);
  warnings_ = folder.warnings;
  if (folder.paths.isEmpty())
    throw cannot_read(spec_.good_folder, "it holds no images of good parts");
  const QStringList good_files =
      evenly_spaced(folder.whole_paths(spec_.good_folder), kMostGoodParts);
  if (good_files.size() < folder.paths.size()) {
    warnings_ << QString("Of the %1 good parts, %2 are used, evenly spaced.")
                     .arg(folder.paths.size())
                     .arg(kMostGoodParts);
  }

  // A part is read as the good ones are, whatever other parts there may be.
  Method& method = spec_.method;
  method.white = runner.white_of(good_files, method.white);
  const QString stamps = stamps_of_files(good_files);
  reference_key_ = sha256(runner.key_of({}, method, good_files).toUtf8());
  const Learnt learnt =
      runner.kept("reference", method, good_files, [&] { return learn(runner, good_files); });
  template_ = runner.load({.path = good_files.at(learnt.template_index),
                           .mask = {.saved = {learnt.mask, learnt.mask.size()}, .automatic = true}},
                          method);
  if (stamps_of_files(good_files) != stamps)
    throw cannot_read(spec_.good_folder, "its images changed while they were learnt");
  frame_ = frame_around(*template_.mask);
  reference_ = learnt.reference;
  warnings_ << template_.warnings;
  for (size_t i = 0; i < learnt.left_out.size(); ++i) {
    warnings_ << QString("The good part “%1” is left out. %2")
                     .arg(good_files.at(learnt.left_out[i]), learnt.reasons.at(i));
  }
  set_false_alarms(spec_.false_alarms);
}

void Inspector::set_false_alarms(double rate) {
  spec_.false_alarms = rate;
  limit_ = limit_for(reference_.good_scores, rate);
}

QStringList Inspector::warnings() const {
  if (limit_.false_alarms <= spec_.false_alarms) return warnings_;
  const QString few =
      good_count() == 1 ? "One good part is" : QString("%1 good parts are").arg(good_count());
  return QStringList(warnings_)
         << QString(
                "%1 too few to hold false alarms to %2%: that takes %3. The limit is set with "
                "a margin, and good parts may fail more often.")
                .arg(few)
                .arg(100 * spec_.false_alarms)
                .arg(std::ceil(1 / spec_.false_alarms - 1 - 1e-9));
}

Inspector::Learnt Inspector::learn(const Runner& runner, const QStringList& good_files) {
  template_ = most_typical(runner, good_files, spec_.method);
  frame_ = frame_around(*template_.mask);

  Learnt learnt{good_files.indexOf(template_.spec.path), template_.mask->pixels(), {}, {}, {}};
  std::vector<PartView> views;
  using Outcome = std::pair<PartView, QString>;
  runner.each(
      "Aligning the good parts", good_files.size(),
      [&](size_t i) -> Outcome {
        const PairSpec pair = pair_with(good_files.at(i));
        try {
          return runner.with_images(pair, template_, [&](const LoadedPair& images) -> Outcome {
            const auto comparison = runner.compare(pair, images);
            if (!comparison->reliable()) return {{}, first_doubt(*comparison)};
            return {view_part(*comparison, frame_), {}};
          });
        } catch (const Error& error) {
          // What is kept serves under any name.
          return {{}, message_of(error).replace("“" + good_files.at(i) + "”", "it")};
        }
      },
      [&](size_t i, const Outcome& outcome) {
        if (outcome.second.isEmpty()) return views.push_back(outcome.first);
        learnt.left_out.push_back(i);
        learnt.reasons << outcome.second;
      });
  if (views.empty()) {
    throw Error(QString("None of the good parts can be aligned, such as “%1”. %2")
                    .arg(good_files.front(), learnt.reasons.front()));
  }
  learnt.reference = learn_reference(views, frame_.object, runner.progress);
  return learnt;
}

PairSpec Inspector::pair_with(const QString& path) const {
  return {.images = {template_.spec, {path}}, .method = spec_.method};
}

PairList Inspector::list_of(const QStringList& parts) const {
  PairList list = one_against_many(PairList::Kind::parts, "good parts", spec_.good_folder, parts);
  for (PairRow& row : list.rows) row.category.clear();
  list.common_source = template_;
  list.white = spec_.method.white;
  return list;
}

Judgement Inspector::judge(const Runner& runner, const QString& path,
                           const Runner::Use& use) const {
  const QString stamps = stamps_of_files({path});
  std::optional<Judgement> fresh;
  const auto examine = [&] {
    if (fresh) return *fresh;
    const PairSpec pair = pair_with(path);
    try {
      runner.with_images(pair, template_, [&](const LoadedPair& images) {
        if (images.source.sha256 != template_.sha256)
          throw cannot_read(template_.spec.path, "this good part has changed since it was learnt");
        Comparison comparison = *runner.compare(pair, images);
        fresh = verdict_on(comparison, images.target.warnings);
        if (use) use(comparison);
      });
    } catch (const Error& error) {
      if (fresh) throw;
      const bool whole = template_.mask->is_whole();
      fresh = {.image = path,
               .reason = message_of(error),
               .mask_origin = whole ? MaskOrigin::whole_image : MaskOrigin::automatic};
    }
    return *fresh;
  };
  const auto kept_under = [&](const QString& basis) {
    return runner.kept(
        "judgement " + basis + path, spec_.method, {path}, examine,
        [&](const Judgement& made) { return made.score && stamps_of_files({path}) == stamps; });
  };

  if (use) examine();
  // This may have been judged by another limit. That changes the words only where a part fails.
  Judgement judgement = kept_under(reference_key_);
  if (judgement.score) judgement.score = judgement.anomaly / limit_.most;
  return judgement.verdict == Verdict::fail || judgement.score > 1 ? kept_under(key()) : judgement;
}

Judgement Inspector::verdict_on(Comparison& comparison, const QStringList& file_warnings) const {
  const PartView view = view_part(comparison, frame_);
  const AnomalyScore anomaly = anomaly_score(view, reference_);
  Judgement judgement{.image = comparison.inputs.target.name,
                      .score = anomaly.score / limit_.most,
                      .measures = comparison.measures,
                      .confidence = comparison.confidence,
                      .mask_origin = comparison.alignment.mask_origin,
                      .anomaly = anomaly.score};
  if (!comparison.reliable()) {
    judgement.reason = "It cannot be aligned. " + first_doubt(comparison);
  } else if (judgement.score > 1) {
    judgement.verdict = Verdict::fail;
    judgement.findings = findings_in_part(anomaly.differences, limit_.most, view, frame_,
                                          comparison.inputs, spec_.method.findings);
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
  if (!file_warnings.isEmpty()) {
    if (!judgement.reason.isEmpty())
      judgement.reason += judgement.reason.endsWith('.') ? " " : ". ";
    judgement.reason += file_warnings.join(' ');
  }
  comparison.findings = judgement.findings;
  return judgement;
}

}  // namespace ads
