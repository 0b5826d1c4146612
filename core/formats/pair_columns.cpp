#include "core/formats/pair_columns.h"

#include <algorithm>
#include <map>
#include <set>

#include <QRegularExpression>

#include "core/formats/pair_list.h"

namespace ads {
namespace {

QString column_key(const std::string& heading) {
  static const QRegularExpression punctuation("[^a-z0-9]");
  return QString::fromStdString(heading).toLower().remove(punctuation);
}

// Looks up columns by name, and notes a name that two columns claim.
class Finder {
 public:
  explicit Finder(const CsvRecord& record) {
    for (int i = 0; i < std::ssize(record.cells); ++i) {
      columns_.emplace(column_key(record.cells[i]), i);
    }
  }

  int find(const QStringList& names) {
    int found = -1;
    for (const QString& name : names) {
      for (auto [at, end] = columns_.equal_range(name); at != end; ++at) {
        if (found >= 0) {
          fault = QString("columns %1 and %2 both mean “%3”")
                      .arg(std::min(found, at->second) + 1)
                      .arg(std::max(found, at->second) + 1)
                      .arg(names.front());
        }
        found = at->second;
        known_.insert(found);
      }
    }
    return found;
  }

  bool has(const QString& name) const { return columns_.contains(name); }
  bool knows(int column) const { return known_.contains(column); }

  QString fault;

 private:
  std::multimap<QString, int> columns_;
  std::set<int> known_;
};

}  // namespace

std::optional<PairColumns> columns_from_header(const CsvRecord& record) {
  Finder finder(record);
  PairColumns columns;
  columns.source = finder.find({"source", "sourceimage", "imagea"});
  columns.target = finder.find({"target", "targetimage", "imageb"});
  if (columns.source < 0 || columns.target < 0) return std::nullopt;
  columns.header = record;
  columns.source_mask = finder.find({"sourcemask"});
  // In a table of results, which is a list too, `mask` says where the mask came from.
  columns.of_results = finder.has("status") && finder.has("reliable");
  const QString prefix = columns.of_results ? "list" : "";
  if (columns.source_mask < 0) columns.source_mask = finder.find({prefix + "mask"});
  columns.target_mask = finder.find({prefix + "targetmask"});
  for (const Side side : kSides) {
    columns.boxes[side] = finder.find({side_name(side) + "box"});
    columns.points[side] = finder.find({side_name(side) + "point"});
  }
  columns.category = finder.find({"class", "category"});
  columns.flip = finder.find({"flip"});
  columns.true_source_box = finder.find({"sourcebboxx1y1x2y2"});
  columns.true_target_box = finder.find({"targetbboxx1y1x2y2"});
  for (const Measure measure : kTrueMeasures) {
    columns.true_differences.push_back(finder.find({"true" + measure_name(measure)}));
  }
  if (std::ranges::max(columns.true_differences) < 0) columns.true_differences.clear();

  const std::array<QStringList, 4> names{
      {{"xa", "sourcex"}, {"ya", "sourcey"}, {"xb", "targetx"}, {"yb", "targety"}}};
  columns.numbered = finder.find({"xa1"}) >= 0;
  for (size_t axis = 0; axis < names.size(); ++axis) {
    for (int point = 1; point == 1 || columns.numbered; ++point) {
      const int column = finder.find(
          columns.numbered ? QStringList{names[axis][0] + QString::number(point)} : names[axis]);
      if (column < 0) break;
      columns.coordinates[axis].push_back(column);
    }
    if (columns.coordinates[axis].size() != columns.coordinates[0].size()) {
      finder.fault = "the columns XA, YA, XB and YB must come together, in equal numbers";
    }
  }
  const std::set<int> choosing{columns.source_mask,  columns.target_mask,   columns.boxes.source,
                               columns.boxes.target, columns.points.source, columns.points.target,
                               columns.flip};
  for (int column = 0; column < std::ssize(record.cells); ++column) {
    if (choosing.contains(column) || (!finder.knows(column) && !record.cells[column].empty()))
      columns.others.push_back(column);
  }
  columns.fault = finder.fault;
  return columns;
}

bool same_headings(const CsvRecord& a, const CsvRecord& b) {
  const auto keys = [](const CsvRecord& record) {
    QStringList all;
    for (const std::string& cell : record.cells) all << column_key(cell);
    while (all.endsWith(QString())) all.removeLast();
    return all;
  };
  return keys(a) == keys(b);
}

}  // namespace ads
