#pragma once

#include <QWidget>

#include "ui/state/session.h"
#include "ui/state/view_state.h"

namespace ads {

// The error on the object after each step, as a few thin bars.
class ErrorStrip : public QWidget {
 public:
  ErrorStrip(const Session& session, const ViewState& view);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Bar {
    QString name;
    double error;
    QColor colour;
  };

  std::vector<Bar> bars() const;

  const Session& session_;
};

}  // namespace ads
