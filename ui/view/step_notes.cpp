#include "ui/view/step_notes.h"

#include "core/figure/deformation.h"
#include "ui/view/finding_commands.h"

namespace ads {
namespace {

class ColourBar : public QWidget {
 public:
  explicit ColourBar(PanelView& picture) : picture_(picture) {
    setAccessibleName("Colour bar");
    setFont(scaled_font(font(), 0.85));
    setFixedHeight(fontMetrics().height() + 4);
    connect(&picture, &PanelView::caught_up, this, qOverload<>(&QWidget::update));
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    const std::optional<ColourScale>& scale = picture_.content().scale;
    if (!scale) return;
    setToolTip(scale->label());
    QPainter painter(this);
    const Theme theme = theme_of(*this);
    int label = fontMetrics().horizontalAdvance(scale->label()) + 10;
    if (width() - label < 6 * fontMetrics().height()) label = 0;
    painter.setPen(theme.muted);
    if (label > 0) painter.drawText(rect(), Qt::AlignVCenter, scale->label());
    paint_colour_bar(painter, *scale, rect().adjusted(label, 0, 0, 0), theme);
  }

 private:
  PanelView& picture_;
};

QString why_no_findings(const Comparison& comparison, Panel step) {
  if (step == Panel::deform) return comparison.reliable() ? "No one part stands out." : "";
  return comparison.reliable() ? "No colour or flaw stands out." : no_findings_text(comparison);
}

}  // namespace

StepNotes::StepNotes(const ColumnParts& parts, Panel step, PanelView& picture)
    : session_(parts.session), view_(parts.view), step_(step), colour_bar_(new ColourBar(picture)) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  const std::vector<Readout> measures = column_text({}, step, {}, {}).readouts;
  const Readout widest = std::ranges::max(measures, {}, [this](const Readout& readout) {
    return fontMetrics().horizontalAdvance(readout_label(readout.measure));
  });
  for (const Readout& readout : measures)
    layout->addWidget(readouts_.emplace_back(new ReadoutView(readout.measure, widest.measure)));
  layout->addWidget(colour_bar_);
  if (step != Panel::align) {
    findings_ = new FindingList(session_, parts.view, step);
    layout->addWidget(findings_, 1);
  }
  none_->setObjectName("no findings under " + panel_title(step));
  none_->setWordWrap(true);
  none_->setAlignment(Qt::AlignTop);
  none_->elide();
  none_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  none_->setContentsMargins(0, 3, 0, 0);
  layout->addWidget(none_, 1);
  restore_->setFocusPolicy(Qt::TabFocus);
  restore_->setFont(scaled_font(font(), 0.9));
  layout->addWidget(restore_);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  connect(restore_, &QToolButton::clicked, this, [this] { restore_dismissed(session_, step_); });
  connect(&session_, &Session::changed, this, &StepNotes::refresh);
  connect(&view_, &ViewState::options_changed, this, &StepNotes::refresh);
  refresh();
}

int StepNotes::least_height() const {
  return static_cast<int>(readouts_.size()) * (readouts_.front()->sizeHint().height() + 2) +
         (step_ == Panel::subtract ? colour_bar_->height() : 0);
}

void StepNotes::refresh() {
  const ViewOptions& options = view_.options();
  const Scene& scene = session_.scene();
  for (ReadoutView* readout : readouts_)
    readout->show_value(readout_of(scene, readout->measure(), options.convention));
  colour_bar_->setVisible(step_ == Panel::subtract ||
                          (step_ == Panel::deform && maps_deformation(options.overlays)));
  colour_bar_->update();
  const qsizetype dismissed =
      scene.comparison && !session_.verdict() ? count_dismissed(session_, step_) : 0;
  restore_->setText(QString("Restore %1 dismissed").arg(dismissed));
  restore_->setVisible(dismissed > 0);
  if (!findings_) return;
  findings_->list_findings();
  const bool any = findings_->count() > 0;
  findings_->setVisible(any);
  none_->setVisible(!any);
  none_->setText(scene.comparison && !any && dismissed == 0
                     ? why_no_findings(*scene.comparison, step_)
                     : QString());
}

}  // namespace ads
