#pragma once

#include <QHBoxLayout>
#include <QProgressBar>

#include "ui/jobs/notices.h"
#include "ui/widgets/label.h"

namespace ads {

// A notice across the top of the window. It takes no room while it has none.
class Banner : public QWidget {
  Q_OBJECT

 public:
  explicit Banner(Label::Colour accent);

  void show_notice(const Notice& notice);
  // Keeps the buttons, so that one can be pressed while the text changes.
  void show_progress(const QString& text, double share);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Label::Colour accent_;
  Label* text_ = new Label;
  QProgressBar* progress_ = new QProgressBar;
  QHBoxLayout* buttons_ = new QHBoxLayout;
};

}  // namespace ads
