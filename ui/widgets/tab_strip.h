#pragma once

#include <QTabBar>
#include <QToolButton>

namespace ads {

// The window's tabs, drawn flat, with a button after the last that asks for another.
class TabStrip : public QTabBar {
  Q_OBJECT

 public:
  TabStrip();

  void set_title(int index, const QString& title, bool modified);

 signals:
  void tab_wanted();

 protected:
  QSize tabSizeHint(int index) const override;
  QSize minimumTabSizeHint(int index) const override;
  void tabInserted(int index) override;
  void tabLayoutChange() override;
  void paintEvent(QPaintEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  QToolButton* add_;
};

}  // namespace ads
