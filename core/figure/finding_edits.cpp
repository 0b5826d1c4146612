#include "core/figure/finding_edits.h"

#include <algorithm>

#include <QRegularExpression>

namespace ads {
namespace {

FindingEdit blank_edit(const Finding& finding) {
  const std::optional<ColourChange>& change = finding.colours;
  return {finding.kind, finding.box, change ? change->from.name + " to " + change->to.name : ""};
}

// The number of edits where there is none.
size_t index_of_edit(const FindingEdits& edits, const Finding& finding) {
  const FindingEdit own = blank_edit(finding);
  const auto overlap = [&](const FindingEdit& edit) {
    const double shared = cv::Rect2d(edit.box & own.box).area();
    return edit.kind == own.kind && edit.colours == own.colours && shared > 0
               ? shared / (cv::Rect2d(edit.box).area() + own.box.area() - shared)
               : 0;
  };
  const auto best = std::ranges::max_element(edits, {}, overlap);
  return best != edits.end() && overlap(*best) >= 0.5 ? best - edits.begin() : edits.size();
}

// Such as "28% larger" or "a dark mark". With no verb, it follows any name, singular or plural.
QString without_place(const Finding& finding) {
  static const QRegularExpression kVerb("^(is|has) ");
  if (finding.colours || finding.part) return QString(finding.predicate).remove(kVerb);
  const QString noun = finding.text.section(", ", 0, 0);
  return noun.left(1).toLower() + noun.mid(1);
}

void reword(Finding& finding, const FindingEdit& edit) {
  if (edit.text.isEmpty() && edit.part.isEmpty()) return;
  const QString words = edit.text.isEmpty() ? without_place(finding) : edit.text;
  finding.text = edit.part.isEmpty() ? words : edit.part + ": " + words;
  finding.subject.clear();
  finding.predicate = words;
}

}  // namespace

FindingEdit edit_of(const FindingEdits& edits, const Finding& finding) {
  const size_t index = index_of_edit(edits, finding);
  return index < edits.size() ? edits[index] : blank_edit(finding);
}

FindingEdits with_edit(FindingEdits edits, const Finding& finding, const FindingEdit& edit) {
  const size_t index = index_of_edit(edits, finding);
  index < edits.size() ? edits[index] = edit : edits.emplace_back(edit);
  std::erase_if(edits, std::mem_fn(&FindingEdit::is_blank));
  return edits;
}

FindingEdits with_order(FindingEdits edits, const std::vector<Finding>& findings) {
  for (int rank = 0; const Finding& finding : findings) {
    FindingEdit edit = edit_of(edits, finding);
    edit.rank = ++rank;
    edits = with_edit(std::move(edits), finding, edit);
  }
  return edits;
}

std::shared_ptr<const Comparison> edited(std::shared_ptr<const Comparison> comparison,
                                         const FindingEdits& edits) {
  if (edits.empty()) return comparison;
  Comparison changed = *comparison;
  std::vector<Finding>& findings = changed.findings;
  std::erase_if(findings, [&](const Finding& one) { return edit_of(edits, one).dismissed; });
  std::ranges::stable_sort(findings, {}, [&](const Finding& one) {
    const int rank = edit_of(edits, one).rank;
    return rank > 0 ? rank : INT_MAX;
  });
  for (Finding& finding : findings) reword(finding, edit_of(edits, finding));
  return std::make_shared<const Comparison>(std::move(changed));
}

}  // namespace ads
