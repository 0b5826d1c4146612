#pragma once

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

#include "ui/run/run_gallery.h"
#include "ui/widgets/label.h"

namespace ads {

// What the user knows a run by, such as "references → outputs".
QString list_title(const PairList& list);

// The run's rows, under a bar with the filter, their count and the button that starts or stops its
// work. Their layout, filter and order are kept in the run's review.
class RunDock : public QDockWidget {
  Q_OBJECT

 public:
  enum class Layout { strip, table, gallery };

  explicit RunDock(Run& run);

  RunTable& table() const { return *table_; }
  void focus_rows();
  void start_filtering();
  Layout shown_as() const { return layout_; }
  void show_as(Layout layout);
  // In a narrow dock, the bar takes several lines.
  void stand_upright(bool upright);

 signals:
  void layout_changed();

 private:
  void lay_out();
  void connect_sorting();
  void follow_run(bool new_list);
  void restore_view();
  void keep_view();
  void show_progress();
  void show_details();

  Run& run_;
  RunTable* table_ = new RunTable(run_);
  RunGallery* gallery_ = new RunGallery(run_, *table_);
  Layout layout_ = Layout::strip;
  bool follows_user_ = false;  // Else the view is being set up for another list.
  QBoxLayout* bar_ = new QHBoxLayout;
  Label* about_ = new Label(&Theme::muted);
  Label* cautions_ = new Label(&Theme::warning, 0.92);
  Label* details_ = new Label(&Theme::muted);
  Label* count_ = new Label(&Theme::muted);
  Label* review_ = new Label(&Theme::muted);
  Label* fault_ = new Label(&Theme::error);
  QLineEdit* filter_ = new QLineEdit;
  QWidget* sorting_ = new QWidget;
  QComboBox* sort_by_ = new QComboBox;
  QToolButton* reverse_ = new QToolButton;
  QButtonGroup layouts_;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* compute_ = new QPushButton;
};

}  // namespace ads
