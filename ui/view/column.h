#pragma once

#include <QToolButton>

#include "ui/view/panel_view.h"
#include "ui/view/readout_view.h"

namespace ads {

// What the columns show, and what they call to have an image replaced.
struct ColumnParts {
  const Session& session;
  ViewState& view;
  Corrector& corrector;
  std::function<void(Side)> choose_image;
  std::function<void(const QMimeData*, Side)> take_image;
};

// A panel, with its heading above and the measures that it produced below.
class Column : public QWidget {
 public:
  Column(const ColumnParts& parts, Panel panel);

  PanelView& picture() const { return *picture_; }
  // What the heading and the readouts take of a column so wide. It is the same for every panel.
  int text_height(int width) const;
  const std::vector<ReadoutView*>& readouts() const { return readouts_; }

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  QWidget* make_heading(const ColumnParts& parts);
  bool roomy(int width) const;
  int heading_height() const { return fontMetrics().height() + 8; }
  int footer_height(int width) const;
  void refresh();

  const Session& session_;
  const ViewState& view_;
  Panel panel_;
  PanelView* picture_;
  Label* subtitle_ = new Label(&Theme::muted);
  QToolButton* button_ = nullptr;  // Replaces the image, or matches the light.
  QWidget* footer_ = new QWidget;
  std::vector<ReadoutView*> readouts_;
  QWidget* colour_bar_;
};

}  // namespace ads
