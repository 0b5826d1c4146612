#include "ui/window/saver.h"

#include <QMessageBox>

#include "core/base/files.h"
#include "ui/export/exporter.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/settings.h"

namespace ads {

Saver::Saver(Session& session, Run& run, const ViewState& view, Notices& notices, QWidget& window)
    : session_(session), run_(run), view_(view), notices_(notices), window_(window) {
  session.may_drop_edits = [this] { return may_drop_pair(); };
  run.guard(*this, [this] { return may_close_list(); });
}

Saver::~Saver() {
  session_.may_drop_edits = {};
}

bool Saver::save() {
  const QString path = session_.request().document_path;
  return path.isEmpty() ? save_as() : save_to(path);
}

bool Saver::save_as() {
  const QString path = ask_where_to_save(&window_, "Save comparison", pair_name(session_.scene()),
                                         {"Comparison (*.ads)"});
  return !path.isEmpty() && save_to(path);
}

bool Saver::save_to(const QString& path) {
  return notices_.attempt([&] {
    // Under any other name, it would not open again as a comparison.
    if (!is_document_path(path)) throw cannot_write(path, "a comparison’s name must end in .ads");
    const ViewOptions& view = view_.options();
    const bool with_result = session_.save(path, view.convention, view.overlays);
    add_recent_entry({path});
    emit notices_.done(
        QString(with_result ? "Saved “%1”." : "Saved “%1”, without a result as there is none yet.")
            .arg(path));
  });
}

bool Saver::ask(const QString& question, bool can_save) {
  QMessageBox box(QMessageBox::Question, "Unsaved work", question,
                  QMessageBox::Discard | QMessageBox::Cancel, &window_);
  box.setTextFormat(Qt::PlainText);
  if (can_save) box.addButton(QMessageBox::Save);
  box.setDefaultButton(can_save ? QMessageBox::Save : QMessageBox::Cancel);
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool Saver::may_drop_pair() {
  return ask("The changes to this comparison have not been saved.", true);
}

bool Saver::may_close_list() {
  constexpr qsizetype kNamed = 12;
  const std::vector<size_t> rows = run_.unsaved_rows();
  if (!run_.holds_unsaved_work()) return true;
  if (rows.empty()) return ask("Some marks, corrections or notes have not been saved.", false);
  if (rows.size() == 1 && rows[0] == session_.request().row) return may_drop_pair();
  QStringList numbers;
  for (const size_t row : rows) numbers << QString::number(row + 1);
  if (numbers.size() > kNamed) numbers = numbers.first(kNamed) << "…";
  return ask(
      QString("The list has unsaved marks, corrections or notes, in %1 %2.\nTo keep them, cancel, "
              "and save each pair.")
          .arg(rows.size() == 1 ? "row" : "rows", numbers.join(", ")),
      false);
}

}  // namespace ads
