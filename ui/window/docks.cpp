#include "ui/window/docks.h"

#include <QDataStream>

#include "ui/widgets/setting_key.h"

namespace ads {

Docks::Docks(QMainWindow& window, Session& session, const Run& run, const ViewState& view,
             Pages& pages, const Contents& contents)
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
    if (fitting_layout() != layout_ || wants_plots() == plots_->isHidden()) arrange();
  });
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

Docks::Layout Docks::fitting_layout() const {
  if (!pages_.comparing()) return run_.is_open() ? kList : kNoDocks;
  return run_.is_open() && !view_.options().enlarged ? kList : kPair;
}

bool Docks::wants_plots() const {
  return layout_ == kList && pages_.comparing() && view_.options().plots;
}

void Docks::arrange() {
  const Layout layout = fitting_layout();
  const bool notes = pages_.comparing() && notes_wanted_;
  bool needs_room = notes && notes_->isHidden();
  if (layout != layout_) {
    // Left to Qt, a hidden dock's focus would pass to a picture, which keeps the arrow keys.
    if (!pages_.isAncestorOf(window_.focusWidget())) pages_.setFocus();
    states_[std::exchange(layout_, layout)] = window_.saveState(kSettingsVersion);
    if (!window_.restoreState(states_.value(layout), kSettingsVersion)) {
      needs_room = true;
      plots_had_room_ = false;
      window_.addDockWidget(Qt::LeftDockWidgetArea, browser_);
      window_.addDockWidget(Qt::LeftDockWidgetArea, plots_);
      window_.addDockWidget(layout == kList ? Qt::LeftDockWidgetArea : Qt::BottomDockWidgetArea,
                            notes_);
    }
  }
  browser_->setVisible(layout == kList);
  needs_room |= wants_plots() && plots_->isHidden() && !std::exchange(plots_had_room_, true);
  plots_->setVisible(wants_plots());
  notes_->setVisible(notes);
  if (needs_room) share_room();
  emit changed();
}

void Docks::share_room() {
  const auto down = [this](int percent) { return window_.height() * percent / 100; };
  if (layout_ != kList) return window_.resizeDocks({notes_}, {down(11)}, Qt::Vertical);
  window_.resizeDocks({browser_}, {window_.width() * 38 / 100}, Qt::Horizontal);
  window_.resizeDocks({browser_, plots_, notes_}, {down(55), down(34), down(11)}, Qt::Vertical);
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
}

}  // namespace ads
