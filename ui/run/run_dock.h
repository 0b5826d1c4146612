#pragma once

#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

#include "ui/run/run_gallery.h"
#include "ui/widgets/label.h"

namespace ads {

// The run's rows as a table or a gallery, between a bar with its name, the filter and the button
// that starts or stops its work, and a line that counts them.
class RunDock : public QDockWidget {
 public:
  explicit RunDock(Run& run);

  RunTable& table() const { return *table_; }
  void focus_rows();
  void start_filtering();
  bool shows_gallery() const { return as_gallery_->isChecked(); }
  void show_gallery(bool on) { as_gallery_->setChecked(on); }

 private:
  void lay_out();
  void follow_run(bool new_list);
  void follow_view();
  void show_progress();
  void show_details();

  Run& run_;
  RunTable* table_ = new RunTable(run_);
  RunGallery* gallery_ = new RunGallery(run_, *table_);
  Label* name_ = new Label(&Theme::ink, 1, QFont::DemiBold);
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
  QToolButton* as_gallery_ = new QToolButton;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* compute_ = new QPushButton;
};

}  // namespace ads
