#include "app/outputs.h"

#include <QDir>
#include <QRegularExpression>

#include "app/console.h"
#include "core/base/files.h"
#include "core/output/own_files.h"

namespace ads {

void keep_foreign_output(const QString& path) {
  if (const QString copy = copy_if_foreign(path); !copy.isEmpty()) {
    tell(QString("“%1” was not written by ads. That file is kept as “%2”.").arg(path, copy));
  }
}

void keep_foreign_outputs(const CommandLine& line, const QStringList& options) {
  for (const QString& option : options) {
    if (line.text(option) != "-") keep_foreign_output(line.text(option));
  }
}

void check_chosen_output(const QString& path, const ProtectedFiles& inputs) {
  inputs.check(path);
  check_replaceable(path);
}

QString figure_of_row(const QString& folder, size_t row) {
  return folder + QString("/%1.png").arg(row + 1);
}

QStringList numbered_leftovers(const QString& folder, const QString& rest,
                               const std::function<bool(const QString&, size_t)>& is_current) {
  const QRegularExpression numbered(QRegularExpression::anchoredPattern(R"(([1-9]\d*))" + rest));
  QStringList names = QDir(folder).entryList();
  names.removeIf([&](const QString& name) {
    const QRegularExpressionMatch match = numbered.match(name);
    return !match.hasMatch() || is_current(name, match.captured(1).toULongLong() - 1);
  });
  return names;
}

void put_away(const QString& folder, const QStringList& names, const ProtectedFiles& inputs) {
  const QDir from(folder);
  // All are judged first, since some are known by the files beside them.
  QStringList own = names;
  own.removeIf([&](const QString& name) {
    return !is_own_file(from.filePath(name)) || inputs.contains(from.filePath(name));
  });
  for (const QString& name : own) move_to_earlier(folder, name);
  tell_put_away(folder, own);
}

void tell_put_away(const QString& folder, const QStringList& names) {
  if (names.isEmpty()) return;
  tell(QString("Files of an earlier run that were moved to “%1”: %2.")
           .arg(QDir(folder).filePath(kEarlierFolder), QString::number(names.size())));
}

void put_away_figures(const QString& folder, const std::function<bool(size_t)>& is_current,
                      const ProtectedFiles& inputs) {
  const auto stays = [&](const QString&, size_t row) { return is_current(row); };
  put_away(folder, numbered_leftovers(folder, R"(\.png)", stays), inputs);
}

}  // namespace ads
