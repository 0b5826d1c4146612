#include "core/figure/lettering.h"

#include <numeric>

#include <QPainterPath>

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
  void move_to(double x) { taken_ = x - room_.x; }
  void took(double height) { height_ = std::max(height_, top_ + height); }
  double height() const { return height_; }

 private:
  Lettering::Room room_;
  double gap_;
  double taken_ = 0;
  double top_ = 0;
  double height_ = 0;
};

constexpr int kTitleSize = Lettering::kSmallest + 1;

double title_width(const ColumnText& text) {
  return width_of(text.title, kTitleSize, QFont::DemiBold) + 5;
}

QString interval_of(const Readout& readout) {
  return readout.reading.interval.isEmpty() ? QString() : "\u200a" + readout.reading.interval;
}

double label_width(const Readout& readout, bool brief) {
  return width_of(readout_label(readout.measure, brief) + ' ', Lettering::kSmallest);
}

double numbers_width(const Readout& readout) {
  return width_of(readout.reading.value, Lettering::kSmallest, QFont::DemiBold) +
         width_of(interval_of(readout), Lettering::kSmallest);
}

// For each readout, the widest among `rows`.
std::vector<double> readout_widths(const std::vector<ColumnText>& rows, bool brief) {
  std::vector<double> widths(rows.front().readouts.size());
  for (const ColumnText& row : rows) {
    for (size_t i = 0; i < widths.size(); ++i)
      widths[i] =
          std::max(widths[i], label_width(row.readouts[i], brief) + numbers_width(row.readouts[i]));
  }
  return widths;
}

// Where each readout starts on one line; empty if that has no room for them.
std::vector<double> line_up(Lettering::Room room, const std::vector<Readout>& readouts,
                            const std::vector<double>& widths,
                            const std::map<Panel, double>& stops) {
  constexpr double kLeastGap = 4;
  constexpr double kUsualGap = 8;
  const double spare = room.width - 1 - std::reduce(widths.begin(), widths.end());
  const double gap = std::min(kUsualGap, spare / std::max<double>(1, std::ssize(widths) - 1));
  if (gap < kLeastGap) return {};
  std::vector<double> starts(widths.size());
  const auto after = [&](size_t i) {
    return i == 0 ? room.x : starts[i - 1] + widths[i - 1] + gap;
  };
  for (size_t i = 0; i < starts.size(); ++i) {
    const Panel step = step_of(readouts[i].measure);
    const bool leads = i == 0 || step != step_of(readouts[i - 1].measure);
    starts[i] = leads && stops.contains(step) ? stops.at(step) : after(i);
  }
  double end = room.x + room.width - 1;
  for (size_t i = starts.size(); i-- > 0; end = starts[i] - gap)
    starts[i] = std::min(starts[i], end - widths[i]);
  for (size_t i = 0; i < starts.size(); ++i) starts[i] = std::max(starts[i], after(i));
  return starts;
}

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

bool Lettering::has_room(const ColumnText& text, double width) {
  return title_width(text) + width_of(text.subtitle, kSmallest) + 7 <= width;
}

double Lettering::heading(Room room, const ColumnText& text, const QColor& colour) {
  const double taken = title_width(text);
  paragraph({room.x, room.y, taken}, text.title, colour, kTitleSize, QFont::DemiBold);
  if (has_room(text, room.width)) {
    paragraph({room.x + taken, room.y + 1, room.width - taken}, text.subtitle,
              theme_on(Qt::white).muted);
  }
  return kLine + 2;
}

double Lettering::readouts(Room room, const ColumnText& text, bool brief,
                           const std::vector<ColumnText>& rows,
                           const std::map<Panel, double>& stops) {
  const Theme theme = theme_on(Qt::white);
  const std::vector<double> widths = readout_widths({text}, brief);
  std::vector<double> starts;
  if (!rows.empty()) starts = line_up(room, text.readouts, readout_widths(rows, brief), stops);
  if (starts.empty()) starts = line_up(room, text.readouts, widths, stops);
  Flow flow(room, 8);
  for (size_t i = 0; const Readout& readout : text.readouts) {
    const double value = width_of(readout.reading.value, kSmallest, QFont::DemiBold);
    const QString interval = interval_of(readout);
    const double numbers = numbers_width(readout);
    // The label gives way first, and then the interval takes a line of its own.
    const bool only_symbol = brief || label_width(readout, false) + numbers > room.width;
    const double label = label_width(readout, only_symbol);
    if (!starts.empty()) flow.move_to(starts[i]);
    const Room at = flow.next(widths[i++]);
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

double Lettering::key(Room room, const std::vector<ColourScale>& scales, bool outlined) {
  constexpr double kBar = 130;
  constexpr double kSample = 16;
  const Theme theme = theme_on(Qt::white);
  Flow flow(room, 7);
  for (const ColourScale& scale : scales) {
    flow.took(
        paragraph(flow.next(width_of(scale.label(), kSmallest) + 1), scale.label(), theme.muted));
    const Room bar = flow.next(kBar + 6);
    flow.took(kLine);
    strokes_.emplace_back([=](QPainter& painter) {
      painter.setFont(figure_font(kSmallest));
      paint_colour_bar(painter, scale, {bar.x, bar.y, std::min(kBar, bar.width), kLine}, theme);
    });
  }
  if (outlined) {
    const QString words = "target’s outline";
    const Room at = flow.next(kSample + 5 + width_of(words, kSmallest));
    strokes_.emplace_back([=](QPainter& painter) {
      QPainterPath line(QPointF(at.x, at.y + kLine / 2));
      line.lineTo(at.x + kSample, at.y + kLine / 2);
      stroke_with_halo(painter, line, kTargetOutline, 1.6);
    });
    flow.took(paragraph({at.x + kSample + 4, at.y, at.width - kSample - 4}, words, theme.muted));
  }
  return flow.height() + 2;
}

void Lettering::paint(QPainter& painter) const {
  for (const auto& stroke : strokes_) stroke(painter);
}

}  // namespace ads
