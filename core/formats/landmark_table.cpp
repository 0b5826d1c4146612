#include "core/formats/landmark_table.h"

#include <QBuffer>
#include <QFileInfo>
#include <QRegularExpression>

#include "core/base/files.h"
#include "core/formats/csv.h"
#include "core/formats/number_reader.h"
#include "core/formats/text_lines.h"

namespace ads {
namespace {

struct PointColumns {
  QString name;  // Empty where each row is one landmark.
  int x = -1;
  int y = -1;
};

struct LandmarkColumns {
  std::vector<PointColumns> points = {};
  int image = -1;
  int landmark = -1;
  int scale = -1;
  CsvRecord header = {};  // Of line 0 where there is none.
  QString fault = {};

  bool row_per_landmark() const { return points.size() == 1 && points[0].name.isEmpty(); }
};

QString cell_of(const CsvRecord& record, int column) {
  if (column < 0 || column >= std::ssize(record.cells)) return {};
  return QString::fromStdString(record.cells[column]).simplified();
}

// In lower case, without a unit in brackets, and with one space between words and numbers.
QString plain_heading(const QString& heading) {
  static const QRegularExpression kUnit(R"([(\[].*[)\]]|[\s_.](px|pixels?)$)");
  static const QRegularExpression kWordBreak(R"([\s_.\-#*:]+|(?<=\d)(?=\pL)|(?<=\pL)(?=\d))");
  return heading.normalized(QString::NormalizationForm_KC)
      .toLower()
      .remove(kUnit)
      .replace(kWordBreak, " ")
      .simplified();
}

int first_column_among(const QStringList& headings, const QStringList& names) {
  for (const QString& name : names) {
    if (headings.contains(name)) return static_cast<int>(headings.indexOf(name));
  }
  return -1;
}

// It has no points unless the record is a header.
LandmarkColumns landmark_columns_of(const CsvRecord& record) {
  static const QRegularExpression kAxis(R"(^(?:(.*) )??([xyz])(?: (.*))?$)");
  LandmarkColumns columns{.header = record};
  QStringList headings;
  for (int i = 0; i < std::ssize(record.cells); ++i) {
    headings << plain_heading(cell_of(record, i));
    const QRegularExpressionMatch axis = kAxis.match(headings.back());
    if (!axis.hasMatch()) continue;
    const QString name = (axis.captured(1) + ' ' + axis.captured(3)).trimmed();
    auto point = std::ranges::find(columns.points, name, &PointColumns::name);
    if (point == columns.points.end()) point = columns.points.insert(point, {name});
    int& column = axis.captured(2) == "x" ? point->x : point->y;
    if (axis.captured(2) == "z") {
      columns.fault = "it has a z, so its landmarks are in three dimensions and not in an image";
    } else if (std::exchange(column, i) >= 0) {
      columns.fault = QString("two columns are headed “%1”").arg(cell_of(record, i));
    }
  }
  const auto whole = [](const PointColumns& one) { return one.x >= 0 && one.y >= 0; };
  if (std::ranges::none_of(columns.points, whole)) return {};
  if (const auto half = std::ranges::find_if_not(columns.points, whole);
      half != columns.points.end() && columns.fault.isEmpty()) {
    columns.fault = QString("the column “%1” lacks its other coordinate")
                        .arg(cell_of(record, std::max(half->x, half->y)));
  }
  if (columns.points.size() == 1) columns.points[0].name.clear();
  columns.image = first_column_among(
      headings, {"image", "image name", "file", "filename", "file name", "photo", "picture", "path",
                 "specimen", "specimen id", "label", "individual", "id"});
  columns.landmark =
      first_column_among(headings, {"landmark", "landmark name", "lm", "point", "name"});
  columns.scale = first_column_among(headings, {"scale"});
  // As R writes the names of rows.
  const int unnamed = headings[0].isEmpty() ? 0 : -1;
  if (columns.image < 0 && !columns.row_per_landmark())
    columns.image = std::max(first_column_among(headings, {"name"}), unnamed);
  return columns;
}

// Those of a table without a header: an x and a y, perhaps after the landmark's name.
LandmarkColumns bare_columns_of(const CsvRecord& first) {
  const int count = static_cast<int>(first.cells.size());
  const auto numeric = [&](int column) {
    return NumberReader(' ').read(first.cells[column], first.line).has_value();
  };
  if (count < 2 || count > 3 || !numeric(count - 2) || !numeric(count - 1)) return {};
  // Three numbers are more likely x, y and z, unless they start by counting.
  if (count == 3 && numeric(0) && first.cells[0] != "0" && first.cells[0] != "1") return {};
  return {.points = {{{}, count - 2, count - 1}}, .landmark = count - 3};
}

class LandmarkTable {
 public:
  explicit LandmarkTable(const QString& path) : path_(path) {
    QFile file(path);
    open_for_reading(file);
    const QStringList lines = read_lines(path);
    // A header shows the separator. Without one, a comma may be a decimal mark, and so comes last.
    for (const char separator : {'\t', ';', '|', ',', ' '})
      take_layout(file, lines, separator, false);
    for (const char separator : {'\t', ';', '|', ' ', ','})
      take_layout(file, lines, separator, true);
    if (columns_.points.empty()) {
      throw cannot_read(path,
                        "it is neither a TPS file, nor StereoMorph's, nor a table with a header "
                        "such as “image,landmark,x,y” or “image,x1,y1,x2,y2”");
    }
    if (!columns_.fault.isEmpty()) throw fault(columns_.header, columns_.fault);
  }

