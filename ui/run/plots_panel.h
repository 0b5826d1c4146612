#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QTimer>

#include "ui/plots/chart.h"
#include "ui/run/run.h"
#include "ui/run/run_table.h"
#include "ui/state/view_state.h"

namespace ads {

// The error left after each step and, for a list, where this pair lies among the others.
class PlotsPanel : public QWidget {
  Q_OBJECT

 public:
  PlotsPanel(const Session& session, const Run& run, const ViewState& view);

  // The chosen plot.
  Plot plot(const Theme& theme) const;

  // A click on a point opens its row there, and a drag selects rows.
  void link_to(RunTable& table);

 protected:
  bool event(QEvent* event) override;

 private:
  enum class Kind { error_left, histogram, scatter, pck, keypoint_shape, reliability, iou, truth };

  Kind kind() const;
  void offer_kinds();
  void offer_measures();
  void redraw();
  void redraw_soon();

  const Session& session_;
  const Run& run_;
  const ViewState& view_;
  const RunTable* table_ = nullptr;
  QBoxLayout* choices_ = new QHBoxLayout;
  QComboBox* kind_ = new QComboBox;
  QComboBox* first_ = new QComboBox;
  QComboBox* second_ = new QComboBox;
  Chart* chart_ = new Chart;
  QTimer soon_;  // Many results in a row cause one redraw.
};

}  // namespace ads
