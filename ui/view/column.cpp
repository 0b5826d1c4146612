#include "ui/view/column.h"

#include "core/figure/readouts.h"
#include "ui/view/input_slot.h"
#include "ui/widgets/icons.h"

namespace ads {

Column::Column(const ColumnParts& parts, Panel panel)
    : session_(parts.session),
      view_(parts.view),
      panel_(panel),
      picture_(new PanelView(parts.session, parts.view, parts.corrector, panel)) {
  auto* title = new Label(std::bind_front(panel_colour, panel), 1.08, QFont::DemiBold);
  title->setText(panel_title(panel));
  subtitle_->elide(picture_->input() ? Qt::ElideMiddle : Qt::ElideNone);
  auto* heading = new QWidget;
  heading->setFixedHeight(heading_height());
  auto* line = new QHBoxLayout(heading);
  line->setContentsMargins(0, 0, 0, 2);
  line->setSpacing(3);
  line->addWidget(title);
  line->addSpacing(4);
  line->addWidget(subtitle_, 1);
  if (const std::optional<Side> side = picture_->input()) {
    replace_ = add_button(*line);
    replace_->setAutoRaise(true);
    replace_->setIcon(line_icon("open"));
    replace_->setAccessibleName("Replace the " + side_name(*side));
    connect(replace_, &QToolButton::clicked, this,
            [choose = parts.choose_image, side] { choose(*side); });
  } else if (panel == Panel::deform) {
    add_switch(*line, "Arrows", "Shows how each place moves after Align (V)", &Overlays::arrows);
    add_switch(*line, "Growth", "Shows what grew in red, and what shrank in blue (Shift+D)",
               &Overlays::growth);
  } else if (panel == Panel::subtract) {
    add_switch(*line, "Match light",
               "Shows what is left once the source has the target’s light (I)",
               &Overlays::match_light);
  }

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(heading);
  layout->addWidget(picture_, 1);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  connect(picture_, &PanelView::dropped, this,
          [take = parts.take_image, panel](const QMimeData* content) {
            take(content, side_of(panel));
          });
  connect(&session_, &Session::changed, this, &Column::refresh);
  connect(&view_, &ViewState::options_changed, this, &Column::refresh);
  refresh();
}

QToolButton* Column::add_button(QBoxLayout& heading) const {
  auto* button = new QToolButton;
  button->setFocusPolicy(Qt::TabFocus);
  button->setFont(scaled_font(font(), 0.9));
  button->setFixedHeight(heading_height() - 2);
  heading.addWidget(button);
  return button;
}

void Column::add_switch(QBoxLayout& heading, const QString& text, const QString& help,
                        bool Overlays::* overlay) {
  QToolButton* button = add_button(heading);
  button->setText(text);
  button->setToolTip(help);
  button->setCheckable(true);
  button->setChecked(view_.options().overlays.*overlay);
  connect(button, &QToolButton::clicked, this, [this, overlay](bool on) {
    view_.change([&](ViewOptions& options) { options.overlays.*overlay = on; });
  });
  connect(&view_, &ViewState::options_changed, button,
          [=, this] { button->setChecked(view_.options().overlays.*overlay); });
}

void Column::refresh() {
  const ViewOptions& options = view_.options();
  const ColumnText text =
      column_text(session_.scene(), panel_, options.convention, options.overlays);
  subtitle_->setText(panel_ == Panel::before ? "plain MSE " + text.readouts.front().reading.value
                                             : text.subtitle);
  if (const std::optional<Side> side = picture_->input())
    replace_->setToolTip(input_tooltip(session_, *side));
}

}  // namespace ads
