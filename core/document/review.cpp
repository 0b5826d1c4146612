#include "core/document/review.h"

#include "core/base/files.h"

namespace ads {

QString mark_name(Mark mark) {
  static const std::array<QString, 3> kNames{"", "accepted", "rejected"};
  return kNames.at(static_cast<size_t>(mark));
}

size_t apply_review(Review& review, PairList& list) {
  list.other_headings << "review" << "notes";
  for (PairRow& row : list.rows) row.other_cells << QString() << QString();
  size_t corrected = 0;
  QStringList outdated;
  for (const auto& [index, work] : review.work) {
    PairRow& row = list.rows[index];
    const auto differs = [&, at = index](const QString& inputs) {
      return !inputs.isEmpty() && inputs != checksum_of_files(files_of(pair_of(list, at).images));
    };
    if (const std::optional<RowChoices>& choices = work.choices) {
      row.corrections = std::make_shared<const Corrections>(choices->corrections);
      if (choices->quality) row.quality = choices->quality;
      if (!choices->masks.source.isEmpty()) row.source_mask = choices->masks.source;
      if (!choices->masks.target.isEmpty()) row.target_mask = choices->masks.target;
      ++corrected;
      if (differs(choices->inputs)) outdated << QString::number(index + 1);
    }
    const bool marked = work.marking.mark != Mark::none && !differs(work.marking.inputs);
    row.other_cells.end()[-2] = marked ? mark_name(work.marking.mark) : QString();
    row.other_cells.back() = work.notes;
  }
  if (!outdated.isEmpty()) {
    review.warnings << QString("The images of %1 %2 have changed since the corrections were made.")
                           .arg(outdated.size() == 1 ? "row" : "rows", outdated.join(", "));
  }
  return corrected;
}

}  // namespace ads
