#include "core/formats/pair_table.h"

#include <algorithm>
#include <cmath>

#include <QBuffer>
#include <QFile>

#include "core/base/files.h"
#include "core/formats/number_reader.h"
#include "core/formats/pair_columns.h"
#include "core/formats/published_set.h"

namespace ads {
namespace {

constexpr qint64 kHeaderWithinBytes = 64'000;

struct Layout {
  char separator;
  PairColumns columns;
};

// The header shows the separator, and whatever stands above it is a title.
Layout find_layout(QFile& file) {
  QByteArray start = file.peek(kHeaderWithinBytes);
  if (start.trimmed().isEmpty()) throw cannot_read(file.fileName(), "the file is empty");
  for (const char separator : {',', ';', '\t', '|'}) {
    QBuffer buffer(&start);
    buffer.open(QIODevice::ReadOnly);
    std::optional<PairColumns> columns;
    try {
      read_csv(buffer, file.fileName(), separator, [&](const CsvRecord& record) {
        columns = columns_from_header(record);
        return !columns;
      });
    } catch (const Error&) {
      continue;  // Under the wrong separator, quotation marks need not pair up.
    }
    if (columns) return {separator, *columns};
  }
  throw cannot_read(file.fileName(),
                    "it is not a pair list: no line is a header such as “source,target”. Lists "
                    "are CSV or tab-separated text");
}

Error too_many_rows(const QString& path) {
  return cannot_read(path, QString("it has over %1 rows. Split it").arg(kMaxListRows));
}

// Counts the lines that hold more than separators, so that a huge list takes no memory.
void refuse_if_far_too_long(QFile& file) {
  constexpr size_t kLinesBesideRows = 10'000;  // Titles and repeated headers.
  constexpr qint64 kChunkBytes = 1 << 16;
  constexpr std::string_view kBlank(" \t\r\n,;|\"\0", 9);
  size_t lines = 0;
  bool counted = false;
  for (QByteArray chunk; !(chunk = file.read(kChunkBytes)).isEmpty();) {
    const std::string_view text(chunk.constData(), chunk.size());
    for (size_t at = 0;; counted = !counted) {
      at = counted ? text.find('\n', at) : text.find_first_not_of(kBlank, at);
      if (at == std::string_view::npos) break;
      if (!counted && ++lines > kMaxListRows + kLinesBesideRows) {
        throw too_many_rows(file.fileName());
      }
    }
  }
  file.seek(0);
}

class RowReader {
 public:
  RowReader(QString path, const Layout& layout)
      : path_(std::move(path)), columns_(layout.columns), numbers_(layout.separator) {}

  PairRow read(const CsvRecord& record) {
    check_width(record);
    PairRow row{path_in(record, columns_.source), path_in(record, columns_.target),
                path_in(record, columns_.source_mask), own_text_in(record, columns_.category)};
    if (row.source.isEmpty() || row.target.isEmpty()) {
      throw fault(record, row.source.isEmpty() ? "it names no source" : "it names no target");
    }
    // PF-WILLOW's lists have no class column, and keep each class in a folder.
    if (columns_.category < 0 && columns_.numbered) row.category = row.source.section('/', -2, -2);
    row.flip = flip_in(record);
    row.target_mask = path_in(record, columns_.target_mask);
    row.prompts = by_side([&](Side side) { return prompt_in(record, side); });
    if (row.flip && row.prompts != Prompts()) {
      throw fault(record, "it has both a flip and a box or point, which may or may not be flipped");
    }
    if (columns_.has_points()) {
      row.source_points = points_in(record, 0);
      row.target_points = points_in(record, 2);
    }
    for (const int column : columns_.true_differences) {
      const bool given = column >= 0 && column < std::ssize(record.cells);
      row.true_differences.push_back(given ? number_in(record, column, record.cells[column]) : NAN);
    }
    if (!row.flip) {
      row.true_source_box = box_in(record, columns_.true_source_box);
      row.true_target_box = box_in(record, columns_.true_target_box);
    }
    for (const int column : columns_.others) {
      const bool given = column < std::ssize(record.cells);
      row.other_cells << (given ? QString::fromStdString(record.cells[column]) : QString());
    }
    if (row.flip && !row.source_points.empty()) {
      throw fault(record, "it has both a flip and points, which may or may not be flipped");
    }
    return row;
  }

  // Lists that were joined end to end repeat their header.
  bool repeats_header(const CsvRecord& record) const {
    // A quick test first, since nearly every row names a file with an extension.
    if (text_in(record, columns_.source).right(5).contains('.') || !columns_from_header(record)) {
      return false;
    }
    if (same_headings(record, columns_.header)) return true;
    throw fault(record, QString("it is a second header, with other columns than line %1. Join "
                                "only lists that have the same columns in the same order")
                            .arg(columns_.header.line));
  }

  // Such as a row of units under the header, or a total after rows that name files.
  bool is_remark(const CsvRecord& record, const std::vector<PairRow>& before) const {
    const QString source = text_in(record, columns_.source);
    return text_in(record, columns_.target).isEmpty() &&
           (source.isEmpty() ||
            (!source.contains('.') && !before.empty() && before.back().source.contains('.')));
  }

  void finish() const {
    if (const QString doubt = numbers_.doubt(); !doubt.isEmpty()) throw cannot_read(path_, doubt);
  }

  Error fault(const CsvRecord& record, const QString& cause) const {
    return cannot_read(path_, QString("line %1: %2").arg(record.line).arg(cause));
  }

 private:
  static QString text_in(const CsvRecord& record, int column) {
    if (column < 0 || column >= std::ssize(record.cells)) return {};
    return QString::fromStdString(record.cells[column]).trimmed();
  }

