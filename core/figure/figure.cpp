#include "core/figure/figure.h"

#include <algorithm>
#include <cmath>

#include <QPainterPath>

#include "core/figure/canvas.h"
#include "core/figure/panel_painter.h"
#include "core/figure/readouts.h"
#include "core/measure/summary.h"

namespace ads {
namespace {

constexpr double kMargin = 16;
constexpr double kColumnWidth = 240;
constexpr double kColumnGap = 10;
constexpr double kHeadingHeight = 28;
constexpr double kReadoutHeight = 54;
constexpr double kDetailHeight = 18;
constexpr int kWrapped = int{Qt::TextWordWrap} | Qt::TextDontClip;

Theme on_white() {
  return theme_on(Qt::white);
}

// Draws one line from its baseline, shortened to `room`, and gives its width.
double write_line(QPainter& painter, QPointF at, const QString& text, const QFont& font,
                  const QColor& colour, double room = kColumnWidth) {
  const QFontMetricsF metrics(font);
  const QString shown = metrics.elidedText(text, Qt::ElideMiddle, room);
  painter.setFont(font);
  painter.setPen(colour);
  painter.drawText(at, shown);
  return metrics.horizontalAdvance(shown);
}

// Word wrap, but a word too long for a line breaks anywhere.
int wrapping_for(const QString& text, const QFont& font, double width) {
  const QRectF needed = QFontMetricsF(font).boundingRect({0, 0, width, 0}, kWrapped, text);
  return needed.width() > width ? int{Qt::TextWrapAnywhere} | Qt::TextDontClip : kWrapped;
}

QString footnote(const Scene& scene, const FigureOptions& options) {
  QStringList parts{scene.source_name + " → " + scene.target_name, provenance(*scene.comparison),
                    convention_name(options.convention) + " convention"};
  const bool warps = std::ranges::any_of(
      options.panels, [](Panel panel) { return panel == Panel::align || panel == Panel::deform; });
  if (warps && options.overlays.outline && !scene.comparison->alignment.target_mask.empty()) {
    parts << "yellow: the target’s outline";
  }
  return parts.join(" · ");
}

void paint_annotation(QPainter& painter, const Annotation& note, const QRectF& cell) {
  const auto place = [&](QPointF p) {
    return cell.topLeft() + QPointF(p.x() * cell.width(), p.y() * cell.height());
  };
  const QPointF tail = place(note.tail);
  if (note.tip) {
    const QPointF tip = place(*note.tip);
    const double back = QLineF(tip, tail).angle();
    QPainterPath arrow(tail);
    arrow.lineTo(tip);
    arrow.moveTo(tip + QLineF::fromPolar(9, back + 25).p2());
    arrow.lineTo(tip);
    arrow.lineTo(tip + QLineF::fromPolar(9, back - 25).p2());
    painter.strokePath(arrow, QPen(Qt::white, 4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(arrow,
                       QPen(on_white().error, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  }
  if (note.text.isEmpty()) return;
  const QFont font = figure_font(13, QFont::Medium);
  QRectF plate({}, QFontMetricsF(font).size(Qt::TextSingleLine, note.text) + QSizeF(10, 4));
  plate.moveCenter(tail);
  painter.setPen(QPen(on_white().error, 1));
  painter.setBrush(Qt::white);
  painter.drawRoundedRect(plate, 3, 3);
  painter.setFont(font);
  painter.setPen(on_white().ink);
  painter.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip, note.text);
}

}  // namespace

Figure::Figure(std::vector<Scene> rows, FigureOptions options)
    : rows_(std::move(rows)),
      options_(std::move(options)),
      extent_(2 * kMargin + options_.panels.size() * (kColumnWidth + kColumnGap) - kColumnGap,
              kMargin),
      pixels_per_unit_(options_.width / extent_.width()) {
  for (size_t row = 0; row < rows_.size(); ++row) {
    if (row > 0) extent_.rheight() += kMargin;
    add_row(row);
  }
  if (!options_.caption.isEmpty()) {
    extent_.rheight() += 6;
    add_paragraph(options_.caption, figure_font(15), on_white().ink);
  }
  extent_.rheight() += kMargin - 4;
}

void Figure::add_paragraph(const QString& text, const QFont& font, const QColor& colour) {
  QRectF area(kMargin, extent_.height(), extent_.width() - 2 * kMargin, 0);
  const int flags = wrapping_for(text, font, area.width());
  area.setHeight(QFontMetricsF(font).boundingRect(area, flags, text).height());
  paragraphs_.push_back({text, font, colour, area});
  extent_.rheight() += area.height() + 4;
}

void Figure::add_row(size_t row) {
  const Scene& scene = rows_[row];
  const Comparison& comparison = *scene.comparison;
  const Theme theme = on_white();
  if (options_.sentence) add_paragraph(summary(comparison), figure_font(17), theme.ink);
  // Doubts are never optional.
  for (const Doubt doubt : comparison.doubts) {
    add_paragraph((undermines(doubt) ? "Unreliable. " : "Note. ") + doubt_text(doubt),
                  figure_font(13), undermines(doubt) ? theme.error : theme.warning);
  }

  QRectF area(kMargin, extent_.height() + kHeadingHeight, kColumnWidth,
              kColumnWidth * scene.cell_aspect());
  bool details = false;
  for (const Panel panel : options_.panels) {
    cells_.push_back({row, panel, area});
    area.translate(kColumnWidth + kColumnGap, 0);
    details |= !column_text(scene, panel, options_.convention, options_.overlays).detail.isEmpty();
  }
  extent_.setHeight(area.bottom() + kReadoutHeight + (details ? kDetailHeight : 0));
  add_paragraph(footnote(scene, options_), figure_font(12), theme.muted);
}

QSize Figure::size() const {
  return {options_.width, qRound(extent_.height() * pixels_per_unit_)};
}

std::vector<Figure::Cell> Figure::cells() const {
  std::vector<Cell> cells = cells_;
  for (Cell& cell : cells) {
    cell.area = {cell.area.topLeft() * pixels_per_unit_, cell.area.size() * pixels_per_unit_};
  }
  return cells;
}

void Figure::paint_column(QPainter& painter, const Cell& cell, double detail) const {
  const Theme theme = on_white();
  const Scene& scene = rows_[cell.row];
  const PanelContent content = panel_content(scene, cell.panel, options_.overlays);
  paint_panel(painter, content, {cell.area, {}, pixels_per_unit_ * detail}, theme);

  const ColumnText text = column_text(scene, cell.panel, options_.convention, options_.overlays);
  const QPointF heading = cell.area.topLeft() - QPointF(0, 7);
  const double taken =
      7 + write_line(painter, heading, text.title, figure_font(15, QFont::DemiBold),
                     panel_colour(cell.panel, theme));
  write_line(painter, heading + QPointF(taken, 0), text.subtitle, figure_font(13), theme.muted,
             kColumnWidth - taken);

  QPointF at = cell.area.bottomLeft();
  write_line(painter, at + QPointF(0, kReadoutHeight + 7), text.detail, figure_font(12),
             theme.muted);
  for (const Readout& readout : text.readouts) {
    painter.setFont(figure_font(13));
    painter.setPen(theme.muted);
    paint_measure_label(painter, at + QPointF(0, 20), readout.measure);
    write_line(painter, at + QPointF(0, 42), readout.value, figure_font(19, QFont::Medium),
               measure_colour(readout.measure, theme));
    at.rx() += kColumnWidth / 3;
  }
  if (content.scale) {
    painter.setFont(figure_font(12));
    const double width = text.readouts.size() > 1 ? 95 : 130;
    const QRectF area(cell.area.bottomRight() + QPointF(-width, 6), QSizeF(width, 42));
    paint_colour_bar(painter, *content.scale, area, theme);
  }
}

void Figure::paint(QPainter& painter, double detail) const {
  painter.save();
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
  painter.scale(pixels_per_unit_, pixels_per_unit_);
  for (const Paragraph& paragraph : paragraphs_) {
    painter.setFont(paragraph.font);
    painter.setPen(paragraph.colour);
    const int flags = wrapping_for(paragraph.text, paragraph.font, paragraph.area.width());
    painter.drawText(paragraph.area, flags, paragraph.text);
  }
  for (const Cell& cell : cells_) {
    // A preview of many rows paints only those in view.
    const QRectF column = cell.area.adjusted(0, -kHeadingHeight, 0, kReadoutHeight + kDetailHeight);
    if (!painter.hasClipping() || painter.clipBoundingRect().intersects(column)) {
      paint_column(painter, cell, detail);
    }
  }
  for (const Annotation& note : options_.annotations) {
    for (const Cell& cell : cells_) {
      if (cell.row == note.row && cell.panel == note.panel) {
        paint_annotation(painter, note, cell.area);
      }
    }
  }
  painter.restore();
}

QImage Figure::image(double scale) const {
  QImage image = blank_sheet(size() * scale, options_.dpi);
  QPainter painter(&image);
  painter.scale(scale, scale);
  paint(painter, scale);
  return image;
}

}  // namespace ads
