#pragma once

#include <QWidget>

#include "ui/inspect/inspection.h"

namespace ads {

// What a click on a drop area does, and a drop.
struct Intake {
  std::function<void()> choose;
  std::function<void(const QStringList& paths)> take;
};

// What an inspection shows until a part is on show: a drop area for the good parts, and one for
// those to judge.
QWidget* make_inspection_start(const Inspection& inspection, const Intake& of_good,
                               const Intake& of_parts, const std::function<void()>& close);

}  // namespace ads