  // As the list had it, before a table of results made it safe for spreadsheets.
  QString own_text_in(const CsvRecord& record, int column) const {
    return columns_.of_results ? from_inert(text_in(record, column)) : text_in(record, column);
  }

  QString path_in(const CsvRecord& record, int column) const {
    return own_text_in(record, column).replace('\\', '/');
  }

  Prompt prompt_in(const CsvRecord& record, Side side) const {
    try {
      return parse_prompt(side, own_text_in(record, columns_.boxes[side]),
                          own_text_in(record, columns_.points[side]));
    } catch (const Error& error) {
      throw fault(record, message_of(error));
    }
  }

  // True boxes are seldom used, so a faulty one is named only when it is asked for.
  static std::optional<cv::Rect2d> box_in(const CsvRecord& record, int column) {
    if (column < 0) return std::nullopt;
    std::vector<double> corners;
    for (const QString& text : text_in(record, column).split(';')) {
      corners.push_back(NumberReader(';').read(text.toStdString(), record.line).value_or(NAN));
    }
    return box_from_corners(corners);
  }

  void check_width(const CsvRecord& record) const {
    const auto filled = [](const CsvRecord& of) {
      return std::find_if_not(of.cells.rbegin(), of.cells.rend(), std::mem_fn(&std::string::empty))
                 .base() -
             of.cells.begin();
    };
    const auto expected = filled(columns_.header);
    const bool too_many = filled(record) > expected;
    if (!too_many && (!columns_.has_points() || std::ssize(record.cells) >= expected)) return;
    throw fault(
        record,
        QString("it has %1 cells, and the header has %2%3")
            .arg(too_many ? filled(record) : std::ssize(record.cells))
            .arg(expected)
            .arg(too_many ? ". Put quotation marks around a cell that holds the separator" : ""));
  }

  bool flip_in(const CsvRecord& record) const {
    if (const std::optional<bool> flip = flag_in(text_in(record, columns_.flip))) return *flip;
    throw fault(record, QString("flip is “%1”, not 0 or 1").arg(text_in(record, columns_.flip)));
  }

  double number_in(const CsvRecord& record, int column, std::string_view text) {
    if (const std::optional<double> value = numbers_.read(text, record.line)) return *value;
    throw fault(record, QString("“%1” in column %2 is not a number")
                            .arg(QString::fromStdString(std::string(text)).left(40),
                                 text_in(columns_.header, column)));
  }

  std::vector<double> values_in(const CsvRecord& record, const std::vector<int>& columns) {
    std::vector<double> values;
    values.reserve(columns.size());
    for (const int column : columns) {
      std::string_view rest = record.cells[column];
      if (rest.empty() && columns_.numbered) values.push_back(std::nan(""));
      while (!rest.empty()) {
        const std::string_view text = columns_.numbered ? rest : rest.substr(0, rest.find(';'));
        rest.remove_prefix(std::min(rest.size(), text.size() + 1));
        values.push_back(number_in(record, column, text));
      }
    }
    return values;
  }

  std::vector<Point> points_in(const CsvRecord& record, int x_axis) {
    const std::vector<double> x = values_in(record, columns_.coordinates[x_axis]);
    const std::vector<double> y = values_in(record, columns_.coordinates[x_axis + 1]);
    if (x.size() != y.size()) {
      throw fault(record, QString("the %1 has %2 x values and %3 y values")
                              .arg(x_axis == 0 ? "source" : "target")
                              .arg(x.size())
                              .arg(y.size()));
    }
    std::vector<Point> points(x.size(), {std::nan(""), std::nan("")});
    for (size_t i = 0; i < x.size(); ++i) {
      // Lists count pixels from 1, and pad with -1.
      const bool missing = std::isnan(x[i] + y[i]) || x[i] == -1 || y[i] == -1;
      if (!missing) points[i] = {x[i] - 1, y[i] - 1};
    }
    return points;
  }

  QString path_;
  PairColumns columns_;
  NumberReader numbers_;
};

}  // namespace

PairList read_pair_table(const QString& path) {
  QFile file(path);
  open_for_reading(file);
  const Layout layout = find_layout(file);
  refuse_if_far_too_long(file);
  const CsvRecord& header = layout.columns.header;
  RowReader reader(path, layout);
  if (!layout.columns.fault.isEmpty()) throw reader.fault(header, layout.columns.fault);

  PairList list;
  list.has_true_differences = !layout.columns.true_differences.empty();
  for (const int column : layout.columns.others) {
    list.other_headings << QString::fromStdString(header.cells[column]);
  }
  if (layout.columns.has_points()) list.truth = Truth::keypoints;
  std::vector<int> remarks;
  read_csv(file, path, layout.separator, [&](const CsvRecord& record) {
    if (record.line <= header.line || record.cells == header.cells) return true;
    if (reader.repeats_header(record)) return true;
    if (reader.is_remark(record, list.rows)) {
      remarks.push_back(record.line);
      return true;
    }
    if (list.rows.size() == kMaxListRows) throw too_many_rows(path);
    const PairRow& row = list.rows.emplace_back(reader.read(record));
    // A row whose points were left out on one side says nothing of the list's form.
    if (row.source_points.size() != row.target_points.size() && !row.source_points.empty() &&
        !row.target_points.empty()) {
      list.truth = Truth::outlines;
    }
    return true;
  });
  reader.finish();
  if (list.rows.empty()) throw cannot_read(path, "it has a header but no pairs");
  if (!remarks.empty()) {
    list.warnings << QString("Line %1 of “%2” names no pair, and is passed over%3.")
                         .arg(QString::number(remarks.front()), path,
                              remarks.size() > 1 ? QString(", with %1 more").arg(remarks.size() - 1)
                                                 : "");
  }
  return list;
}

}  // namespace ads
