#include "ui/view/column_grid.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace ads {

ColumnGrid::ColumnGrid(const Session& session, ViewState& view, Corrector& corrector)
    : session_(session), view_(view) {
  for (const Panel panel : kPanels) {
    columns_[panel] = new Column(session, view, corrector, panel);
    columns_[panel]->setParent(this);
  }
  connect(&view, &ViewState::options_changed, this, &ColumnGrid::arrange);
  connect(&session, &Session::opened, this, &ColumnGrid::arrange);
  arrange();
}

void ColumnGrid::hold_still(bool on) {
  still_ = on;
  arrange();
}

PanelView& ColumnGrid::leading_picture() const {
  for (const auto& [panel, column] : columns_) {
    if (column->picture().hasFocus()) return column->picture();
  }
  const std::vector<Panel> shown = view_.options().panels();
  const bool skips_source = shown.size() > 1 && shown.front() == Panel::source &&
                            !columns_.at(shown[1])->picture().content().picture.empty();
  return columns_.at(shown[skips_source ? 1 : 0])->picture();
}

// Qt paints a parent first, so this is the moment to draw all the pictures side by side.
void ColumnGrid::paintEvent(QPaintEvent*) {
  std::vector<std::function<void()>> drawings;
  for (const Panel panel : view_.options().panels()) {
    if (auto draw = columns_.at(panel)->picture().pending_drawing()) {
      drawings.push_back(std::move(draw));
    }
  }
  in_parallel(static_cast<int>(drawings.size()), [&](int i) { drawings[i](); });
}

void ColumnGrid::resizeEvent(QResizeEvent*) {
  arrange();
}

void ColumnGrid::arrange() {
  constexpr int kGap = 10;
  constexpr double kClearlyLarger = 1.15;
  const std::vector<Panel> shown = view_.options().panels();
  const int count = static_cast<int>(shown.size());
  const auto cell_in = [&](int rows) {
    return QSize((width() + kGap) / ((count + rows - 1) / rows) - kGap,
                 (height() + kGap) / rows - kGap);
  };
  const double aspect = still_ ? 0.75 : session_.scene().cell_aspect();
  const int text_height = 4 * fontMetrics().height() + 8;
  const auto picture_width = [&](int rows) {
    return std::min<double>(cell_in(rows).width(), (cell_in(rows).height() - text_height) / aspect);
  };
  const int rows = picture_width(2) > kClearlyLarger * picture_width(1) ? 2 : 1;
  const int across = (count + rows - 1) / rows;
  const QSize cell = cell_in(rows);

  for (const auto& [panel, column] : columns_) {
    const int index = static_cast<int>(std::ranges::find(shown, panel) - shown.begin());
    column->setVisible(index < count);
    column->setGeometry(index % across * (cell.width() + kGap),
                        index / across * (cell.height() + kGap), cell.width(), cell.height());
  }
}

}  // namespace ads
