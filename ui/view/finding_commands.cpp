#include "ui/view/finding_commands.h"

#include <QInputDialog>

#include "core/figure/marks.h"

namespace ads {
namespace {

const std::vector<Finding>& findings_of(const Session& session) {
  return session.scene().comparison->findings;
}

// A finding that was being looked at stays so, under its new number.
void commit(Session& session, ViewState& view, const FindingEdits& edits,
            const QString& description, std::optional<size_t> now_at) {
  const bool chosen = view.finding().has_value();
  session.edit_findings(edits, description);
  if (!chosen) return;
  now_at&& session.has_result() && *now_at < findings_of(session).size()
      ? view.show_finding(*now_at, session.scene())
      : view.fit();
}

void ask_for_words(Session& session, ViewState& view, size_t index, QWidget& parent,
                   QString FindingEdit::* words) {
  const bool names = words == &FindingEdit::part;
  const QString title = names ? "Name the part" : "Reword the finding";
  const Finding finding = findings_of(session).at(index);
  const BySide<ImageSpec> pair = session.request().pair.images;
  FindingEdit edit = edit_of(session.request().finding_edits, finding);
  const QString before = names ? edit.part : edit.part.isEmpty() ? finding.text : finding.predicate;
  QInputDialog dialog(&parent);
  dialog.setWindowTitle(title);
  dialog.setLabelText(names ? "The part’s name, or nothing for none:"
                            : "Your words, or nothing for the original ones:");
  dialog.setTextValue(before);
  dialog.resize(32 * parent.fontMetrics().height(), 0);
  if (dialog.exec() != QDialog::Accepted || session.request().pair.images != pair) return;
  edit.*words = dialog.textValue().simplified();
  if (edit.*words == before) return;
  commit(session, view, with_edit(session.request().finding_edits, finding, edit), title, index);
}

void reword_finding(Session& session, ViewState& view, size_t index, QWidget& parent) {
  ask_for_words(session, view, index, parent, &FindingEdit::text);
}

void name_part(Session& session, ViewState& view, size_t index, QWidget& parent) {
  ask_for_words(session, view, index, parent, &FindingEdit::part);
}

// Past the one above it in its column; from the top of that, to the first place of all.
void move_finding_up(Session& session, ViewState& view, size_t index, QWidget&) {
  std::vector<Finding> order = findings_of(session);
  if (index == 0) return;
  size_t place = index - 1;
  while (place > 0 && step_of(order[place].kind) != step_of(order.at(index).kind)) --place;
  std::rotate(order.begin() + place, order.begin() + index, order.begin() + index + 1);
  commit(session, view, with_order(session.request().finding_edits, order), "Move the finding up",
         place);
}

void dismiss_finding(Session& session, ViewState& view, size_t index, QWidget&) {
  const Finding& finding = findings_of(session).at(index);
  const FindingEdits& edits = session.request().finding_edits;
  FindingEdit edit = edit_of(edits, finding);
  edit.dismissed = true;
  commit(session, view, with_edit(edits, finding, edit), "Dismiss the finding", std::nullopt);
}

bool is_dismissed_under(const FindingEdit& edit, std::optional<Panel> step) {
  return edit.dismissed && (!step || step == step_of(edit.kind));
}

}  // namespace

std::vector<FindingCommand> finding_commands() {
  return {{"&Reword the finding…", {"F2"}, reword_finding},
          {"&Name its part…", {"Shift+F2"}, name_part},
          {"Move it &up", {"Ctrl+Shift+Up"}, move_finding_up},
          {"&Dismiss it", {"Shift+Del"}, dismiss_finding}};
}

qsizetype count_dismissed(const Session& session, std::optional<Panel> step) {
  return std::ranges::count_if(session.request().finding_edits,
                               [step](const auto& edit) { return is_dismissed_under(edit, step); });
}

void restore_dismissed(Session& session, std::optional<Panel> step) {
  FindingEdits edits = session.request().finding_edits;
  for (FindingEdit& edit : edits) edit.dismissed &= !is_dismissed_under(edit, step);
  std::erase_if(edits, [](const FindingEdit& edit) { return edit.is_blank(); });
  session.edit_findings(edits, "Restore the findings");
}

}  // namespace ads
