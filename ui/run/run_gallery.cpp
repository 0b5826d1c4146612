#include "ui/run/run_gallery.h"

#include <QApplication>
#include <QFileInfo>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolTip>

#include "ui/run/list_columns.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

constexpr int kTileInset = 5;

int worded_tile_height(const QFont& font) {
  return 5 * QFontMetrics(scaled_font(font, 0.9)).lineSpacing() + 2 * kTileInset + 3;
}

class TileDelegate : public QStyledItemDelegate {
 public:
  TileDelegate(const Run& run, const RunTable& table, QListView& list)
      : QStyledItemDelegate(&list),
        run_(run),
        table_(table),
        list_(list),
        thumbnails_(run, list.viewport(), 280, 300) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
    const int least = (worded() ? 18 : 7) * option.fontMetrics.height();
    if (!list_.isWrapping()) return {least + 8, worded_tile_height(option.font)};
    // Tiles grow to fill their row.
    const int room = list_.width() - list_.verticalScrollBar()->sizeHint().width() - 4;
    const int width = room / std::max(1, room / least);
    if (worded()) return {width, worded_tile_height(option.font)};
    const auto& source = run_.list().common_source;
    const double tallness =
        source ? std::clamp(1 / source->image.size().aspectRatio(), 0.5, 1.25) : 0.75;
    return {width, qRound(tallness * (width - 10)) + option.fontMetrics.height() + 14};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const size_t row = table_.order().list_row(index.row());
    const Theme theme = theme_of(list_);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    paint_choice(*painter, option, theme);
    painter->setFont(scaled_font(option.font, 0.9));
    const int line = painter->fontMetrics().lineSpacing() + 3;
    QRect well = option.rect.adjusted(kTileInset, kTileInset, -kTileInset, -kTileInset);
    QRect words = well;
    if (worded()) {
      well.setWidth(well.height() * (run_.list().common_source ? 10 : 7) / 10);
      words.setLeft(well.right() + 8);
      paint_sentence(*painter, words.adjusted(0, line, 0, 0), row, theme);
      words.setHeight(line);
    } else {
      well.setHeight(well.height() - line);
      words.setTop(well.bottom() + 3);
    }
    if (!run_.list().common_source) {
      well.setHeight(well.height() / 2 - 1);
      painter->fillRect(well, theme.well);
      thumbnails_.paint(*painter, well, row, Side::source);
      well.translate(0, well.height() + 2);
    }
    painter->fillRect(well, theme.well);
    thumbnails_.paint(*painter, well, row, Side::target);
    paint_heading(*painter, words, index, theme);
    painter->restore();
  }

  bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem&,
                 const QModelIndex& index) override {
    if (!index.isValid()) return false;
    const size_t row = table_.order().list_row(index.row());
    const QString files =
        index.siblingAtColumn(kPicturesColumn).data(Qt::AccessibleTextRole).toString();
    QToolTip::showText(event->globalPos(),
                       plain_tooltip((files + '\n' + row_sentence(run_, row)).trimmed()), view);
    return true;
  }

 private:
  bool worded() const { return run_.list().kind != PairList::Kind::specimens; }

  // The pose is left out where both sentences do not fit.
  void paint_sentence(QPainter& painter, const QRect& room, size_t row, const Theme& theme) const {
    QString text = row_sentence(run_, row);
    if (elided_lines(text, painter.font(), room.size()) != text && !run_.analysis().details)
      text = text.section(". ", 0, 0) + '.';
    const RowColumn::Colour colour = describe(run_.rows().status(row)).colour;
    painter.setPen(theme.*(colour == &Theme::error || text.isEmpty() ? colour : &Theme::ink));
    if (text.isEmpty()) text = run_.rows().status_text(row);
    painter.drawText(room, Qt::TextWordWrap, elided_lines(text, painter.font(), room.size()));
  }

  void paint_heading(QPainter& painter, QRect words, const QModelIndex& index,
                     const Theme& theme) const {
    const size_t row = table_.order().list_row(index.row());
    const QFontMetrics metrics = painter.fontMetrics();
    const int sorted = table_.order().sortColumn();
    const RunModel& rows = table_.rows();
    for (const int section :
         {sorted > kMarkColumn ? sorted : rows.section_of("d"), int{kMarkColumn}}) {
      const RowColumn& column = rows.column(section);
      if (QStringList{"name", "target", "summary", "reason"}.contains(column.name)) continue;
      QString text = column.text(row).section(" ±", 0, 0);
      if (worded() && column.number && !text.isEmpty()) text.prepend(column.name + ' ');
      text = metrics.elidedText(text, Qt::ElideRight, words.width() * 2 / 3);
      painter.setPen(column.colour ? theme.*column.colour(row) : theme.ink);
      painter.drawText(words, Qt::AlignRight | Qt::AlignVCenter, text);
      if (!text.isEmpty()) words.setRight(words.right() - metrics.horizontalAdvance(text) - 4);
    }
    const auto marker =
        index.siblingAtColumn(rows.section_of("class")).data(Qt::DecorationRole).value<QPixmap>();
    if (!marker.isNull()) {
      painter.drawPixmap(words.left(), words.center().y() - 5, marker);
      words.setLeft(words.left() + 13);
    }
    const QString name = (run_.list().common_source ? QString() : QString("%1  ").arg(row + 1)) +
                         QFileInfo(run_.list().rows[row].target).completeBaseName();
    painter.setPen(theme.muted);
    painter.drawText(words, Qt::AlignVCenter | Qt::TextSingleLine,
                     metrics.elidedText(name, Qt::ElideMiddle, words.width()));
  }

  const Run& run_;
  const RunTable& table_;
  QListView& list_;
  mutable Thumbnails thumbnails_;
};

}  // namespace

