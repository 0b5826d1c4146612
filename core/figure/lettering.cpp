#include "core/figure/lettering.h"

#include "core/figure/canvas.h"
#include "core/figure/marks.h"
#include "core/figure/panel_painter.h"

namespace ads {
namespace {

double width_of(const QString& text, int size, QFont::Weight weight = QFont::Normal) {
  return QFontMetricsF(figure_font(size, weight)).horizontalAdvance(text);
}

// Sets items side by side, and starts a line where the next would not fit.
class Flow {
 public:
  Flow(Lettering::Room room, double gap) : room_(room), gap_(gap) {}

  Lettering::Room next(double width) {
    if (taken_ > 0 && taken_ + width > room_.width) {
      top_ = height_;
      taken_ = 0;
    }
    const Lettering::Room room{room_.x + taken_, room_.y + top_, room_.width - taken_};
    taken_ += width + gap_;
    return room;
  }
  void took(double height) { height_ = std::max(height_, top_ + height); }
  double height() const { return height_; }

 private:
  Lettering::Room room_;
  double gap_;
  double taken_ = 0;
  double top_ = 0;
  double height_ = 0;
};

}  // namespace

double Lettering::paragraph(Room room, const QString& text, const QColor& colour, int size,
                            QFont::Weight weight) {
  if (text.isEmpty()) return 0;
  const QFont font = figure_font(size, weight);
  QRectF area(room.x, room.y, room.width, 0);
  const auto needed = [&](int flags) {
    return QFontMetricsF(font).boundingRect(area, flags, text);
  };
  // A word too long for a line breaks anywhere.
  int flags = int{Qt::TextWordWrap} | Qt::TextDontClip;
  if (needed(flags).width() > room.width + 1) flags = int{Qt::TextWrapAnywhere} | Qt::TextDontClip;
  area.setHeight(needed(flags).height());
  strokes_.emplace_back([=](QPainter& painter) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(area, flags, text);
  });
  return area.height();
}

double Lettering::heading(Room room, const ColumnText& text, const QColor& colour) {
  constexpr int kSize = kSmallest + 1;
  const double taken = width_of(text.title, kSize, QFont::DemiBold) + 5;
  paragraph({room.x, room.y, taken}, text.title, colour, kSize, QFont::DemiBold);
  if (taken + width_of(text.subtitle, kSmallest) + 1 <= room.width) {
    paragraph({room.x + taken, room.y + 1, room.width - taken}, text.subtitle,
              theme_on(Qt::white).muted);
  }
  return kLine + 2;
}

double Lettering::readouts(Room room, const ColumnText& text, bool brief) {
  const Theme theme = theme_on(Qt::white);
  Flow flow(room, 9);
  for (const Readout& readout : text.readouts) {
    const double value = width_of(readout.reading.value, kSmallest, QFont::DemiBold);
    const QString& width = readout.reading.interval;
    const QString interval = width.isEmpty() ? width : "\u2009" + width;
    const double numbers = value + width_of(interval, kSmallest);
    const auto label_width = [&](bool only_symbol) {
      return width_of(readout_label(readout.measure, only_symbol) + ' ', kSmallest);
    };
    // The label gives way first, and then the interval takes a line of its own.
    const bool only_symbol = brief || label_width(false) + numbers > room.width;
    const double label = label_width(only_symbol);
    const Room at = flow.next(label + numbers);
    const bool wraps = !interval.isEmpty() && label + numbers > room.width;
    strokes_.emplace_back([=](QPainter& painter) {
      const QPointF baseline(at.x, at.y + kLine - 2);
      painter.setFont(figure_font(kSmallest));
      painter.setPen(theme.muted);
      paint_measure_label(painter, baseline, readout.measure, only_symbol);
      if (!interval.isEmpty())
        painter.drawText(baseline + (wraps ? QPointF(0, kLine) : QPointF(label + value, 0)),
                         interval);
      painter.setFont(figure_font(kSmallest, QFont::DemiBold));
      painter.setPen(measure_colour(readout.measure, theme));
      painter.drawText(baseline + QPointF(label, 0), readout.reading.value);
    });
    flow.took((wraps ? 2 : 1) * kLine + 1);
  }
  if (text.detail.isEmpty()) return flow.height();
  Room last = flow.next(width_of(text.detail, kSmallest) + 1);
  last.y += kLine - 2 - QFontMetricsF(figure_font(kSmallest)).ascent();
  flow.took(paragraph(last, text.detail, theme.muted) + 1);
  return flow.height();
}

double Lettering::findings(Room room, const std::vector<Finding>& findings) {
  constexpr double kSwatches = 28;
  const QColor ink = theme_on(Qt::white).ink;
  Flow flow(room, 10);
  for (size_t i = 0; i < findings.size(); ++i) {
    const std::optional<ColourChange>& change = findings[i].colours;
    const double indent = kLine + 2 + (change ? kSwatches + 4 : 0);
    const Room at = flow.next(indent + width_of(findings[i].text, kSmallest) + 1);
    strokes_.emplace_back([=](QPainter& painter) {
      paint_badge(painter, {at.x, at.y + 0.5, kLine - 1, kLine - 1}, i);
      if (change)
        paint_swatches(painter, *change, {at.x + kLine + 2, at.y + 2.5, kSwatches, 10}, ink);
    });
    flow.took(1 + paragraph({at.x + indent, at.y, at.width - indent}, findings[i].text, ink));
  }
  return flow.height();
}

double Lettering::colour_bar(Room room, const ColourScale& scale) {
  constexpr double kLength = 130;
  const Theme theme = theme_on(Qt::white);
  Flow flow(room, 7);
  const Room label = flow.next(width_of(scale.label(), kSmallest) + 1);
  flow.took(paragraph(label, scale.label(), theme.muted));
  const Room bar = flow.next(kLength);
  flow.took(kLine);
  strokes_.emplace_back([=](QPainter& painter) {
    painter.setFont(figure_font(kSmallest));
    paint_colour_bar(painter, scale, {bar.x, bar.y, std::min(kLength, bar.width), kLine}, theme);
  });
  return flow.height() + 2;
}

void Lettering::paint(QPainter& painter) const {
  for (const auto& stroke : strokes_) stroke(painter);
}

}  // namespace ads
