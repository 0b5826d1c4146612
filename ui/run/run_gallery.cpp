#include "ui/run/run_gallery.h"

#include <QFileInfo>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "core/figure/lettering.h"
#include "ui/run/list_columns.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

class TileDelegate : public QStyledItemDelegate {
 public:
  TileDelegate(const Run& run, const RunTable& table, QListView& list)
      : QStyledItemDelegate(&list),
        run_(run),
        table_(table),
        list_(list),
        thumbnails_(run, list.viewport(), 280, 300) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
    constexpr int kLeastWidth = 116;  // Tiles grow to fill their row.
    const int room = list_.width() - list_.verticalScrollBar()->sizeHint().width() - 4;
    const int width = room / std::max(1, room / kLeastWidth);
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
    QRect words = option.rect.adjusted(5, 5, -5, -4);
    const QRect well = words.adjusted(0, 0, 0, -option.fontMetrics.height() - 3);
    words.setTop(well.bottom() + 3);
    painter->fillRect(well, theme.well);
    thumbnails_.paint(*painter, well, row, Side::target);

    painter->setFont(scaled_font(option.font, 0.9));
    const QFontMetrics metrics = painter->fontMetrics();
    const int sorted = table_.order().sortColumn();
    const RunModel& rows = table_.rows();
    for (const int section :
         {sorted > kMarkColumn ? sorted : rows.section_of("d"), int{kMarkColumn}}) {
      const RowColumn& column = rows.column(section);
      if (column.name == "name" || column.name == "target") continue;
      const QString text =
          metrics.elidedText(column.text(row), Qt::ElideRight, words.width() * 2 / 3);
      painter->setPen(column.colour ? theme.*column.colour(row) : theme.ink);
      painter->drawText(words, Qt::AlignRight | Qt::AlignVCenter, text);
      if (!text.isEmpty()) words.setRight(words.right() - metrics.horizontalAdvance(text) - 4);
    }
    const auto marker =
        index.siblingAtColumn(rows.section_of("class")).data(Qt::DecorationRole).value<QPixmap>();
    if (!marker.isNull()) {
      painter->drawPixmap(words.left(), words.center().y() - 5, marker);
      words.setLeft(words.left() + 13);
    }
    const QString name = QFileInfo(run_.list().rows[row].target).completeBaseName();
    painter->setPen(theme.muted);
    painter->drawText(words, Qt::AlignVCenter | Qt::TextSingleLine,
                      metrics.elidedText(name, Qt::ElideMiddle, words.width()));
    painter->restore();
  }

 private:
  const Run& run_;
  const RunTable& table_;
  QListView& list_;
  mutable Thumbnails thumbnails_;
};

}  // namespace

RunGallery::RunGallery(const Run& run, const RunTable& table) {
  setAccessibleName("Gallery");
  setModel(table.model());
  setSelectionModel(table.selectionModel());
  setSelectionMode(ExtendedSelection);
  setSelectionBehavior(SelectRows);
  setItemDelegate(new TileDelegate(run, table, *this));
  setFlow(LeftToRight);
  setWrapping(true);
  setResizeMode(Adjust);
  setUniformItemSizes(true);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFrameShape(NoFrame);
  viewport()->setBackgroundRole(QPalette::Window);
  viewport()->setAttribute(Qt::WA_Hover);
  connect(&run, &Run::progressed, viewport(), qOverload<>(&QWidget::update));
}

void RunGallery::focusInEvent(QFocusEvent* event) {
  // The base class would make the first row current, which would replace the pair on show.
  if (currentIndex().isValid()) QListView::focusInEvent(event);
}

}  // namespace ads
