#include "ui/view/column_grid.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "ui/view/findings_pane.h"

namespace ads {
namespace {

constexpr QSize kColumnGap(10, 2);

}  // namespace

ColumnGrid::ColumnGrid(const ColumnParts& parts, const Collection& collection)
    : session_(parts.session), view_(parts.view), collection_(collection) {
  for (const Panel panel : kPanels) {
    columns_[panel] = new Column(parts, panel);
    columns_[panel]->setParent(this);
  }
  findings_ = new FindingsPane(session_, parts.view);  // Last, in the order of Tab.
  findings_->setParent(this);
  connect(&view_, &ViewState::options_changed, this, [this] {
    if (view_.options().panels() != shown_) arrange();
  });
  connect(&view_, &ViewState::subject_changed, this, &ColumnGrid::follow_subject);

  standings_soon_.setSingleShot(true);
  standings_soon_.setInterval(150);
  const auto soon = [this] {
    if (!standings_soon_.isActive()) standings_soon_.start();
  };
  const auto anew = [this, soon] {
    show_standings({});
    soon();
  };
  connect(&standings_soon_, &QTimer::timeout, this, [this] {
    if (session_.has_result()) show_standings(session_.request().row);
  });
  connect(&collection, &Collection::progressed, this, soon);
  connect(&collection, &Collection::reset, this, anew);
  connect(&session_, &Session::changed, this, anew);
  connect(&view_, &ViewState::convention_changed, this, anew);
  arrange();
}

void ColumnGrid::follow_subject() {
  // A list's layout must not jump with the shape of each pair, nor while one is on its way.
  const bool listing = collection_.is_open();
  if (view_.subject().empty() || (listing && !session_.scene().comparison)) return;
  if (std::exchange(subject_, view_.subject()) != subject_) arrange(listing ? 1.3 : 1);
}

void ColumnGrid::show_standings(std::optional<size_t> row) {
  const Stopwatch watch;
  for (const auto& [panel, column] : columns_) {
    for (ReadoutView* readout : column->readouts()) {
      // The light's readout is a share, which the list does not hold.
      const bool listed = row && readout->measure() != Measure::a_light;
      readout->show_standing(listed ? standing_of(collection_.rows(), *row, readout->measure())
                                    : std::nullopt);
    }
  }
  // However long the list, going through it takes a small share of the window's time.
  constexpr double kRestPerSecondSpent = 20'000;
  if (row)
    standings_soon_.setInterval(std::max(150, qRound(kRestPerSecondSpent * watch.seconds())));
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

ColumnGrid::Arrangement ColumnGrid::arrangement(int count, int across) const {
  const int least_for_findings = 13 * fontMetrics().height();
  const int rows = (count + across - 1) / across;
  const auto step_within = [&](int room) {
    return QSize((room + kColumnGap.width()) / across, (height() + kColumnGap.height()) / rows);
  };
  QSize step = step_within(width());
  QPoint corner(count % across * step.width(), (rows - 1) * step.height());
  if (count % across == 0 || width() - corner.x() < least_for_findings) {
    corner = {width() - least_for_findings, 0};
    step = step_within(corner.x() - kColumnGap.width());
  }
  return {across, step - kColumnGap, {corner, rect().bottomRight()}};
}

void ColumnGrid::arrange(double least_gain) {
  shown_ = view_.options().panels();
  const int count = static_cast<int>(shown_.size());
  Arrangement best;
  double largest = -HUGE_VAL;
  for (int across = 1; across <= count; ++across) {
    const Arrangement tried = arrangement(count, across);
    const int room = tried.cell.height() - columns_.at(shown_[0])->text_height(tried.cell.width());
    // A column too narrow for its readouts counts for little, however thin the object.
    const double readable = std::min(1.0, tried.cell.width() / (11.0 * fontMetrics().height()));
    const double scale = std::min(tried.cell.width() / subject_.width, room / subject_.height) *
                         readable * readable * (across == across_ ? least_gain : 1);
    if (scale <= largest) continue;
    largest = scale;
    best = tried;
  }

  across_ = best.across;
  const QSize step = best.cell + kColumnGap;
  for (const auto& [panel, column] : columns_) {
    const int index = static_cast<int>(std::ranges::find(shown_, panel) - shown_.begin());
    column->setVisible(index < count);
    column->setGeometry(
        {{index % across_ * step.width(), index / across_ * step.height()}, best.cell});
  }
  findings_->setGeometry(best.findings);
}

}  // namespace ads
