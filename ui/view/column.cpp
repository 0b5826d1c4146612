#include "ui/view/column.h"

#include <QBoxLayout>

#include "core/figure/readouts.h"

namespace ads {
namespace {

constexpr double kCaptionSize = 0.92;
constexpr double kValueSize = 1.4;

class MeasureCaption : public QWidget {
 public:
  explicit MeasureCaption(Measure measure) : measure_(measure) {
    setFont(scaled_font(font(), kCaptionSize));
    setFixedSize(fontMetrics().size(0, measure_label(measure)) + QSize(3, 3));
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme_of(*this).muted);
    paint_measure_label(painter, QPointF(0, height() - fontMetrics().descent()), measure_);
  }

 private:
  Measure measure_;
};

class ColourBar : public QWidget {
 public:
  explicit ColourBar(PanelView& picture) : picture_(picture) {
    setAccessibleName("Colour bar");
    setFont(scaled_font(font(), 0.85));
    setMaximumWidth(220);
    setFixedHeight(2 * fontMetrics().height() + 12);
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    if (const std::optional<ColourScale>& scale = picture_.content().scale) {
      paint_colour_bar(painter, *scale, rect(), theme_of(*this));
    }
  }

 private:
  PanelView& picture_;
};

}  // namespace

Column::Column(const Session& session, ViewState& view, Corrector& corrector, Panel panel)
    : session_(session),
      view_(view),
      panel_(panel),
      picture_(new PanelView(session, view, corrector, panel)),
      colour_bar_(new ColourBar(*picture_)) {
  const Label::Colour colour = [panel](const Theme& theme) { return panel_colour(panel, theme); };
  auto* title = new Label(colour, 1.08, QFont::DemiBold);
  title->setText(panel_title(panel));
  subtitle_->elide();
  subtitle_->setAlignment(Qt::AlignLeft | Qt::AlignBottom);
  auto* heading = new QHBoxLayout;
  heading->setSpacing(7);
  heading->addWidget(title);
  heading->addWidget(subtitle_, 1);

  auto* readouts = new QGridLayout;
  readouts->setVerticalSpacing(0);
  readouts->setHorizontalSpacing(16);
  int place = 0;
  for (const Readout& readout : column_text({}, panel, {}, {}).readouts) {
    auto* caption = new MeasureCaption(readout.measure);
    Label* value = values_.emplace_back(new Label(colour, kValueSize, QFont::Medium));
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    value->setAccessibleName(measure_label(readout.measure));
    value->setMinimumWidth(value->fontMetrics().horizontalAdvance("0.000"));
    readouts->addWidget(caption, 0, place, Qt::AlignLeft);
    readouts->addWidget(value, 1, place++);
    caption->setToolTip(measure_help(readout.measure));
    value->setToolTip(caption->toolTip());
  }
  readouts->addWidget(colour_bar_, 0, place, 2, 1);
  readouts->setColumnStretch(place, 1);
  // One height in every column, so that the pictures line up.
  auto* footer = new QWidget;
  footer->setLayout(readouts);
  readouts->setContentsMargins({});
  footer->setFixedHeight(qRound(2.75 * fontMetrics().height()));

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->addLayout(heading);
  layout->addWidget(picture_, 1);
  layout->addWidget(footer);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  connect(&session, &Session::changed, this, &Column::refresh);
  connect(&view, &ViewState::options_changed, this, &Column::refresh);
  refresh();
}

void Column::refresh() {
  const ViewOptions& options = view_.options();
  const ColumnText text =
      column_text(session_.scene(), panel_, options.convention, options.overlays);
  subtitle_->setText(text.subtitle);
  for (size_t i = 0; i < values_.size(); ++i) {
    values_[i]->setText(text.readouts[i].value);
    values_[i]->setAccessibleDescription(text.readouts[i].value);
  }
  colour_bar_->setVisible(panel_ == Panel::before || panel_ == Panel::subtract ||
                          (panel_ == Panel::deform && options.overlays.displacement));
  colour_bar_->update();
}

}  // namespace ads
