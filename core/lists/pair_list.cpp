#include "core/lists/pair_list.h"

#include <algorithm>

#include <QDir>

#include "core/base/files.h"
#include "core/lists/pair_table.h"
#include "core/lists/willow_folder.h"

namespace ads {
namespace {

constexpr size_t kProbedRows = 64;

// Only where every path starts with one folder can that folder be the root itself.
bool share_first_component(const std::vector<PairRow>& rows) {
  const QString prefix = rows.front().source.section('/', 0, 0) + '/';
  return prefix.size() > 1 && std::ranges::all_of(rows, [&](const PairRow& row) {
           return row.source.startsWith(prefix) && row.target.startsWith(prefix);
         });
}

}  // namespace

QString PairList::locate(const QString& path) const {
  if (path.isEmpty() || QDir::isAbsolutePath(path)) return as_stored(path);
  return as_stored(QDir(root).filePath(root_is_first_component ? path.section('/', 1) : path));
}

bool PairList::images_found() const {
  for (size_t i = 0; i < rows.size(); i += rows.size() / kProbedRows + 1) {
    if (QFileInfo(locate(rows[i].source)).isFile() || QFileInfo(locate(rows[i].target)).isFile()) {
      return true;
    }
  }
  return false;
}

bool PairList::set_root(const QString& folder) {
  root = folder;
  root_is_first_component = false;
  if (images_found()) return true;
  root_is_first_component = !rows.empty() && share_first_component(rows);
  root_is_first_component = root_is_first_component && images_found();
  return root_is_first_component;
}

PairList open_pair_list(const QString& path, const QString& root) {
  const QFileInfo info(path);
  PairList list = info.isDir() ? read_willow_folder(path) : read_pair_table(path);
  list.origin = path;
  if (!root.isEmpty()) {
    list.set_root(root);
  } else {
    list.set_root(info.isDir() ? path : info.path());
  }
  return list;
}

}  // namespace ads
