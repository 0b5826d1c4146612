#include "ui/export/figure_contents.h"

#include <QBoxLayout>
#include <QPushButton>

#include "ui/widgets/label.h"

namespace ads {

FigureContents::FigureContents(std::vector<Scene>& rows, std::vector<size_t>& order)
    : rows_(rows), order_(order) {
  tree_->setAccessibleName("Rows and findings");
  tree_->setHeaderHidden(true);
  tree_->setIndentation(12);
  tree_->setWordWrap(true);
  tree_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  tree_->setMinimumHeight(5 * fontMetrics().height());
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(tree_, 1);
  if (rows.size() > 1) {
    auto* buttons = new QHBoxLayout;
    for (const auto& [text, way] : {std::pair("Move row up", -1), {"Move row down", 1}}) {
      auto* button = new QPushButton(text);
      button->setAutoDefault(false);
      connect(button, &QPushButton::clicked, this, [this, by = way] { move_row(by); });
      buttons->addWidget(button);
    }
    layout->addLayout(buttons);
  }
  connect(tree_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
    Scene& scene = rows_.at(tree_->indexOfTopLevelItem(item->parent()));
    const Finding& finding = scene.comparison->findings.at(item->parent()->indexOfChild(item));
    FindingEdit edit = edit_of(scene.finding_edits, finding);
    edit.in_figures = item->checkState(0) == Qt::Checked;
    scene.finding_edits = with_edit(scene.finding_edits, finding, edit);
    emit findings_chosen();
  });
  fill();
}

void FigureContents::fill() {
  const QSignalBlocker not_a_choice(tree_);
  tree_->clear();
  for (const Scene& scene : rows_) {
    auto* row = new QTreeWidgetItem(tree_, {scene.source_name + " → " + scene.target_name});
    for (const Finding& finding : scene.comparison->findings) {
      auto* item = new QTreeWidgetItem(row, {finding.text});
      item->setToolTip(0, plain_tooltip(finding.text));
      item->setCheckState(
          0, edit_of(scene.finding_edits, finding).in_figures ? Qt::Checked : Qt::Unchecked);
    }
    row->setExpanded(rows_.size() == 1);
  }
  tree_->setCurrentItem(tree_->topLevelItem(0));
}

void FigureContents::move_row(int by) {
  QTreeWidgetItem* item = tree_->currentItem();
  const int from = tree_->indexOfTopLevelItem(item && item->parent() ? item->parent() : item);
  const int to = from + by;
  if (from < 0 || to < 0 || to >= std::ssize(rows_)) return;
  std::swap(rows_[from], rows_[to]);
  std::swap(order_[from], order_[to]);
  fill();
  tree_->setCurrentItem(tree_->topLevelItem(to));
  emit rows_moved();
}

}  // namespace ads