QString row_sentence(const Run& run, size_t row) {
  if (run.analysis().details) return run.analysis().details(row);
  const PairResult* result = run.rows().result(row);
  return !result ? QString() : result->summary.isEmpty() ? result->message : result->summary;
}

RunGallery::RunGallery(const Run& run, const RunTable& table) : table_(table) {
  setAccessibleName("Gallery");
  setModel(table.model());
  setSelectionModel(table.selectionModel());
  setSelectionMode(ExtendedSelection);
  setSelectionBehavior(SelectRows);
  setItemDelegate(new TileDelegate(run, table, *this));
  setFlow(LeftToRight);
  setResizeMode(Adjust);
  setUniformItemSizes(true);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollMode(ScrollPerPixel);
  setFrameShape(NoFrame);
  viewport()->setBackgroundRole(QPalette::Window);
  viewport()->setAttribute(Qt::WA_Hover);
  connect(&run, &Run::progressed, viewport(), qOverload<>(&QWidget::update));
}

void RunGallery::set_in_one_line(bool on) {
  setWrapping(!on);
  setHorizontalScrollBarPolicy(on ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(on ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
  const int line = worded_tile_height(font()) + horizontalScrollBar()->sizeHint().height();
  setMinimumHeight(on ? line : 0);
  setMaximumHeight(on ? line : QWIDGETSIZE_MAX);
}

// A strip shows the rows ahead, but does not move under a click.
void RunGallery::scrollTo(const QModelIndex& index, ScrollHint hint) {
  const bool centres = !isWrapping() && !viewport()->underMouse();
  QListView::scrollTo(index, centres ? PositionAtCenter : hint);
}

// In a strip, Shift with Up and Down selects as it does in the table.
QModelIndex RunGallery::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
  if (!isWrapping() && action == MoveUp) action = MoveLeft;
  if (!isWrapping() && action == MoveDown) action = MoveRight;
  return QListView::moveCursor(action, modifiers);
}

void RunGallery::wheelEvent(QWheelEvent* event) {
  if (isWrapping()) return QListView::wheelEvent(event);
  QApplication::sendEvent(horizontalScrollBar(), event);
}

void RunGallery::paintEvent(QPaintEvent* event) {
  QListView::paintEvent(event);
  table_.explain_if_empty(*viewport());
}

void RunGallery::focusInEvent(QFocusEvent* event) {
  // The base class would make the first row current, which would replace the pair on show.
  if (currentIndex().isValid()) QListView::focusInEvent(event);
}

}  // namespace ads
