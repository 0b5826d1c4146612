#include "ui/view/readout_view.h"

namespace ads {
namespace {

constexpr int kStandingHeight = 6;

class MeasureCaption : public QWidget {
 public:
  explicit MeasureCaption(Measure measure) : measure_(measure) {
    setFont(scaled_font(font(), 0.92));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  }

  QSize sizeHint() const override {
    return fontMetrics().size(0, readout_label(measure_)).grownBy(contentsMargins()) + QSize(2, 2);
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme_of(*this).muted);
    paint_measure_label(painter, QPointF(0, contentsRect().bottom() - fontMetrics().descent()),
                        measure_);
  }

 private:
  Measure measure_;
};

}  // namespace

ReadoutView::ReadoutView(Measure measure)
    : measure_(measure),
      value_(new Label([measure](const Theme& theme) { return measure_colour(measure, theme); },
                       1.3, QFont::Medium)),
      interval_(new Label(&Theme::muted, 0.85)) {
  value_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  value_->setAccessibleName(measure_label(measure));
  // In a narrow column the interval gives way, whole, before the value does.
  interval_->elide(Qt::ElideNone);
  interval_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  interval_->setMinimumWidth(1);
  layout_->setContentsMargins(0, 0, 0, kStandingHeight);
  layout_->addWidget(new MeasureCaption(measure), 0, Qt::AlignLeft | Qt::AlignBottom);
  interval_->setAccessibleName("Uncertainty of " + measure_label(measure));
  interval_->setContentsMargins(0, 0, 0, 2);
  auto* numbers = new QHBoxLayout;
  numbers->setSpacing(2);
  numbers->addWidget(value_, 0, Qt::AlignBottom);
  numbers->addWidget(interval_, 1, Qt::AlignBottom);
  layout_->addLayout(numbers);
  set_on_one_line(false);
  show_standing({});
}

void ReadoutView::show_value(const Reading& reading) {
  value_->setText(reading.value);
  interval_->setText(reading.interval);
  value_->setAccessibleDescription(reading.text() + (standing_ ? ". " + standing_->sentence : ""));
}

void ReadoutView::show_standing(const std::optional<Standing>& standing) {
  standing_ = standing;
  QStringList lines{measure_help(measure_)};
  if (std::ranges::count(kUncertainMeasures, measure_) > 0)
    lines << "Nine in ten retakes of the scene would fall within ±.";
  if (standing) lines << standing->sentence;
  setToolTip(lines.join('\n'));
  show_value({value_->text(), interval_->text()});
  update();
}

void ReadoutView::set_on_one_line(bool on) {
  layout_->setDirection(on ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  layout_->setSpacing(on ? 4 : 0);
  // On the value's baseline.
  layout_->itemAt(0)->widget()->setContentsMargins(0, 0, 0, on ? 2 : 0);
}

void ReadoutView::paintEvent(QPaintEvent*) {
  if (!standing_) return;
  constexpr double kDot = kStandingHeight / 2.0;
  const Theme theme = theme_of(*this);
  const QColor colour = measure_colour(measure_, theme);
  const QLineF track(kDot, height() - kDot, width() - kDot, height() - kDot);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(blend(theme.paper, colour, 0.3), 2, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(track);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(track.pointAt(standing_->share), kDot, kDot);
}

}  // namespace ads
