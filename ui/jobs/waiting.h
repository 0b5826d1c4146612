#pragma once

#include <QWidget>

#include "core/base/progress.h"
#include "ui/jobs/engine_thread.h"
#include "ui/jobs/notices.h"

namespace ads {

// Does an export's long work beside the engine, behind a dialog with its progress and Cancel. The
// work owns all that it uses, since a cancelled one may outlast this call. A failure goes to
// `notices`. Returns whether the work ended well.
using ExportWork = std::function<void(const Runner&)>;
bool wait_for_export(QWidget& window, EngineJobs& engines, Notices& notices, const QString& label,
                     const ExportWork& work);

}  // namespace ads
