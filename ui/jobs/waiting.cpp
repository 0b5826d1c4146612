#include "ui/jobs/waiting.h"

#include <QProgressDialog>

namespace ads {

bool wait_for_export(QWidget& window, EngineThread& engines, Notices& notices, const QString& label,
                     const ExportWork& work) {
  QProgressDialog dialog(label, "Cancel", 0, 0, &window);
  dialog.setWindowTitle("Export");
  dialog.setAutoReset(false);
  // Replies stop when the lane is dropped, so none finds the dialog gone.
  const auto run = [&dialog, work](const EngineThread::Context& context) -> Reply {
    const auto moved = [&](const QString&, size_t done, size_t total) {
      context.post([&dialog, done, total] {
        dialog.setMaximum(static_cast<int>(total));
        dialog.setValue(static_cast<int>(done));
      });
    };
    work(context, {context.stop, moved});
    return [&dialog] { dialog.accept(); };
  };
  const auto failed = [&](const Failure& failure) {
    emit notices.problem({failure.message});
    dialog.reject();
  };
  engines.submit(EngineThread::Lane::exported, {{}, run, failed});
  const bool complete = dialog.exec() == QDialog::Accepted;
  engines.drop(EngineThread::Lane::exported);
  return complete;
}

}  // namespace ads
