#pragma once

#include <QBoxLayout>
#include <QToolButton>

#include "ui/view/panel_view.h"
#include "ui/widgets/label.h"

namespace ads {

// What the columns show, and what they call to have an image replaced.
struct ColumnParts {
  Session& session;
  ViewState& view;
  Corrector& corrector;
  std::function<void(Side)> choose_image;
  std::function<void(const QMimeData*, Side)> take_image;
};

// A panel under its heading.
class Column : public QWidget {
 public:
  Column(const ColumnParts& parts, Panel panel);

  PanelView& picture() const { return *picture_; }
  int heading_height() const { return fontMetrics().height() + 8; }

 private:
  QToolButton* add_button(QBoxLayout& heading) const;
  void add_switch(QBoxLayout& heading, const QString& text, const QString& help,
                  bool Overlays::* overlay);
  void refresh();

  const Session& session_;
  ViewState& view_;
  Panel panel_;
  PanelView* picture_;
  Label* subtitle_ = new Label(&Theme::muted);
  QToolButton* replace_ = nullptr;
};

}  // namespace ads
