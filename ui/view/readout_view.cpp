#include "ui/view/readout_view.h"

#include <QBoxLayout>

namespace ads {
namespace {

class MeasureCaption : public QWidget {
 public:
  MeasureCaption(Measure measure, Measure widest) : measure_(measure) {
    setFont(scaled_font(font(), 0.92));
    setFixedSize(fontMetrics().size(0, readout_label(widest)) + QSize(5, 4));
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme_of(*this).muted);
    paint_measure_label(painter, QPointF(0, height() - 3 - fontMetrics().descent()), measure_);
  }

 private:
  Measure measure_;
};

}  // namespace

ReadoutView::ReadoutView(Measure measure, Measure widest)
    : measure_(measure),
      value_(new Label(std::bind_front(measure_colour, measure), 1.3, QFont::Medium)),
      interval_(new Label(&Theme::muted, 0.85)),
      gloss_(new Label(&Theme::ink, 0.92)) {
  value_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  value_->setAccessibleName(measure_label(measure));
  interval_->setAccessibleName("Uncertainty of " + measure_label(measure));
  interval_->setContentsMargins(0, 0, 0, 2);
  gloss_->setAccessibleName("Sense of " + measure_label(measure));
  gloss_->setContentsMargins(6, 0, 0, 2);
  gloss_->elide(Qt::ElideNone);
  auto* line = new QHBoxLayout(this);
  line->setContentsMargins({});
  line->setSpacing(2);
  line->addWidget(new MeasureCaption(measure, widest), 0, Qt::AlignBottom);
  line->addWidget(value_, 0, Qt::AlignBottom);
  line->addWidget(interval_, 0, Qt::AlignBottom);
  line->addWidget(gloss_, 1, Qt::AlignBottom);
  show_standing({});
}

void ReadoutView::show_value(const Readout& readout) {
  value_->setText(readout.reading.value);
  interval_->setText(readout.reading.interval);
  gloss_->setText(readout.gloss);
  describe();
}

void ReadoutView::show_standing(const std::optional<Standing>& standing) {
  standing_ = standing;
  QStringList lines{measure_help(measure_)};
  if (std::ranges::count(kUncertainMeasures, measure_) > 0)
    lines << "Nine in ten retakes of the scene would fall within ±.";
  if (standing) lines << standing->sentence;
  setToolTip(lines.join('\n'));
  describe();
}

void ReadoutView::describe() {
  value_->setAccessibleDescription(Reading{value_->text(), interval_->text()}.text() +
                                   (standing_ ? ". " + standing_->sentence : ""));
  update();
}

void ReadoutView::paintEvent(QPaintEvent*) {
  constexpr double kDot = 3;
  constexpr double kLength = 44;
  const double taken = gloss_->x() + (gloss_->text().isEmpty() ? 0 : gloss_->sizeHint().width());
  const double left = std::max(taken + 2 * kDot, width() - kLength);
  if (!standing_ || width() - left < kLength / 2) return;
  const Theme theme = theme_of(*this);
  const QColor colour = measure_colour(measure_, theme);
  const QLineF track(left, 0.58 * height(), width() - kDot, 0.58 * height());
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(interval_->font());
  painter.setPen(theme.muted);
  const QString words = "in the list";
  const double start = left - painter.fontMetrics().horizontalAdvance(words) - 2 * kDot;
  if (start > taken + 4 * kDot) painter.drawText(QPointF(start, track.y1() + 4), words);
  painter.setPen(QPen(blend(theme.paper, colour, 0.3), 2, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(track);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(track.pointAt(standing_->share), kDot, kDot);
}

}  // namespace ads
