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
                       1.3, QFont::Medium)) {
  value_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  value_->setAccessibleName(measure_label(measure));
  value_->setMinimumWidth(value_->fontMetrics().horizontalAdvance("00%"));
  layout_->setContentsMargins(0, 0, 0, kStandingHeight);
  layout_->addWidget(new MeasureCaption(measure), 0, Qt::AlignLeft | Qt::AlignBottom);
  layout_->addWidget(value_, 0, Qt::AlignBottom);
  set_on_one_line(false);
  show_standing({});
}

void ReadoutView::show_value(const QString& value) {
  value_->setText(value);
  value_->setAccessibleDescription(standing_ ? value + ". " + standing_->sentence : value);
}

void ReadoutView::show_standing(const std::optional<Standing>& standing) {
  standing_ = standing;
  setToolTip(measure_help(measure_) + (standing ? '\n' + standing->sentence : QString()));
  show_value(value_->text());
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
