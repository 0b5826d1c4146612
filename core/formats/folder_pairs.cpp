#include "core/formats/folder_pairs.h"

#include <map>

#include <QDir>

#include "core/base/files.h"
#include "core/formats/image_folder.h"

namespace ads {
namespace {

QString pairing_name(const QString& path) {
  const qsizetype dot = path.lastIndexOf('.');
  // An é is one character as typed, and two as macOS stores it.
  return (dot > path.lastIndexOf('/') ? path.first(dot) : path)
      .normalized(QString::NormalizationForm_C);
}

QString quoted_names(const QStringList& names) {
  constexpr qsizetype kMostNamed = 20;
  const qsizetype others = names.size() - kMostNamed;
  return "“" + names.mid(0, kMostNamed).join("”, “") + "”" +
         (others > 0 ? QString(" and %1 more").arg(others) : QString());
}

// Where several files share a name, only the extension can say which belong together.
std::vector<BySide<QString>> take_partners(BySide<QStringList>& files) {
  if (files.source.size() == 1 && files.target.size() == 1)
    return {{files.source.takeFirst(), files.target.takeFirst()}};
  std::vector<BySide<QString>> pairs;
  for (const QString& path : QStringList(files.source)) {
    if (files.target.removeOne(path) && files.source.removeOne(path)) pairs.push_back({path, path});
  }
  return pairs;
}

}  // namespace

PairList pair_folders(const QString& sources, const QString& targets) {
  PairList list{.origin = targets, .root = ".", .rows = {}};
  list.folders = {QDir::cleanPath(sources), QDir::cleanPath(targets)};
  if (QFileInfo(sources).isDir() && QFileInfo(sources) == QFileInfo(targets))
    throw Error(
        QString("“%1” is given twice. Give two folders to pair their images.").arg(sources));

  std::map<QString, BySide<QStringList>> by_name;
  for (const Side side : kSides) {
    const QString& folder = list.folders[side];
    if (QFileInfo(folder).isFile())
      throw cannot_read(folder, "it is not a folder. Give one list, or two folders");
    const ImageFolder found = scan_for_images(folder);
    for (const QString& path : found.paths) by_name[pairing_name(path)][side] << path;
    list.warnings += found.warnings;
  }

  BySide<QStringList> alone;
  BySide<QStringList> ambiguous;
  for (auto& [name, files] : by_name) {
    for (const auto& [source, target] : take_partners(files)) {
      list.rows.push_back({.source = list.folders.source + '/' + source,
                           .target = list.folders.target + '/' + target,
                           .category = source.section('/', 0, -2)});
    }
    for (const Side side : kSides)
      (files[other(side)].isEmpty() ? alone : ambiguous)[side] += files[side];
  }
  for (const Side side : kSides) {
    const QString left_out = QString("Left out of “%1”, as ").arg(list.folders[side]);
    if (!alone[side].isEmpty())
      list.warnings << left_out + "without a partner: " + quoted_names(alone[side]) + '.';
    if (!ambiguous[side].isEmpty()) {
      list.warnings << left_out +
                           "the name has several extensions: " + quoted_names(ambiguous[side]) +
                           '.';
    }
  }
  if (list.rows.empty()) {
    list.warnings.prepend(
        QString("No image in “%1” has one of the same name in “%2”.").arg(sources, targets));
    throw Error(list.warnings.join(' '));
  }
  return list;
}

}  // namespace ads
