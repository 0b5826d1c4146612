#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>
#include <QSettings>

#include "core/image/image_file.h"
#include "ui/widgets/setting_key.h"

namespace ads {
namespace {

constexpr auto kLastFolder = "last_folder";

QString last_folder() {
  return QSettings().value(setting_key(kLastFolder)).toString();
}

QString remembered(const QString& path) {
  if (!path.isEmpty())
    QSettings().setValue(setting_key(kLastFolder), QFileInfo(path).absolutePath());
  return path;
}

}  // namespace

QStringList ask_for_files(QWidget* parent, const QString& title, const QString& filters) {
  QStringList paths = QFileDialog::getOpenFileNames(parent, title, last_folder(), filters);
  remembered(paths.value(0));
  return paths;
}

QString ask_for_file(QWidget* parent, const QString& title, const QString& filters) {
  return remembered(QFileDialog::getOpenFileName(parent, title, last_folder(), filters));
}

QString ask_for_folder(QWidget* parent, const QString& title) {
  return remembered(QFileDialog::getExistingDirectory(parent, title, last_folder()));
}

QString ask_where_to_save(QWidget* parent, const QString& title, const QString& suggestion,
                          const QStringList& filters) {
  // Data sets often lie in folders that cannot be written.
  const bool locked = QFileInfo::exists(last_folder()) && !QFileInfo(last_folder()).isWritable();
  QFileDialog dialog(parent, title, locked ? QDir::homePath() : last_folder());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters(filters);
  // The dialog adds the extension itself, so that it asks before overwriting the right file.
  const auto follow = [&dialog](const QString& filter) {
    dialog.setDefaultSuffix(filter.section("*.", 1).chopped(1));
  };
  QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, follow);
  follow(filters.front());
  dialog.selectFile(suggestion + '.' + dialog.defaultSuffix());
  return dialog.exec() == QDialog::Accepted ? remembered(dialog.selectedFiles().value(0)) : "";
}

QString image_filter() {
  return "Images (" + image_name_filters().join(' ') + ");;All files (*)";
}

QStringList figure_filters() {
  return {"PNG picture (*.png)", "SVG drawing (*.svg)", "PDF document (*.pdf)"};
}

}  // namespace ads
