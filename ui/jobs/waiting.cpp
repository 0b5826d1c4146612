#include "ui/jobs/waiting.h"

#include <QProgressDialog>

namespace ads {

bool wait_for_export(QWidget& window, EngineJobs& engines, Notices& notices, const QString& label,
                     const ExportWork& work) {
  QProgressDialog dialog(label, "Cancel", 0, 0, &window);
  dialog.setAutoReset(false);
  // Replies stop when the lane is dropped, so none finds the dialog gone.
  const auto run = [&dialog, work](const Runner& runner) -> Reply {
    work(runner);
    return [&dialog] { dialog.accept(); };
  };
  const auto moved = [&](const QString&, size_t done, size_t total) {
    dialog.setMaximum(static_cast<int>(total));
    dialog.setValue(static_cast<int>(done));
  };
  const auto failed = [&](const Failure& failure) {
    emit notices.problem({failure.message});
    dialog.reject();
  };
  engines.submit(EngineThread::Lane::exported, {run, failed, moved});
  const bool complete = dialog.exec() == QDialog::Accepted;
  engines.drop(EngineThread::Lane::exported);
  return complete;
}

}  // namespace ads
