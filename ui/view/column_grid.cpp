#include "ui/view/column_grid.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace ads {
namespace {

constexpr QSize kColumnGap(10, 4);

bool wants_columns(const ViewOptions& options) {
  return !options.largest && !options.enlarged;
}

}  // namespace

ColumnGrid::ColumnGrid(const ColumnParts& parts, const Run& run)
    : session_(parts.session), view_(parts.view), run_(run) {
  for (const Panel panel : kPanels) {
    columns_[panel] = new Column(parts, panel);
    columns_[panel]->setParent(this);
    if (panel != Panel::align && panel != Panel::deform && panel != Panel::subtract) continue;
    notes_[panel] = new StepNotes(parts, panel, columns_[panel]->picture());
    notes_[panel]->setParent(this);
  }
  connect(&view_, &ViewState::options_changed, this, [this] {
    const ViewOptions& options = view_.options();
    if (options.panels() != shown_ || wants_columns(options) != in_columns_) arrange();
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
  connect(&run, &Run::progressed, this, soon);
  connect(&run, &Run::reset, this, anew);
  connect(&session_, &Session::changed, this, anew);
  connect(&view_, &ViewState::convention_changed, this, anew);
  arrange();
}

void ColumnGrid::follow_subject() {
  // A list's layout must not jump with the shape of each pair, nor while one is on its way.
  const bool listing = run_.is_open();
  if (view_.subject().empty() || (listing && !session_.scene().comparison)) return;
  if (std::exchange(subject_, view_.subject()) != subject_) arrange(listing ? 1.3 : 1);
}

void ColumnGrid::show_standings(std::optional<size_t> row) {
  const Stopwatch watch;
  for (const auto& [panel, notes] : notes_) {
    for (ReadoutView* readout : notes->readouts())
      readout->show_standing(row ? standing_of(run_.rows(), *row, readout->measure())
                                 : std::nullopt);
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

// A drawing under way is never dropped for a newer one, or a drag would show none.
void ColumnGrid::catch_up() {
  if (drawer_.busy()) return;
  std::vector<std::function<Reply()>> drawings;
  for (const Panel panel : shown_) {
    PanelView& picture = columns_.at(panel)->picture();
    if (picture.behind()) drawings.push_back(picture.catching_up());
  }
  if (drawings.empty()) return;
  const auto work = [this, drawings]() -> Reply {
    std::vector<Reply> replies(drawings.size());
    in_parallel(static_cast<int>(drawings.size()), [&](int i) { replies[i] = drawings[i](); });
    return [this, replies] {
      for (const Reply& reply : replies) reply();
      catch_up();
    };
  };
  drawer_.start(work, [this](const QString&) {
    for (const auto& [panel, column] : columns_) column->picture().discard_pictures();
  });
}

// Qt paints a parent first, so this is the moment to draw all the pictures side by side.
void ColumnGrid::paintEvent(QPaintEvent*) {
  catch_up();
  std::vector<std::function<void()>> drawings;
  for (const Panel panel : view_.options().panels()) {
    if (auto draw = columns_.at(panel)->picture().pending_drawing()) {
      drawings.push_back(std::move(draw));
    }
  }
  // One alone is left to its own turn, in which its loops get every core.
  if (drawings.size() < 2) return;
  in_parallel(static_cast<int>(drawings.size()), [&](int i) { drawings[i](); });
}

void ColumnGrid::resizeEvent(QResizeEvent*) {
  arrange();
}

std::vector<ColumnGrid::Arrangement> ColumnGrid::arrangements(int count) const {
  const int line = fontMetrics().height();
  const QSize least_for_notes(18 * line, 7 * line);
  std::vector<Arrangement> all;
  for (int across = 1; across <= count; ++across) {
    const int rows = (count + across - 1) / across;
    const auto step_within = [&](QSize room) {
      room += kColumnGap;
      return QSize(room.width() / across, room.height() / rows);
    };
    const auto add = [&](QSize room, QPoint notes, bool below) {
      all.push_back({across, below, step_within(room) - kColumnGap, {notes, rect().bottomRight()}});
    };
    const QSize step = step_within(size());
    const QPoint free(count % across * step.width(), (rows - 1) * step.height());
    if (free.x() > 0 && width() - free.x() >= least_for_notes.width() &&
        step.height() >= 2 * least_for_notes.height()) {
      add(size(), free, false);
      continue;
    }
    const QSize left = size() - least_for_notes;
    add({left.width() - kColumnGap.width(), height()}, {left.width(), 0}, false);
    add({width(), left.height() - kColumnGap.height()}, {0, left.height()}, true);
  }
  return all;
}

void ColumnGrid::arrange(double least_gain) {
  shown_ = view_.options().panels();
  in_columns_ = wants_columns(view_.options());
  for (const auto& [panel, column] : columns_)
    column->setVisible(std::ranges::count(shown_, panel) > 0);
  in_columns_ ? arrange_in_columns() : arrange_largest(least_gain);
}

void ColumnGrid::arrange_in_columns() {
  std::vector<Panel> row = shown_;
  std::erase(row, Panel::target);
  const int step = (width() + kColumnGap.width()) / static_cast<int>(row.size());
  const int across = step - kColumnGap.width();
  const QSize cell(across, std::min((height() - kColumnGap.height()) / 2, 3 * across / 2));
  const int below = cell.height() + kColumnGap.height();
  for (int x = 0; const Panel panel : row) {
    columns_.at(panel)->setGeometry({{x, 0}, cell});
    if (notes_.contains(panel)) notes_.at(panel)->setGeometry(x, below, across, height() - below);
    x += step;
  }
  columns_.at(Panel::target)->setGeometry({{0, below}, cell});
}

void ColumnGrid::arrange_largest(double least_gain) {
  const int count = static_cast<int>(shown_.size());
  const int heading = columns_.at(shown_[0])->heading_height();
  arranged_ = std::ranges::max(arrangements(count), {}, [&](const Arrangement& tried) {
    // A column too narrow for its heading counts for little, however thin the object.
    const double readable = std::min(1.0, tried.cell.width() / (11.0 * fontMetrics().height()));
    const bool same = tried.across == arranged_.across && tried.below == arranged_.below;
    return std::min(tried.cell.width() / subject_.width,
                    (tried.cell.height() - heading) / subject_.height) *
           readable * readable * (same ? least_gain : 1);
  });

  const auto [across, below, cell, room] = arranged_;
  const QSize step = cell + kColumnGap;
  for (int i = 0; i < count; ++i) {
    columns_.at(shown_[i])->setGeometry(
        {{i % across * step.width(), i / across * step.height()}, cell});
  }
  int spare = room.height() - 2 * kColumnGap.height();
  for (const auto& [panel, notes] : notes_) spare -= notes->least_height();
  QRect place = room;
  for (const auto& [panel, notes] : notes_) {
    if (below) {
      place.setWidth((room.width() - 2 * kColumnGap.width()) / 3);
    } else {
      place.setHeight(notes->least_height() + (panel == Panel::align ? 0 : spare / 2));
    }
    notes->setGeometry(place);
    place.translate(below ? QPoint(place.width() + kColumnGap.width(), 0)
                          : QPoint(0, place.height() + kColumnGap.height()));
  }
}

}  // namespace ads
