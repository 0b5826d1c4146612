#include "ui/browser/browser_dock.h"

#include <QBoxLayout>
#include <QDir>

#include "core/base/duration.h"

namespace ads {

BrowserDock::BrowserDock(Collection& collection, PairTableView* table)
    : QDockWidget("Pairs"), collection_(collection), table_(table) {
  setObjectName("pairs");
  setFeatures(DockWidgetMovable | DockWidgetFloatable);
  name_->elide();
  count_->setObjectName("count");
  filter_->setAccessibleName("Filter");
  filter_->setPlaceholderText("Filter");
  filter_->setToolTip("Words to find in file names, classes or statuses, such as “car unreliable”");
  filter_->setClearButtonEnabled(true);
  filter_->setMaximumWidth(150);
  progress_->setAccessibleName("Pairs computed");
  progress_->setTextVisible(false);
  progress_->setFixedSize(70, 8);
  compute_->setFocusPolicy(Qt::TabFocus);

  // As the title bar, it costs no extra height, and the dock is dragged by the list's name.
  auto* bar = new QWidget;
  auto* layout = new QHBoxLayout(bar);
  layout->setContentsMargins(6, 2, 2, 4);
  layout->addWidget(name_, 1);
  for (QWidget* part : std::initializer_list<QWidget*>{count_, progress_, compute_, filter_}) {
    layout->addWidget(part);
  }
  setTitleBarWidget(bar);
  setWidget(table_);

  connect(filter_, &QLineEdit::textChanged, table_, &PairTableView::set_filter);
  connect(filter_, &QLineEdit::returnPressed, table_, [this] {
    table_->setFocus();
    table_->step(0);
  });
  connect(compute_, &QPushButton::clicked, this,
          [this] { collection_.compute_all(!collection_.computing_all()); });
  connect(&collection_, &Collection::progressed, this, &BrowserDock::show_progress);
  connect(&collection_, &Collection::reset, this, [this](bool new_list) {
    if (!new_list) return;
    const QString origin = QDir::cleanPath(QDir(collection_.list().origin).absolutePath());
    name_->setText(QFileInfo(origin).fileName());
    name_->setToolTip(plain_tooltip(origin));
    filter_->clear();
  });
}

void BrowserDock::start_filtering() {
  filter_->setFocus();
  filter_->selectAll();
}

void BrowserDock::show_progress() {
  const int total = static_cast<int>(collection_.list().rows.size());
  const int done = static_cast<int>(collection_.computed());
  QString text = QString("%1 of %2").arg(done).arg(total);
  if (const std::optional<double> left = collection_.seconds_left()) {
    text += " · " + time_left_text(*left);
  }
  count_->setText(text);
  progress_->setRange(0, total);
  progress_->setValue(done);
  progress_->setVisible(collection_.computing_all());
  compute_->setText(collection_.computing_all() ? "Cancel" : "Compute all");
  compute_->setEnabled(done < total || collection_.computing_all());
}

}  // namespace ads
