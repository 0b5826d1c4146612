#include "ui/window/main_window.h"

#include <QCloseEvent>

#include "ui/jobs/warm_up.h"
#include "ui/widgets/drop_area.h"

namespace ads {
namespace {

constexpr int kMegabytesOfPairsKept = 96;

}  // namespace

MainWindow::Tab::Tab(MainWindow& window, const Method& method)
    : workspace(window.pipeline_, window.engines_, method),
      bench(
          workspace,
          {.place = std::bind_front(&MainWindow::place, &window),
           .add = std::bind_front(&MainWindow::add_tab_like_current, &window),
           .close = [&window] { emit window.bar_->tabCloseRequested(window.bar_->currentIndex()); },
           .step =
               [bar = window.bar_](int tabs) {
                 bar->setCurrentIndex((bar->currentIndex() + bar->count() + tabs) % bar->count());
               }},
          window.settings_) {}

MainWindow::MainWindow(EngineFactory factory, const Method& method, ResultStore store)
    : pipeline_(kMegabytesOfPairsKept, std::move(store)), engines_(std::move(factory), pipeline_) {
  warm_up_libraries();
  setWindowIcon(QIcon(":/icons/ads.svg"));
  setAcceptDrops(true);
  lay_out();
  if (settings_.appearance != Appearance::system) apply_appearance(settings_.appearance);
  if (!restoreGeometry(settings_.geometry)) resize(1280, 720);

  connect(bar_, &QTabBar::currentChanged, this, &MainWindow::show_tab);
  // Queued, since the request may come from the tab's own menu.
  connect(bar_, &QTabBar::tabCloseRequested, this, &MainWindow::close_tab, Qt::QueuedConnection);
  add_tab(method);
}

MainWindow::~MainWindow() {
  for (const auto& tab : tabs_) tab->bench.disconnect(this);
}

void MainWindow::lay_out() {
  headers_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  auto* rows = new QVBoxLayout(this);
  rows->setContentsMargins({});
  rows->setSpacing(0);
  rows->addWidget(headers_);
  rows->addWidget(bar_);
  rows->addWidget(benches_, 1);
  connect(bar_, &TabStrip::tab_wanted, this, &MainWindow::add_tab_like_current);
}

Workbench& MainWindow::current() const {
  return *qobject_cast<Workbench*>(benches_->currentWidget());
}

Opener& MainWindow::place(const std::function<bool(const Opener&)>& holds) {
  const auto holder =
      std::ranges::find_if(tabs_, [&](const auto& tab) { return holds(tab->bench.opener()); });
  if (holder != tabs_.end()) {
    bar_->setCurrentIndex(static_cast<int>(holder - tabs_.begin()));
  } else if (!current().is_unused()) {
    add_tab_like_current();
  }
  return current().opener();
}

void MainWindow::add_tab(const Method& method) {
  Workbench& bench = tabs_.emplace_back(std::make_unique<Tab>(*this, method))->bench;
  headers_->addWidget(&bench.header());
  benches_->addWidget(&bench);
  bench.resize(benches_->size());  // Its docks may be laid out before it is.
  bench.centralWidget()->setFocus();
  connect(&bench, &Workbench::title_changed, this, &MainWindow::show_titles);
  bar_->setCurrentIndex(bar_->addTab({}));
}

void MainWindow::add_tab_like_current() {
  const Workspace& before = current().workspace();
  current().keep_settings();
  add_tab(before.session.method_for({}));
  current().workspace().view.change(
      [&](ViewOptions& options) { options.convention = before.view.options().convention; });
}

void MainWindow::close_tab(int index) {
  if (index >= bar_->count()) return;
  const int on_show = bar_->currentIndex();
  bar_->setCurrentIndex(index);  // Any question is about what is in view.
  if (!current().may_close()) return;
  if (tabs_.size() == 1) add_tab_like_current();
  bar_->setCurrentIndex(on_show != index ? on_show : index > 0 ? index - 1 : 1);
  const std::unique_ptr<Tab> closed = std::move(tabs_.at(index));
  tabs_.erase(tabs_.begin() + index);
  closed->bench.disconnect(this);
  bar_->removeTab(index);
}

void MainWindow::show_tab(int index) {
  Workbench& bench = tabs_.at(index)->bench;
  headers_->setCurrentWidget(&bench.header());
  benches_->setCurrentWidget(&bench);
  if (QWidget* focused = bench.focusWidget()) focused->setFocus();
  bench.workspace().engines.go_first();
  show_titles();
}

void MainWindow::show_titles() {
  for (int index = 0; index < bar_->count(); ++index) {
    const Workbench& bench = tabs_.at(index)->bench;
    bar_->set_title(index, bench.title(), bench.workspace().session.modified());
  }
  // Qt puts its mark for unsaved work at [*], and reads two of them as one of the name's own.
  setWindowTitle(current().is_unused() ? "ads[*]"
                                       : current().title().replace("[*]", "[*][*]") + " [*]– ads");
  setWindowModified(current().workspace().session.modified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  current().keep_settings();
  for (int index = 0; index < bar_->count(); ++index) {
    bar_->setCurrentIndex(index);
    if (!current().may_close()) return event->ignore();
  }
  settings_.geometry = saveGeometry();
  store_settings(settings_);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  accept_copy(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
  if (accept_copy(*event)) current().opener().open_content(event->mimeData());
}

}  // namespace ads
