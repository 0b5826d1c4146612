#pragma once

#include <QProgressBar>
#include <QPushButton>

#include "ui/inspect/inspection_files.h"
#include "ui/inspect/part_list.h"
#include "ui/widgets/label.h"

namespace ads {

// Beside the columns: the tally, the good parts, the list, how far the work is, and the exports.
class InspectionPane : public QWidget {
 public:
  InspectionPane(Inspection& inspection, const Session& session, InspectionFiles& files);

  PartList& list() const { return *list_; }
  QSize sizeHint() const override { return {21 * fontMetrics().height(), 400}; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void lay_out(InspectionFiles& files);
  void refresh();
  void show_work();

  Inspection& inspection_;
  PartList* list_;
  Label* tally_ = new Label(&Theme::ink, 1.08, QFont::DemiBold);
  Label* good_ = new Label(&Theme::muted);
  Label* warnings_ = new Label(&Theme::warning, 0.92);
  Label* step_ = new Label(&Theme::muted, 0.92);
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* stop_ = new QPushButton;
  std::vector<QPushButton*> exports_;
};

}  // namespace ads
