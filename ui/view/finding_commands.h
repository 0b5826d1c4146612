#pragma once

#include <QKeySequence>
#include <QWidget>

#include "ui/state/session.h"
#include "ui/state/view_state.h"

// How the user has the last word on a finding. Each change can be undone.
namespace ads {

struct FindingCommand {
  QString text;
  QKeySequence key;
  void (*run)(Session& session, ViewState& view, size_t finding, QWidget& parent);
};

std::vector<FindingCommand> finding_commands();

// The findings of an inspection's verdict are not the user's to change.
inline bool findings_are_editable(const Session& session) {
  return session.has_result() && !session.verdict();
}

// Of one step's findings, or without a step of all.
qsizetype count_dismissed(const Session& session, std::optional<Panel> step = {});
void restore_dismissed(Session& session, std::optional<Panel> step = {});

}  // namespace ads
