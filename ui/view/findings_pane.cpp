#include "ui/view/findings_pane.h"

#include <QStyledItemDelegate>

#include "core/figure/marks.h"
#include "ui/view/error_strip.h"

namespace ads {
namespace {

// A finding's number, its words, which wrap, and its strength.
class FindingDelegate : public QStyledItemDelegate {
 public:
  explicit FindingDelegate(QListWidget* list) : QStyledItemDelegate(list), list_(*list) {}

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
    const QFontMetrics metrics = list_.fontMetrics();
    if (list_.isWrapping()) {
      const int words = metrics.horizontalAdvance(index.data().toString()) + kInset;
      return {words + 1000 - words_in({0, 0, 1000, 0}).width(), metrics.height() + 2 * kInset};
    }
    const QRect room = words_in({0, 0, list_.viewport()->width(), 1000});
    const QRect needed =
        list_.fontMetrics().boundingRect(room, Qt::TextWordWrap, index.data().toString());
    return {room.width(), needed.height() + 2 * kInset};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Theme theme = theme_of(list_);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    paint_choice(*painter, option, theme);
    const QRect inner = option.rect.adjusted(kInset, kInset, -kInset, -kInset);
    const int badge = list_.fontMetrics().height() + 2;
    paint_badge(*painter, QRectF(inner.left(), inner.top() - 1, badge, badge), index.row());
    painter->setPen(theme.ink);
    painter->drawText(words_in(option.rect), Qt::TextWordWrap, index.data().toString());
    painter->setPen(theme.muted);
    painter->drawText(inner, Qt::AlignRight, index.data(Qt::UserRole).toString());
    painter->restore();
  }

 private:
  static constexpr int kInset = 4;

  QRect words_in(const QRect& row) const {
    const int line = list_.fontMetrics().height();
    return row.adjusted(line + 3 * kInset, kInset, -2 * line - kInset, -kInset);
  }

  const QListWidget& list_;
};

}  // namespace

FindingsPane::FindingsPane(const Session& session, ViewState& view)
    : session_(session), view_(view), errors_(new ErrorStrip(session, view)) {
  auto* title = new Label(&Theme::ink, 1.08, QFont::DemiBold);
  title->setText("Findings");
  title->setFixedHeight(fontMetrics().height() + 6);
  hint_->elide(Qt::ElideNone);
  hint_->setObjectName("findings hint");
  none_->setObjectName("no findings");
  none_->setWordWrap(true);
  none_->setAlignment(Qt::AlignTop);
  none_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  list_->setAccessibleName("Findings");
  list_->setItemDelegate(new FindingDelegate(list_));
  list_->setWordWrap(true);
  list_->setResizeMode(QListView::Adjust);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setFrameShape(QFrame::NoFrame);
  list_->setFocusPolicy(Qt::TabFocus);
  list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  list_->viewport()->setAutoFillBackground(false);
  list_->viewport()->setAttribute(Qt::WA_Hover);
  list_->viewport()->setCursor(Qt::PointingHandCursor);

  auto* heading = new QHBoxLayout;
  heading->setSpacing(7);
  heading->addWidget(title);
  heading->addWidget(hint_, 1);
  auto* words = new QVBoxLayout;
  words->setSpacing(2);
  words->addLayout(heading);
  words->addWidget(list_, 1);
  words->addWidget(none_, 1);
  layout_->addLayout(words, 1);
  layout_->addWidget(errors_);

  connect(list_, &QListWidget::itemSelectionChanged, this, [this] {
    const QList<QListWidgetItem*> chosen = list_->selectedItems();
    if (!chosen.isEmpty()) view_.show_finding(list_->row(chosen[0]), session_.scene());
  });
  // Also where it is chosen already, and the view has been moved since.
  connect(list_, &QListWidget::clicked, this,
          [this](const QModelIndex& index) { view_.show_finding(index.row(), session_.scene()); });
  connect(&session, &Session::changed, this, &FindingsPane::list_findings);
  connect(&view, &ViewState::finding_changed, this, &FindingsPane::mark_chosen);
  list_findings();
}

void FindingsPane::lie_flat(bool flat) {
  layout_->setDirection(flat ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  layout_->setContentsMargins(flat ? QMargins(0, 4, 0, 0) : QMargins(4, 0, 0, 6));
  errors_->setMinimumWidth(flat ? 15 * fontMetrics().height() : 0);
  list_->setFlow(flat ? QListView::LeftToRight : QListView::TopToBottom);
  list_->setWrapping(flat);
}

void FindingsPane::list_findings() {
  const std::shared_ptr<const Comparison>& comparison = session_.scene().comparison;
  if (comparison && listed_.lock() == comparison) return;
  listed_ = comparison;
  const QSignalBlocker not_a_choice(list_);
  list_->clear();
  for (const Finding& finding : comparison ? comparison->findings : std::vector<Finding>()) {
    const QString strength = formatted(Measure::worst, finding.strength);
    auto* item = new QListWidgetItem(finding.text, list_);
    item->setData(Qt::UserRole, strength);
    item->setToolTip(QString("Strength %1, where 1 is the least that counts.\n%2×%3 pixels at (%4, "
                             "%5) in the target")
                         .arg(strength)
                         .arg(finding.box.width)
                         .arg(finding.box.height)
                         .arg(finding.box.x)
                         .arg(finding.box.y));
  }
  const bool any = list_->count() > 0;
  none_->setText(comparison && !any ? no_findings_text(*comparison) : QString());
  none_->setVisible(!any);
  list_->setVisible(any);
  mark_chosen();
}

void FindingsPane::mark_chosen() {
  const QSignalBlocker not_a_choice(list_);
  const std::optional<size_t> chosen = view_.finding();
  list_->setCurrentRow(chosen ? static_cast<int>(*chosen) : -1);
  if (!chosen) list_->clearSelection();
  hint_->setText(chosen ? "Space blinks the two" : list_->count() > 0 ? "click to zoom" : "");
}

}  // namespace ads
