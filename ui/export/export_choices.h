#pragma once

#include "core/figure/figure.h"
#include "ui/state/view_state.h"

namespace ads {

constexpr int kLeastDpi = 50;
constexpr int kMostDpi = 1200;

// All that is chosen in the export dialog. It is kept in the settings.
struct ExportChoices {
  FigureOptions options;
  bool in_inches = false;
  QString format = "png";
  // The caption and the order of rows hold only for the pairs that `subject` names.
  QString subject = {};
  std::vector<size_t> order = {};  // Of the rows as they were selected.
};

// The last choices, with whatever has been switched in the view since. A figure of `several` pairs
// has its own for the sentence, the findings, the intervals and the footer, and starts without
// them.
ExportChoices load_export_choices(const ViewOptions& view, bool several);
void store_export_choices(const ExportChoices& choices, const ViewOptions& view, bool several);

}  // namespace ads
