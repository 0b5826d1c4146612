#include "ui/window/docks.h"

#include <QDataStream>

#include "ui/view/details_panel.h"
#include "ui/widgets/setting_key.h"

namespace ads {

Docks::Docks(QMainWindow& window, Session& session, const Run& run, ViewState& view, Pages& pages,
             const Contents& contents)
    : window_(window),
      session_(session),
      run_(run),
      view_(view),
      pages_(pages),
      plots_panel_(contents.plots),
      browser_(contents.browser) {
  window.addDockWidget(Qt::BottomDockWidgetArea, browser_);
  plots_ = add_plain_dock("Plots", plots_panel_);
  notes_ = add_plain_dock("Notes", notes_edit_);
  details_ = add_plain_dock("Details", new DetailsPanel(session, view));
  connect_notes();

  plots_panel_->link_to(browser_->table());
  connect(&pages, &Pages::turned, this, [this] {
    arrange();
    if (run_.is_open()) browser_->focus_rows();
  });
  connect(&run, &Run::reset, this, [this](bool new_list) {
    arrange();
    if (new_list && run_.is_open()) browser_->focus_rows();
  });
  connect(&view, &ViewState::options_changed, this, [this] {
    const bool details = pages_.comparing() && view_.options().details;
    if (fitting_layout() != layout_ || shows_plots() == plots_->isHidden() ||
        details == details_->isHidden())
      arrange();
  });
  connect(browser_, &RunDock::layout_changed, this, &Docks::arrange);
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  arrange();
}

QDockWidget* Docks::add_plain_dock(const QString& name, QWidget* content) {
  auto* dock = new QDockWidget(name);
  dock->setObjectName(name.toLower());
  dock->setFeatures({});
  dock->setTitleBarWidget(new QWidget);
  dock->setWidget(content);
  window_.addDockWidget(Qt::BottomDockWidgetArea, dock);
  return dock;
}

void Docks::connect_notes() {
  notes_edit_->setAccessibleName("Notes");
  notes_edit_->setPlaceholderText("Notes, which are saved with the comparison");
  notes_edit_->setTabChangesFocus(true);
  connect(notes_edit_, &QPlainTextEdit::textChanged, this,
          [this] { session_.set_notes(notes_edit_->toPlainText()); });
  connect(&session_, &Session::opened, this, [this] {
    const QSignalBlocker not_an_edit(notes_edit_);
    const QString& notes = session_.request().notes;
    notes_edit_->setPlainText(notes);
    notes_wanted_ |= !notes.isEmpty();
    arrange();
  });
}

void Docks::want_notes(bool wanted) {
  notes_wanted_ = wanted;
  arrange();
  if (wanted) notes_edit_->setFocus();
}

void Docks::want_plots(bool wanted) {
  if (wanted && layout_ == kStrip) browser_->show_as(RunDock::Layout::table);
  view_.change([wanted](ViewOptions& options) { options.plots = wanted; });
}

Docks::Layout Docks::fitting_layout() const {
  const RunDock::Layout rows = browser_->shown_as();
  if (!pages_.comparing()) {
    if (!run_.is_open()) return kNoDocks;
    return rows == RunDock::Layout::strip ? kStripUnderPage : kBesidePage;
  }
  if (!run_.is_open() || view_.options().enlarged) return kPair;
  return std::array{kStrip, kTable, kGallery}.at(static_cast<size_t>(rows));
}

bool Docks::shows_plots() const {
  return (layout_ == kTable || layout_ == kGallery) && view_.options().plots;
}

void Docks::arrange() {
  const Layout layout = fitting_layout();
  const bool notes = pages_.comparing() && notes_wanted_;
  // Notes that come into view beside a list leave the pictures where they are.
  bool needs_room = notes && notes_->isHidden() && layout == kPair;
  if (layout != layout_) {
    // Left to Qt, a hidden dock's focus would pass to a picture, which keeps the arrow keys.
    const bool keeps_focus = layout > kPair && browser_->isAncestorOf(window_.focusWidget());
    if (!keeps_focus && !pages_.isAncestorOf(window_.focusWidget())) pages_.setFocus();
    states_[std::exchange(layout_, layout)] = window_.saveState(kSettingsVersion);
    browser_->stand_upright(list_is_beside());
    if (!window_.restoreState(states_.value(layout), kSettingsVersion)) {
      needs_room = true;
      plots_had_room_ = false;
      for (QDockWidget* dock : std::array<QDockWidget*, 3>{browser_, plots_, notes_})
        window_.addDockWidget(list_is_beside() ? Qt::LeftDockWidgetArea : Qt::BottomDockWidgetArea,
                              dock);
      window_.addDockWidget(Qt::RightDockWidgetArea, details_);
    }
  }
  browser_->setVisible(layout > kPair);
  needs_room |= shows_plots() && plots_->isHidden() && !std::exchange(plots_had_room_, true);
  plots_->setVisible(shows_plots());
  notes_->setVisible(notes);
  details_->setVisible(pages_.comparing() && view_.options().details);
  if (needs_room) share_room();
  if (layout == kStrip || layout == kStripUnderPage) {
    browser_->widget()->layout()->activate();
    window_.resizeDocks({browser_}, {1}, Qt::Vertical);  // As low as it may be.
  }
  emit changed();
}

void Docks::share_room() {
  const QSize whole = window_.window()->size();
  const auto down = [&](int percent) { return whole.height() * percent / 100; };
  const auto across = [&](int percent) { return whole.width() * percent / 100; };
  const QList<QDockWidget*> docks{browser_, plots_, notes_};
  window_.resizeDocks({details_}, {details_->minimumSizeHint().width()}, Qt::Horizontal);
  if (layout_ <= kPair) return window_.resizeDocks({notes_}, {down(11)}, Qt::Vertical);
  if (list_is_beside()) {
    window_.resizeDocks({browser_}, {across(layout_ == kGallery ? 22 : 38)}, Qt::Horizontal);
    return window_.resizeDocks(docks, {down(58), down(27), down(11)}, Qt::Vertical);
  }
  window_.resizeDocks({browser_}, {down(28)}, Qt::Vertical);
  window_.resizeDocks(docks, {across(74), across(26), across(18)}, Qt::Horizontal);
}

QByteArray Docks::state() {
  states_[layout_] = window_.saveState(kSettingsVersion);
  QByteArray bytes;
  QDataStream stream(&bytes, QIODevice::WriteOnly);
  stream << states_;
  return bytes;
}

void Docks::restore(const QByteArray& state) {
  QDataStream stream(state);
  stream >> states_;
  states_.removeIf([](const auto& entry) { return entry.key() < kNoDocks; });
}

}  // namespace ads
