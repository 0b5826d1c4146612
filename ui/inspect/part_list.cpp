#include "ui/inspect/part_list.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

#include "core/figure/inspection_report.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

class PartModel : public QAbstractListModel {
 public:
  PartModel(const Inspection& inspection, QObject* parent)
      : QAbstractListModel(parent), parts_(inspection.parts()) {
    connect(&inspection, &Inspection::about_to_change, this, [this] { beginResetModel(); });
    connect(&inspection, &Inspection::parts_changed, this, [this] { endResetModel(); });
  }

  int rowCount(const QModelIndex&) const override { return static_cast<int>(parts_.size()); }

  QVariant data(const QModelIndex& index, int role) const override {
    const Judgement& judgement = parts_.at(index.row()).judgement;
    if (role == Qt::ToolTipRole)
      return plain_tooltip(judgement.image + '\n' + verdict_sentence(judgement));
    if (role != Qt::DisplayRole) return {};
    return QFileInfo(judgement.image).fileName() + ": " + verdict_sentence(judgement);
  }

 private:
  const std::vector<Part>& parts_;
};

class PartDelegate : public QStyledItemDelegate {
 public:
  PartDelegate(const Inspection& inspection, QWidget* list)
      : QStyledItemDelegate(list), parts_(inspection.parts()), list_(*list) {}

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
    return {0, std::max(44, 2 * list_.fontMetrics().height() + 6) + 2 * kInset};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Part& part = parts_.at(index.row());
    const Judgement& judgement = part.judgement;
    const Theme theme = theme_of(list_);
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    paint_choice(*painter, option, theme);
    QRect room = option.rect.adjusted(kInset, kInset, -2 * kInset, -kInset);
    const QRect cell(room.topLeft(), QSize(room.height(), room.height()));
    painter->fillRect(cell, theme.well);
    QRectF picture({}, QSizeF(part.thumbnail.size()).scaled(cell.size(), Qt::KeepAspectRatio));
    picture.moveCenter(QRectF(cell).center());
    if (!part.thumbnail.isNull()) painter->drawImage(picture, part.thumbnail);
    room.setLeft(cell.right() + 2 * kInset);

    // Writes at the right end of a line, or across what is left of it.
    const auto write = [&](QRect& line, const QString& text, const QColor& colour,
                           Qt::AlignmentFlag side, Qt::TextElideMode cut = Qt::ElideRight) {
      const QFontMetrics metrics = painter->fontMetrics();
      painter->setPen(colour);
      painter->drawText(line, side | Qt::AlignVCenter | Qt::TextSingleLine,
                        metrics.elidedText(text, cut, line.width()));
      line.setRight(line.right() - metrics.horizontalAdvance(text + "  "));
    };
    QRect upper = judgement.reason.isEmpty() ? room : room.adjusted(0, 2, 0, -room.height() / 2);
    QRect lower = room.adjusted(0, room.height() / 2, 0, -2);
    write(lower, judgement.reason, theme.muted, Qt::AlignLeft);
    write(upper, score_text(judgement), theme.muted, Qt::AlignRight);
    upper.setRight(
        std::min(upper.right(), room.right() - option.fontMetrics.horizontalAdvance("00.00 ")));
    QFont strong = option.font;
    strong.setWeight(QFont::DemiBold);
    painter->setFont(strong);
    write(upper, verdict_name(judgement.verdict), verdict_colour(judgement.verdict, theme),
          Qt::AlignRight);
    painter->setFont(option.font);
    write(upper, QFileInfo(judgement.image).fileName(), theme.ink, Qt::AlignLeft, Qt::ElideMiddle);
    painter->restore();
  }

 private:
  static constexpr int kInset = 4;

  const std::vector<Part>& parts_;
  const QWidget& list_;
};

}  // namespace

PartList::PartList(Inspection& inspection, const Session& session) : inspection_(inspection) {
  setAccessibleName("Parts");
  setModel(new PartModel(inspection, this));
  setItemDelegate(new PartDelegate(inspection, this));
  setUniformItemSizes(true);
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollMode(ScrollPerPixel);
  viewport()->setAutoFillBackground(false);
  viewport()->setAttribute(Qt::WA_Hover);
  // New results must not scroll the list from under the user.
  connect(&inspection, &Inspection::parts_changed, this, [this] {
    setAutoScroll(false);
    follow_session();
    setAutoScroll(true);
  });
  connect(&session, &Session::changed, this, &PartList::follow_session);
}

void PartList::follow_session() {
  const QScopedValueRollback following(following_, true);
  const std::optional<size_t> shown = inspection_.shown();
  const QModelIndex index = shown ? model()->index(static_cast<int>(*shown), 0) : QModelIndex();
  selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
}

void PartList::step(int rows) {
  const int row = currentIndex().isValid() ? currentIndex().row() + rows : 0;
  if (model()->hasIndex(row, 0)) setCurrentIndex(model()->index(row, 0));
}

void PartList::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QListView::currentChanged(current, previous);
  if (following_ || !current.isValid() || inspection_.show(current.row())) return;
  QTimer::singleShot(0, this, &PartList::follow_session);
}

// Qt would make the first row current, and so open it.
void PartList::focusInEvent(QFocusEvent* event) {
  {
    const QScopedValueRollback following(following_, true);
    QListView::focusInEvent(event);
  }
  follow_session();
}

void PartList::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Delete || !currentIndex().isValid())
    return QListView::keyPressEvent(event);
  inspection_.remove(currentIndex().row());
}

}  // namespace ads
