#pragma once

#include <QWidget>

#include "ui/inspect/inspection.h"
#include "ui/state/view_state.h"

namespace ads {

// Takes files into an inspection and out of it, and says inline what goes wrong.
class InspectionFiles {
 public:
  InspectionFiles(Inspection& inspection, const ViewState& view, EngineThread& engines,
                  Notices& notices, QWidget& window)
      : inspection_(inspection),
        view_(view),
        engines_(engines),
        notices_(notices),
        window_(window) {}

  void take_good(const QStringList& paths);
  void take_parts(const QStringList& paths);
  // What is dropped anywhere: a first folder is that of the good parts.
  void take(const QStringList& paths);

  // These ask.
  void choose_good();
  void choose_parts();
  void choose_folder_of_parts();
  void export_table();
  void export_report();

  bool can_export() const { return !inspection_.parts().empty(); }

 private:
  // Empty if the user cancels.
  QString ask_where(const QString& title, const QString& filter) const;
  // Up to date, for a file at `path`. Throws an Error if that is an input, or there are none.
  std::vector<Judgement> judgements_for(const QString& path);
  void tell_written(const QString& path, size_t parts) const;

  Inspection& inspection_;
  const ViewState& view_;
  EngineThread& engines_;
  Notices& notices_;
  QWidget& window_;
};

}  // namespace ads
