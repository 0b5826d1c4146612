#include "core/formats/pair_list.h"

#include <algorithm>
#include <numeric>

#include <QDir>

#include "core/base/files.h"
#include "core/formats/pair_table.h"
#include "core/formats/pascal_set.h"
#include "core/formats/spair_set.h"
#include "core/formats/tps_file.h"
#include "core/formats/tps_pairs.h"
#include "core/formats/willow_folder.h"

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

Error has_no_splits(const QString& path) {
  return cannot_read(path, "only a folder of SPair-71k or PF-PASCAL has splits to choose from");
}

PairList read_list_folder(const QString& folder, const QString& root, const QString& split) {
  if (split.isEmpty()) {
    if (PairList willow = read_willow_folder(folder); !willow.rows.empty()) return willow;
  }
  const QString layout = find_spair_layout(folder, split);
  if (!layout.isEmpty()) return read_spair_layout(layout, {});
  if (std::optional<PairList> pascal = read_pascal_folder(folder, split)) return std::move(*pascal);
  if (!split.isEmpty()) throw has_no_splits(folder);
  const QFileInfoList landmarks = QDir(folder).entryInfoList({"*.tps"}, QDir::Files);
  if (landmarks.size() > 1) throw cannot_read(folder, "it has several TPS files. Open one of them");
  if (landmarks.size() == 1) {
    return read_tps_pairs(landmarks[0].filePath(), root.isEmpty() ? folder : root);
  }
  throw cannot_read(
      folder,
      "it is not a PF-WILLOW folder, nor one of PF-PASCAL or SPair-71k, and has no TPS file. "
      "For other images, open a list with the header “source,target”");
}

PairList read_list_file(const QString& path, const QString& root, const QString& split) {
  if (!split.isEmpty() && QFileInfo::exists(path)) throw has_no_splits(path);
  if (is_tps_file(path))
    return read_tps_pairs(path, root.isEmpty() ? QFileInfo(path).path() : root);
  return is_spair_layout(path) ? read_spair_layout(path, root) : read_pair_table(path);
}

}  // namespace

std::vector<size_t> PairList::all_rows() const {
  std::vector<size_t> indices(rows.size());
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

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

bool PairList::has_masks() const {
  return std::ranges::any_of(rows, [](const PairRow& row) {
    return !row.source_mask.isEmpty() || !row.target_mask.isEmpty();
  });
}

ProtectedFiles PairList::files() const {
  ProtectedFiles all({origin, common_source ? common_source->spec.path : QString()});
  for (const PairRow& row : rows) {
    for (const QString& path : {row.source, row.target, row.source_mask, row.target_mask})
      all.add(locate(path));
  }
  return all;
}

bool PairList::set_root(const QString& folder) {
  root = folder;
  root_is_first_component = false;
  if (images_found()) return true;
  root_is_first_component = !rows.empty() && share_first_component(rows);
  root_is_first_component = root_is_first_component && images_found();
  return root_is_first_component;
}

PairList open_pair_list(const QString& path, const QString& root, const QString& split) {
  const QFileInfo info(path);
  PairList list =
      info.isDir() ? read_list_folder(path, root, split) : read_list_file(path, root, split);
  list.origin = path;
  // A published set's reader knows where its images are.
  if (list.root.isEmpty()) list.root = info.isDir() ? path : info.path();
  list.set_root(root.isEmpty() ? list.root : root);
  return list;
}

}  // namespace ads
