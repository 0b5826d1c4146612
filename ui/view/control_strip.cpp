#include "ui/view/control_strip.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPushButton>
#include <QSlider>

#include "ui/widgets/label.h"

namespace ads {
namespace {

constexpr int kTicksPerStep = 100;

// A track in the colours of pose and shape, with a stop for each step. A click goes straight there.
class StepSlider : public QSlider {
 public:
  StepSlider() : QSlider(Qt::Horizontal) {
    setAccessibleName("Move the source through the steps");
    setToolTip("Moves the source from how it is, to the target’s pose, to the target’s shape");
    setRange(0, 2 * kTicksPerStep);
    setSingleStep(5);
    setPageStep(kTicksPerStep);
    setFocusPolicy(Qt::TabFocus);
    setFont(scaled_font(font(), 0.88));
    setFixedHeight(fontMetrics().height() + 16);
  }

 protected:
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

  void mouseMoveEvent(QMouseEvent* event) override {
    constexpr int kSnap = 3;
    const int ticks = qRound((event->position().x() - x_of(0)) / (x_of(1) - x_of(0)));
    const int stop = qRound(double(ticks) / kTicksPerStep) * kTicksPerStep;
    setValue(std::abs(ticks - stop) <= kSnap ? stop : ticks);
  }

  void paintEvent(QPaintEvent*) override {
    const Theme theme = theme_of(*this);
    const std::array colours{theme.muted, theme.pose, theme.shape};
    const std::array names{"original", "the target’s pose", "and its shape"};
    const std::array sides{Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight};
    const auto at = [this](int ticks) { return QPointF(x_of(ticks), kInset); };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.4);
    for (int step = 2; step >= 0; --step) {
      const int end = step * kTicksPerStep;
      const int start = std::max(0, end - kTicksPerStep);
      painter.setPen(QPen(blend(theme.paper, colours.at(step), 0.3), 3));
      painter.drawLine(at(start), at(end));
      painter.setPen(QPen(colours.at(step), 3));
      if (value() > start) painter.drawLine(at(start), at(std::min(value(), end)));
      painter.setBrush(colours.at(step));
      painter.drawEllipse(at(end), 2, 2);
      painter.setPen(theme.muted);
      painter.drawText(rect(), sides.at(step) | Qt::AlignBottom, names.at(step));
    }
    painter.setPen(hasFocus() ? QPen(palette().highlight(), 3) : QPen(theme.ink, 1.5));
    painter.setBrush(theme.paper);
    painter.drawEllipse(at(value()), 6, 6);
  }

 private:
  static constexpr double kInset = 8;

  double x_of(int ticks) const { return kInset + (width() - 2 * kInset) * ticks / maximum(); }
};

}  // namespace

ControlStrip::ControlStrip(const Session& session, ViewState& view, const Corrector& corrector) {
  addWidget(make_steps(session, view));
  addWidget(make_tool_help(corrector, view));
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  connect(&view, &ViewState::options_changed, this,
          [this, &view] { setCurrentIndex(view.options().tool == Tool::none ? 0 : 1); });
}

QWidget* ControlStrip::make_steps(const Session& session, ViewState& view) {
  auto* slider = new StepSlider;
  connect(slider, &QSlider::valueChanged, this, [&view](int ticks) {
    view.change([ticks](ViewOptions& options) {
      options.morph = double(ticks) / kTicksPerStep;
      // It is the Source panel that moves.
      if (options.enlarged && ticks > 0) options.enlarged = Panel::source;
    });
  });
  connect(&view, &ViewState::options_changed, slider,
          [slider, &view] { slider->setValue(qRound(view.options().morph * kTicksPerStep)); });
  connect(&session, &Session::changed, slider,
          [&session, slider] { slider->setEnabled(session.has_pair()); });

  auto* page = new QWidget;
  auto* layout = new QHBoxLayout(page);
  layout->setContentsMargins({});
  layout->addStretch(1);
  layout->addWidget(slider, 2);
  layout->addStretch(1);
  return page;
}

QWidget* ControlStrip::make_tool_help(const Corrector& corrector, ViewState& view) {
  auto* hint = new Label(&Theme::pose);
  hint->setObjectName("hint");
  hint->elide();
  auto* size = new QSlider(Qt::Horizontal);
  size->setAccessibleName("Brush size");
  size->setToolTip("Brush size ([ and ])");
  size->setRange(kSmallestBrush, kLargestBrush);
  size->setFixedWidth(140);
  size->setFocusPolicy(Qt::TabFocus);
  auto* done = new QPushButton("Done");
  done->setFocusPolicy(Qt::TabFocus);

  connect(&corrector, &Corrector::changed, hint,
          [&corrector, hint] { hint->setText(corrector.hint()); });
  connect(&view, &ViewState::options_changed, size, [size, &view] {
    size->setVisible(view.options().brushing());
    size->setValue(view.options().brush_radius);
  });
  connect(size, &QSlider::valueChanged, this, [&view](int radius) {
    view.change([radius](ViewOptions& options) { options.brush_radius = radius; });
  });
  connect(done, &QPushButton::clicked, this,
          [&view] { view.change([](ViewOptions& options) { options.tool = Tool::none; }); });

  auto* page = new QWidget;
  auto* layout = new QHBoxLayout(page);
  layout->setContentsMargins({});
  layout->addWidget(hint, 1);
  layout->addWidget(size);
  layout->addWidget(done);
  return page;
}

}  // namespace ads
