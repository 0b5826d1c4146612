#include "ui/view/column.h"

#include "ui/view/input_slot.h"
#include "ui/widgets/icons.h"

namespace ads {
namespace {

class ColourBar : public QWidget {
 public:
  explicit ColourBar(PanelView& picture) : picture_(picture) {
    setAccessibleName("Colour bar");
    setFont(scaled_font(font(), 0.85));
    setMaximumWidth(220);
    connect(&picture, &PanelView::caught_up, this, qOverload<>(&QWidget::update));
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    const std::optional<ColourScale>& scale = picture_.content().scale;
    if (!scale) return;
    setToolTip(scale->label());
    QPainter painter(this);
    const Theme theme = theme_of(*this);
    const int line = fontMetrics().height();
    const QRect bar(0, height() - line - 8, width(), line);
    const bool two_lines = bar.top() >= line;
    if (two_lines && width() < 6 * line) {
      // The numbers go over the bar's ends, which leaves it the whole width.
      paint_colour_ramp(painter, *scale, QRectF(0, bar.center().y() - 3, width(), 7));
      return paint_colour_ends(painter, *scale, bar.translated(0, -line - 4), theme);
    }
    paint_colour_bar(painter, *scale, bar, theme);
    if (!two_lines) return;
    painter.drawText(bar.translated(0, -line - 4), Qt::AlignLeft,
                     fontMetrics().elidedText(scale->label(), Qt::ElideRight, width()));
  }

 private:
  PanelView& picture_;
};

}  // namespace

Column::Column(const ColumnParts& parts, Panel panel)
    : session_(parts.session),
      view_(parts.view),
      panel_(panel),
      picture_(new PanelView(parts.session, parts.view, parts.corrector, panel)),
      colour_bar_(new ColourBar(*picture_)) {
  auto* readouts = new QHBoxLayout(footer_);
  readouts->setContentsMargins({});
  readouts->setSpacing(13);
  for (const Readout& readout : column_text({}, panel, {}, {}).readouts) {
    readouts->addWidget(readouts_.emplace_back(new ReadoutView(readout.measure)));
  }
  readouts->addWidget(colour_bar_, 100);
  readouts->addStretch(1);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(make_heading(parts));
  layout->addWidget(picture_, 1);
  layout->addWidget(footer_);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  connect(picture_, &PanelView::dropped, this,
          [take = parts.take_image, panel](const QMimeData* content) {
            take(content, side_of(panel));
          });
  connect(&session_, &Session::changed, this, &Column::refresh);
  connect(&view_, &ViewState::options_changed, this, &Column::refresh);
  refresh();
}

QWidget* Column::make_heading(const ColumnParts& parts) {
  auto* title =
      new Label([panel = panel_](const Theme& theme) { return panel_colour(panel, theme); }, 1.08,
                QFont::DemiBold);
  title->setText(panel_title(panel_));
  subtitle_->elide(picture_->input() ? Qt::ElideMiddle : Qt::ElideNone);
  auto* heading = new QWidget;
  heading->setFixedHeight(heading_height());
  auto* layout = new QHBoxLayout(heading);
  layout->setContentsMargins(0, 0, 0, 2);
  layout->setSpacing(7);
  layout->addWidget(title);
  layout->addWidget(subtitle_, 1);
  if (!picture_->input() && panel_ != Panel::subtract) return heading;

  button_ = new QToolButton;
  button_->setFocusPolicy(Qt::TabFocus);
  button_->setFixedHeight(heading_height() - 2);
  layout->addWidget(button_);
  if (const std::optional<Side> side = picture_->input()) {
    button_->setAutoRaise(true);
    button_->setIcon(line_icon("open"));
    button_->setAccessibleName("Replace the " + side_name(*side));
    connect(button_, &QToolButton::clicked, this,
            [choose = parts.choose_image, side] { choose(*side); });
  } else {
    button_->setText("Match light");
    button_->setToolTip("Shows what is left once the source has the target’s light (I)");
    button_->setFont(scaled_font(font(), 0.9));
    button_->setCheckable(true);
    connect(button_, &QToolButton::clicked, this, [&view = parts.view](bool on) {
      view.change([on](ViewOptions& options) { options.overlays.match_light = on; });
    });
  }
  return heading;
}

bool Column::roomy(int width) const {
  return width >= 25 * fontMetrics().height();
}

int Column::footer_height(int width) const {
  return qRound((roomy(width) ? 1.4 : 2.45) * fontMetrics().height()) + 7;
}

int Column::text_height(int width) const {
  return heading_height() + footer_height(width);
}

void Column::resizeEvent(QResizeEvent*) {
  for (ReadoutView* readout : readouts_) readout->set_on_one_line(roomy(width()));
  footer_->setFixedHeight(footer_height(width()));
  layout()->activate();
}

void Column::refresh() {
  const ViewOptions& options = view_.options();
  const ColumnText text =
      column_text(session_.scene(), panel_, options.convention, options.overlays);
  subtitle_->setText(text.subtitle);
  for (size_t i = 0; i < readouts_.size(); ++i) readouts_[i]->show_value(text.readouts[i].reading);
  if (const std::optional<Side> side = picture_->input()) {
    button_->setToolTip(input_tooltip(session_, *side));
  } else if (button_) {
    button_->setChecked(options.overlays.match_light);
  }
  colour_bar_->setVisible(panel_ == Panel::before || panel_ == Panel::subtract ||
                          (panel_ == Panel::deform && options.overlays.displacement));
  colour_bar_->update();
}

}  // namespace ads
