#include "ui/shapes/shapes_page.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMenu>

#include "core/analysis/atlas/differences.h"
#include "ui/plots/shape_space_plot.h"
#include "ui/shapes/variation_figure.h"

namespace ads {

class VariationTab : public QWidget {
 public:
  explicit VariationTab(const Collection& collection) : collection_(collection) {
    setAccessibleName("Where the collection varies");
    connect(&collection, &Collection::changed, this, [this] { figure_.reset(); });
  }

  const VariationFigure& figure() {
    if (!figure_) figure_.emplace(collection_.result()->mean, collection_.result()->variation);
    return *figure_;
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    if (!collection_.result()) return;
    QPainter painter(this);
    figure().paint(painter, rect().adjusted(0, 6, 0, 0), theme_of(*this), devicePixelRatio());
  }

 private:
  const Collection& collection_;
  std::optional<VariationFigure> figure_;
};

ShapesPage::ShapesPage(Collection& collection, LandmarkWork& landmarks, Notices& notices,
                       QMenu* exports)
    : collection_(collection),
      work_(landmarks),
      space_tab_(new SpaceTab(collection, landmarks)),
      variation_tab_(new VariationTab(collection)),
      landmark_tab_(new LandmarkTab(collection, landmarks, notices)),
      sheet_tab_(new SheetTab(collection, landmarks)) {
  parts_->addWidget(waiting_part());
  parts_->addWidget(ready_part(exports));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 6, 12, 4);
  layout->addWidget(outdated_);
  layout->addWidget(parts_, 1);
  outdated_->setObjectName("outdated");

  connect(&collection, &Collection::changed, this, &ShapesPage::follow_collection);
  connect(&collection, &Collection::outdated_changed, this, &ShapesPage::follow_collection);
  connect(groups_, &QPushButton::clicked, this, &ShapesPage::choose_groups);
}

QWidget* ShapesPage::waiting_part() {
  auto* about = new Label(&Theme::muted, 1.1);
  about->setText("Each image is aligned to the others, for their mean shape and how they vary.");
  auto* part = new QWidget;
  auto* column = new QVBoxLayout(part);
  column->addStretch(2);
  for (Label* label : {title_, about}) {
    label->setAlignment(Qt::AlignHCenter);
    label->setWordWrap(true);
    column->addWidget(label);
  }
  column->addStretch(3);
  return part;
}

QWidget* ShapesPage::ready_part(QMenu* exports) {
  auto* shown = new QStackedWidget;
  for (const auto& [name, tab] :
       std::initializer_list<std::pair<const char*, QWidget*>>{{"Shape space", space_tab_},
                                                               {"Variation", variation_tab_},
                                                               {"Landmarks", landmark_tab_},
                                                               {"Contact sheet", sheet_tab_}}) {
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

void ShapesPage::follow_collection() {
  parts_->setCurrentIndex(collection_.result() ? 1 : 0);
  title_->setText(collection_.name());
  groups_->setVisible(collection_.result() && collection_.shapes().groups().size() > 1);
  outdated_->show_notice(collection_.outdated()
                             ? Notice{"The folder’s images have changed since this was worked out.",
                                      {{"Update", [this] { collection_.renew(); }}}}
                             : Notice());
}

void ShapesPage::choose_groups() {
  const QStringList groups = collection_.shapes().groups();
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
  const auto chosen = [&] {
    return by_side([&](Side side) { return groups[boxes[side]->currentIndex()]; });
  };
  auto* verdict = new Label;
  verdict->setObjectName("group test");
  verdict->setMinimumHeight(2 * verdict->fontMetrics().lineSpacing());
  form->addRow(verdict);
  LatestJob tester;
  const auto show = [verdict](const QString& text) { verdict->setText(text); };
  const auto test = [&, result = collection_.result(), space = work_.space()] {
    show("Testing…");
    tester.start(
        [show, result, space, pair = chosen()]() -> Reply {
          QString text = "Whole object: " + group_test_text(test_groups(result->shapes, pair));
          if (space)
            text +=
                "\nLandmarks: " + group_test_text(test_groups(result->shapes, space->shapes, pair));
          return std::bind_front(show, text);
        },
        show);
  };
  for (const Side side : kSides)
    connect(boxes[side], &QComboBox::currentIndexChanged, &tester, test);
  test();
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton("Compare", QDialogButtonBox::AcceptRole);
  connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  form->addRow(buttons);
  if (dialog.exec() != QDialog::Accepted || !collection_.result()) return;
  collection_.show_means(chosen());
}

void ShapesPage::write_figure(const QString& path) const {
  tab() == Tab::variation ? variation_tab_->figure().write(path) : space_tab_->write_figure(path);
}

}  // namespace ads