  std::vector<NamedPoints> specimens() {
    for (const CsvRecord& record : records_) {
      if (record.line > columns_.header.line && record.cells != columns_.header.cells &&
          !is_remark(record))
        take(record);
    }
    if (const QString doubt = numbers_.doubt(); !doubt.isEmpty()) throw cannot_read(path_, doubt);
    if (specimens_.empty()) throw cannot_read(path_, "it has a header but no landmarks");
    return specimens_;
  }

 private:
  void take_layout(QFile& file, const QStringList& lines, char separator, bool bare) {
    if (!columns_.points.empty()) return;
    // Columns that are set out with spaces have any number between them.
    QByteArray spaced;
    for (const QString& line : separator == ' ' ? lines : QStringList())
      spaced += line.simplified().toUtf8() + '\n';
    QBuffer buffer(&spaced);
    buffer.open(QIODevice::ReadOnly);
    file.seek(0);
    records_.clear();
    try {
      read_csv(separator == ' ' ? static_cast<QIODevice&>(buffer) : file, path_, separator,
               [this](const CsvRecord& record) {
                 records_.push_back(record);
                 return true;
               });
    } catch (const Error&) {
      return;  // Under the wrong separator, quotation marks need not pair up.
    }
    numbers_ = NumberReader(separator);
    if (bare && !records_.empty()) columns_ = bare_columns_of(records_.front());
    for (size_t i = 0; !bare && i < records_.size() && columns_.points.empty(); ++i)
      columns_ = landmark_columns_of(records_[i]);
  }

  Error fault(const CsvRecord& record, const QString& cause) const {
    return cannot_read(path_, QString("line %1: ").arg(record.line) + cause);
  }

  double number(const CsvRecord& record, int column) {
    const QString text = cell_of(record, column);
    if (const auto value = numbers_.read(text.toStdString(), record.line)) return *value;
    throw fault(record, QString("“%1” is not a number").arg(text.left(40)));
  }

  void check_width(const CsvRecord& record) const {
    const size_t expected = (columns_.header.line > 0 ? columns_.header : records_[0]).cells.size();
    for (auto i = static_cast<int>(expected); i < std::ssize(record.cells); ++i) {
      if (cell_of(record, i).isEmpty()) continue;
      throw fault(record, QString("it has %1 cells, where the table has %2 columns")
                              .arg(record.cells.size())
                              .arg(expected));
    }
  }

  // Such as a note, a row of units under the header, or a spreadsheet's total.
  bool is_remark(const CsvRecord& record) const {
    if (columns_.image < 0) return false;
    const QString image = cell_of(record, columns_.image).toLower();
    return record.cells.size() == 1 || image == "total" || image == "sum" ||
           (image.isEmpty() && !number_in(cell_of(record, columns_.points[0].x)));
  }

  void take(const CsvRecord& record) {
    check_width(record);
    QString image = columns_.image < 0 ? QFileInfo(path_).completeBaseName()
                                       : from_inert(cell_of(record, columns_.image));
    if (image.isEmpty()) throw fault(record, "it names no image");
    image.replace('\\', '/');
    if (!columns_.row_per_landmark() || !by_image_.contains(image)) {
      by_image_[image] = specimens_.size();
      specimens_.push_back({{.line = record.line, .image = image, .file = path_}});
    }
    NamedPoints& specimen = specimens_[by_image_[image]];
    if (const double scale = number(record, columns_.scale); scale > 0)
      specimen.record.scale = scale;
    for (const auto& [heading, x, y] : columns_.points) {
      QString name = heading.isEmpty() ? cell_of(record, columns_.landmark) : heading;
      if (name.isEmpty()) name = QString::number(specimen.landmarks.size() + 1);
      specimen.landmarks.emplace_back(name, Point(number(record, x), number(record, y)));
    }
    // Without names, a row that is left out would give all after it the wrong number.
    specimen.counted = columns_.row_per_landmark() && columns_.landmark < 0;
  }

  QString path_;
  std::vector<CsvRecord> records_;
  LandmarkColumns columns_;
  NumberReader numbers_{','};
  std::vector<NamedPoints> specimens_;
  QHash<QString, size_t> by_image_;
};

}  // namespace

std::vector<NamedPoints> read_landmark_table(const QString& path) {
  return LandmarkTable(path).specimens();
}

}  // namespace ads
