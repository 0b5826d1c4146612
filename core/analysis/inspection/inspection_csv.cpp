#include "core/analysis/inspection/inspection_csv.h"

#include <algorithm>
#include <span>

#include <QDir>

#include "core/base/files.h"
#include "core/formats/csv.h"
#include "core/run/results_csv.h"

namespace ads {
namespace {

OwnCells inspection_cells(const Judgement& judgement, const Method& method, Convention convention) {
  const Measures& measures = judgement.measures[convention];
  OwnCells cells{{"image", inert(judgement.image)},
                 {"score", number_cell(judgement.score)},
                 {"verdict", verdict_name(judgement.verdict)},
                 {"reason", inert(judgement.reason)}};
  const auto add = [&](const QString& heading, std::optional<double> value) {
    cells.emplace_back(heading, number_cell(judgement.score ? value : std::nullopt));
  };
  // Scripts count columns, so later measures follow all those of version 1.
  const std::span first = std::span(kMeasures).first<static_cast<size_t>(Measure::d_view)>();
  for (const Measure measure : first) add(measure_name(measure), value_of(measures, measure));
  add("confidence", judgement.confidence);
  const Finding* found = judgement.findings.empty() ? nullptr : judgement.findings.data();
  const cv::Rect box = found ? found->box : cv::Rect();
  cells.insert(
      cells.end(),
      {{"finding_kind", found ? kind_name(found->kind) : ""},
       {"finding_box",
        found ? QString::asprintf("%d;%d;%d;%d", box.x, box.y, box.width, box.height) : ""},
       {"engine", method.engine},
       {"mask", origin_name(judgement.mask_origin)},
       {"convention", convention_name(convention)},
       {"pose", pose_name(method.pose)}});
  for (const Measure measure : std::span(kMeasures).subspan(first.size()))
    add(measure_name(measure), value_of(measures, measure));
  for (const Measure measure : kUncertainMeasures)
    add(uncertainty_name(measure), measures.uncertainty.of(measure));
  cells.insert(cells.end(), {{"object", method.assumptions.object_name()},
                             {"no_mirror", method.assumptions.no_mirror ? "true" : "false"},
                             {"mirrored", !judgement.score         ? ""
                                          : measures.pose.mirrored ? "true"
                                                                   : "false"},
                             {"limit", number_cell(judgement.limit)},
                             {"reference", judgement.reference}});
  return cells;
}

}  // namespace

QByteArray inspection_header() {
  QStringList headings;
  for (const auto& cell : inspection_cells({}, {}, {})) headings << cell.first;
  return csv_line(headings);
}

QByteArray inspection_line(const Judgement& judgement, const Method& method,
                           Convention convention) {
  QStringList texts;
  for (const auto& cell : inspection_cells(judgement, method, convention)) texts << cell.second;
  return csv_line(texts);
}

QString tally_text(const std::vector<Judgement>& judgements) {
  std::vector<Verdict> verdicts(judgements.size());
  std::ranges::transform(judgements, verdicts.begin(), &Judgement::verdict);
  return tally_text(verdicts, verdicts.size());
}

QString tally_text(const std::vector<Verdict>& verdicts, size_t parts) {
  if (parts == 0) return "No parts yet.";
  QStringList counts;
  for (const Verdict verdict : {Verdict::pass, Verdict::fail, Verdict::unsure}) {
    const auto count = std::ranges::count(verdicts, verdict);
    if (count > 0) counts << QString("%1 %2").arg(count).arg(verdict_name(verdict));
  }
  if (verdicts.size() < parts) counts << QString("%1 not judged").arg(parts - verdicts.size());
  return QString("%1 part%2: %3.").arg(parts).arg(parts == 1 ? "" : "s", counts.join(", "));
}

QString limit_text(const Inspector& inspector) {
  const LimitChoice& choice = inspector.limit_choice();
  return QString("a limit of %1, set ").arg(inspector.limit(), 0, 'f', 2) +
         (choice.by_hand ? "by hand"
                         : QString("for %1% false alarms").arg(100 * choice.false_alarms));
}

ImageFolder parts_at(const QStringList& paths) {
  ImageFolder parts;
  for (const QString& given : paths) {
    const QString path = as_stored(given);
    if (!QFileInfo::exists(path)) throw cannot_read(path, "there is no such file");
    if (!QFileInfo(path).isDir()) {
      parts.paths << path;
      continue;
    }
    const ImageFolder folder = scan_for_images(path);
    if (folder.paths.isEmpty()) throw cannot_read(path, "it holds no images");
    parts.paths += folder.whole_paths(path);
    parts.warnings += folder.warnings;
  }
  return parts;
}

}  // namespace ads
