#pragma once

#include <QBoxLayout>
#include <QListWidget>

#include "ui/state/session.h"
#include "ui/state/view_state.h"
#include "ui/widgets/label.h"

namespace ads {

// The findings in words, or why there are none, and under them the error left after each step.
// Choosing a finding zooms the panels to it.
class FindingsPane : public QWidget {
 public:
  FindingsPane(const Session& session, ViewState& view);

  // In a low band, with the findings side by side and the errors at the right.
  void lie_flat(bool flat);

 private:
  void list_findings();
  void mark_chosen();

  const Session& session_;
  ViewState& view_;
  QBoxLayout* layout_ = new QBoxLayout(QBoxLayout::TopToBottom, this);
  QWidget* errors_;
  QListWidget* list_ = new QListWidget;
  Label* hint_ = new Label(&Theme::muted);
  Label* none_ = new Label(&Theme::muted);
  std::weak_ptr<const Comparison> listed_;
};

}  // namespace ads
