#pragma once

#include "ui/inspect/inspection_files.h"

namespace ads {

// What an inspection shows until a part is on show: a drop area for the good parts, and one for
// those to judge.
QWidget* make_inspection_start(const Inspection& inspection, InspectionFiles& files,
                               const std::function<void()>& close);

}  // namespace ads
