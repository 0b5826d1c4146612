#include "ui/widgets/banner.h"

#include <QPainter>
#include <QPushButton>

namespace ads {

Banner::Banner(Label::Colour accent) : accent_(std::move(accent)) {
  text_->setWordWrap(true);
  text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  progress_->setRange(0, 1000);
  progress_->setFixedWidth(200);
  progress_->setAccessibleName("Download progress");
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(16, 7, 12, 7);
  layout->addWidget(text_, 1);
  layout->addWidget(progress_);
  layout->addLayout(buttons_);
  hide();
}

void Banner::show_notice(const Notice& notice) {
  while (const std::unique_ptr<QLayoutItem> item{buttons_->takeAt(0)}) {
    item->widget()->hide();
    item->widget()->deleteLater();
  }
  for (const Notice::Choice& choice : notice.choices) {
    auto* button = new QPushButton(choice.label, this);
    connect(button, &QPushButton::clicked, this, choice.act, Qt::QueuedConnection);
    button->setFocusPolicy(Qt::TabFocus);
    buttons_->addWidget(button);
    button->show();
  }
  text_->setText(notice.text);
  progress_->hide();
  setVisible(!notice.text.isEmpty());
}

void Banner::show_progress(const QString& text, double share) {
  text_->setText(text);
  progress_->setValue(qRound(share * progress_->maximum()));
  progress_->show();
}

void Banner::paintEvent(QPaintEvent*) {
  const Theme theme = theme_of(*this);
  QPainter painter(this);
  painter.fillRect(rect(), blend(theme.paper, accent_(theme), 0.13));
  painter.fillRect(0, 0, 4, height(), accent_(theme));
}

}  // namespace ads
