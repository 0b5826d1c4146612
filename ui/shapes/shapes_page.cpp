#include "ui/shapes/shapes_page.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMenu>

#include "ui/plots/shape_space_plot.h"
#include "ui/shapes/variation_figure.h"

namespace ads {

class VariationTab : public QWidget {
 public:
  explicit VariationTab(const ShapeStudy& study) : study_(study) {
    setAccessibleName("Where the collection varies");
    connect(&study, &ShapeStudy::changed, this, [this] { figure_.reset(); });
  }

  const VariationFigure& figure() {
    if (!figure_) figure_.emplace(study_.result()->mean, study_.result()->variation);
    return *figure_;
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    if (!study_.result()) return;
    QPainter painter(this);
    figure().paint(painter, rect().adjusted(0, 6, 0, 0), theme_of(*this), devicePixelRatio());
  }

 private:
  const ShapeStudy& study_;
  std::optional<VariationFigure> figure_;
};

ShapesPage::ShapesPage(ShapeStudy& study, LandmarkWork& landmarks, Notices& notices, QMenu* exports)
    : study_(study),
      space_tab_(new SpaceTab(study)),
      variation_tab_(new VariationTab(study)),
      landmark_tab_(new LandmarkTab(study, landmarks, notices)) {
  parts_->addWidget(waiting_part());
  parts_->addWidget(ready_part(exports));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 6, 12, 4);
  layout->addWidget(outdated_);
  layout->addWidget(parts_, 1);
  outdated_->setObjectName("outdated");

  connect(&study, &ShapeStudy::progressed, this, &ShapesPage::follow_progress);
  connect(cancel_, &QPushButton::clicked, &study, &ShapeStudy::cancel);
  connect(go_on_, &QPushButton::clicked, &study, &ShapeStudy::start);
  connect(close_, &QPushButton::clicked, this, &ShapesPage::close_wanted);
  connect(groups_, &QPushButton::clicked, this, &ShapesPage::choose_groups);
}

QWidget* ShapesPage::waiting_part() {
  auto* about = new Label(&Theme::muted, 1.1);
  about->setText("Each image is aligned to the others, for their mean shape and how they vary.");
  title_->elide();
  activity_->setObjectName("activity");
  activity_->setWordWrap(true);
  progress_->setAccessibleName("Progress of the collection");
  progress_->setRange(0, 1000);
  progress_->setTextVisible(false);
  progress_->setFixedHeight(6);
  auto* buttons = new QHBoxLayout;
  for (QPushButton* button : {cancel_, go_on_, close_}) buttons->addWidget(button);
  buttons->addStretch();

  auto* column = new QVBoxLayout;
  column->addStretch(2);
  column->addWidget(title_);
  column->addWidget(about);
  column->addSpacing(20);
  column->addWidget(progress_);
  column->addWidget(activity_);
  column->addSpacing(12);
  column->addLayout(buttons);
  column->addStretch(3);
  auto* part = new QWidget;
  auto* across = new QHBoxLayout(part);
  across->addStretch(1);
  across->addLayout(column, 2);
  across->addStretch(1);
  return part;
}

QWidget* ShapesPage::ready_part(QMenu* exports) {
  auto* shown = new QStackedWidget;
  for (const auto& [name, tab] :
       std::initializer_list<std::pair<const char*, QWidget*>>{{"Shape space", space_tab_},
                                                               {"Variation", variation_tab_},
                                                               {"Landmarks", landmark_tab_}}) {
    tabs_->addTab(name);
    shown->addWidget(tab);
  }
  tabs_->setAccessibleName("Views of the collection");
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  connect(tabs_, &QTabBar::currentChanged, shown, &QStackedWidget::setCurrentIndex);
  auto* export_button = new QPushButton("Export");
  export_button->setMenu(exports);

  auto* top = new QHBoxLayout;
  top->addWidget(tabs_, 1);
  for (QPushButton* button : {groups_, export_button}) {
    button->setFocusPolicy(Qt::TabFocus);
    top->addWidget(button);
  }
  auto* part = new QWidget;
  auto* layout = new QVBoxLayout(part);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->addLayout(top);
  layout->addWidget(shown, 1);
  return part;
}

void ShapesPage::follow_progress() {
  const bool working = study_.state() == ShapeStudy::State::working;
  parts_->setCurrentIndex(study_.result() ? 1 : 0);
  title_->setText(study_.name());
  activity_->setText(study_.activity());
  progress_->setValue(qRound(study_.share_done() * progress_->maximum()));
  progress_->setVisible(working);
  cancel_->setVisible(working);
  go_on_->setVisible(!working);
  close_->setVisible(!working);
  groups_->setVisible(study_.result() && study_.collection().groups().size() > 1);
  outdated_->show_notice(study_.outdated()
                             ? Notice{"The folder’s images have changed since this was worked out.",
                                      {{"Update", [this] { study_.start(); }}}}
                             : Notice());
}

void ShapesPage::choose_groups() {
  const QStringList groups = study_.collection().groups();
  QDialog dialog(this);
  dialog.setWindowTitle("Compare two groups’ means");
  auto* form = new QFormLayout(&dialog);
  const auto boxes = by_side([&](Side side) {
    auto* box = new QComboBox;
    for (const QString& group : groups) box->addItem(group_title(group));
    box->setCurrentIndex(static_cast<int>(side));
    return box;
  });
  form->addRow("&Source", boxes.source);
  form->addRow("&Target", boxes.target);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton("Compare", QDialogButtonBox::AcceptRole);
  connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  form->addRow(buttons);
  if (dialog.exec() != QDialog::Accepted) return;
  study_.show_means(by_side([&](Side side) { return groups[boxes[side]->currentIndex()]; }));
}

void ShapesPage::write_figure(const QString& path) const {
  tab() == Tab::variation ? variation_tab_->figure().write(path) : space_tab_->write_figure(path);
}

}  // namespace ads
