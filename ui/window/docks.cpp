#include "ui/window/docks.h"

#include <QDataStream>
#include <QResizeEvent>

#include "ui/widgets/setting_key.h"

namespace ads {

Docks::Docks(QMainWindow& window, Session& session, const Collection& collection,
             const ViewState& view, Pages& pages, const Contents& contents)
    : window_(window),
      session_(session),
      collection_(collection),
      view_(view),
      pages_(pages),
      plots_panel_(contents.plots),
      inputs_(add_plain_dock("Inputs", contents.inputs)),
      browser_(contents.browser) {
  window.addDockWidget(Qt::BottomDockWidgetArea, browser_);
  plots_ = add_plain_dock("Plots", plots_panel_);
  notes_ = add_plain_dock("Notes", notes_edit_);
  connect_notes();

  connect(plots_panel_, &PlotsPanel::row_chosen, &browser_->table(), &PairTableView::go_to);
  connect(&pages, &Pages::turned, this, &Docks::arrange);
  connect(&collection, &Collection::reset, this, &Docks::arrange);
  connect(&view, &ViewState::options_changed, this, [this] {
    if (fitting_layout() != layout_) arrange();
  });
  window.installEventFilter(this);
  arrange();
}

// Qt gives all new height to the columns, whose pictures are bound by width and cannot use it.
bool Docks::eventFilter(QObject*, QEvent* event) {
  if (event->type() != QEvent::Resize || !inputs_->isVisible() || layout_ == kAside) return false;
  const int before = static_cast<QResizeEvent*>(event)->oldSize().height();
  if (before <= 0) return false;
  // The share is kept between steps of a resize, each of which would round to nothing.
  if (inputs_->height() != given_height_) height_share_ = double(inputs_->height()) / before;
  given_height_ = qRound(height_share_ * window_.height());
  window_.resizeDocks({inputs_}, {given_height_}, Qt::Vertical);
  return false;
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

void Docks::want_plots(bool wanted) {
  plots_wanted_ = wanted;
  arrange();
}

void Docks::want_notes(bool wanted) {
  notes_wanted_ = wanted;
  arrange();
  if (wanted) notes_edit_->setFocus();
}

Docks::Layout Docks::fitting_layout() const {
  if (!pages_.comparing()) return kWelcome;
  if (view_.options().enlarged) return kAside;
  if (collection_.is_open()) return kList;
  const bool tall = session_.scene().cell_aspect() > 1;
  return tall && !plots_wanted_ ? kAside : kPair;
}

void Docks::arrange() {
  const Layout layout = fitting_layout();
  const bool comparing = layout != kWelcome;
  bool needs_room = comparing && notes_wanted_ && notes_->isHidden();
  if (layout != layout_) {
    // Left to Qt, a hidden dock's focus would pass to a picture, which keeps the arrow keys.
    if (!pages_.isAncestorOf(window_.focusWidget())) pages_.setFocus();
    states_[std::exchange(layout_, layout)] = window_.saveState(kSettingsVersion);
    if (!window_.restoreState(states_.value(layout), kSettingsVersion)) {
      needs_room = true;
      for (QDockWidget* dock : std::array<QDockWidget*, 4>{inputs_, browser_, plots_, notes_}) {
        window_.addDockWidget(layout == kAside ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea,
                              dock);
      }
    }
  }
  inputs_->setVisible(comparing);
  browser_->setVisible(layout == kList);
  plots_->setVisible(plots_wanted_ && (layout == kPair || layout == kList));
  notes_->setVisible(comparing && notes_wanted_);
  if (needs_room) share_room();
  emit changed();
}

void Docks::share_room() {
  const auto across = [this](int percent) { return window_.width() * percent / 100; };
  const auto down = [this](int percent) { return window_.height() * percent / 100; };
  if (layout_ == kAside) {
    window_.resizeDocks({inputs_}, {across(17)}, Qt::Horizontal);
    window_.resizeDocks({inputs_, notes_}, {down(60), down(30)}, Qt::Vertical);
    return;
  }
  const bool listing = layout_ == kList;
  window_.resizeDocks({inputs_}, {down(listing ? 34 : 30)}, Qt::Vertical);
  window_.resizeDocks(
      {inputs_, browser_, plots_, notes_},
      {across(listing ? 12 : 50), across(56), across(listing ? 32 : 50), across(25)},
      Qt::Horizontal);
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
