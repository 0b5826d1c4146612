#include "core/analysis/inspection/inspection_csv.h"

#include <algorithm>
#include <span>

#include <QDir>

#include "core/base/files.h"
#include "core/formats/csv.h"
#include "core/run/results_csv.h"

namespace ads {

QByteArray inspection_csv(const std::vector<Judgement>& judgements, const Method& method,
                          Convention convention) {
  // Scripts count columns, so later measures follow all those of version 1.
  const std::span first = std::span(kMeasures).first<static_cast<size_t>(Measure::d_view)>();
  const std::span later = std::span(kMeasures).subspan(first.size());
  QStringList headings{"image", "score", "verdict", "reason"};
  for (const Measure measure : first) headings << measure_name(measure);
  headings += {"confidence", "finding_kind", "finding_box", "engine", "mask", "convention", "pose"};
  for (const Measure measure : later) headings << measure_name(measure);
  for (const Measure measure : kUncertainMeasures) headings << uncertainty_name(measure);
  headings += {"object", "no_mirror"};
  QByteArray text = csv_line(headings);
  for (const Judgement& judgement : judgements) {
    const auto if_scored = [&](std::optional<double> value) {
      return number_cell(judgement.score ? value : std::nullopt);
    };
    QStringList cells{inert(judgement.image), number_cell(judgement.score),
                      verdict_name(judgement.verdict), inert(judgement.reason)};
    const auto add_measures = [&](std::span<const Measure> which) {
      for (const Measure measure : which)
        cells << if_scored(value_of(judgement.measures[convention], measure));
    };
    add_measures(first);
    cells << if_scored(judgement.confidence);
    if (judgement.findings.empty()) {
      cells << "" << "";
    } else {
      const cv::Rect& box = judgement.findings.front().box;
      cells << kind_name(judgement.findings.front().kind)
            << QString::asprintf("%d;%d;%d;%d", box.x, box.y, box.width, box.height);
    }
    cells << method.engine << origin_name(judgement.mask_origin) << convention_name(convention)
          << pose_name(method.pose);
    add_measures(later);
    for (const Measure measure : kUncertainMeasures)
      cells << if_scored(judgement.measures[convention].uncertainty.of(measure));
    cells << method.assumptions.object_name() << (method.assumptions.no_mirror ? "true" : "false");
    text += csv_line(cells);
  }
  return text;
}

QString tally_text(const std::vector<Judgement>& judgements) {
  QStringList counts;
  for (const Verdict verdict : {Verdict::pass, Verdict::fail, Verdict::unsure}) {
    const auto count = std::ranges::count(judgements, verdict, &Judgement::verdict);
    if (count > 0) counts << QString("%1 %2").arg(count).arg(verdict_name(verdict));
  }
  return QString("%1 part%2: %3.")
      .arg(judgements.size())
      .arg(judgements.size() == 1 ? "" : "s", counts.join(", "));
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
    for (const QString& name : folder.paths) parts.paths << QDir(path).filePath(name);
    parts.warnings += folder.warnings;
  }
  return parts;
}

}  // namespace ads
