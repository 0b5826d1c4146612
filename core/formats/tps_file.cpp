#include "core/formats/tps_file.h"

#include <algorithm>
#include <cmath>

#include <QRegularExpression>

#include "core/base/files.h"
#include "core/formats/number_reader.h"
#include "core/formats/text_lines.h"

namespace ads {
namespace {

// A line such as "IMAGE=a.jpg". Any other line has no key.
struct TpsField {
  QString key;  // In capitals.
  QString value;
};

TpsField tps_field(const QString& line) {
  static const QRegularExpression kField(R"(^([A-Za-z]\w*)\s*=\s*(.*)$)");
  const QRegularExpressionMatch match = kField.match(line);
  return {match.captured(1).toUpper(), match.captured(2)};
}

// geomorph finds a key anywhere in a line, so within a value the = after one is written as %3D.
QString with_key_marks(QString value, const QString& from, const QString& to) {
  static const QString kKeys = "(LM3?|COMMENT|IMAGE|ID|SCALE)";
  if (!value.contains(from)) return value;
  return value.replace(QRegularExpression(kKeys + from, QRegularExpression::CaseInsensitiveOption),
                       "\\1" + to);
}

QString tps_name(const QString& value) {
  const bool quoted = value.size() > 1 && value.startsWith('"') && value.endsWith('"');
  return with_key_marks(quoted ? value.sliced(1, value.size() - 2) : value, "%3D", "=");
}

// geomorph takes each value from the first line that holds its key, as HYBRID/1.jpg holds ID. So a
// line goes before those that would be mistaken for it.
std::vector<TpsField> tps_labels(const TpsRecord& record) {
  std::vector<TpsField> fields{{"IMAGE", record.image}, {"ID", record.id}};
  if (record.image.contains("ID")) {
    fields[1].value.replace("IMAGE", "Image");
    std::swap(fields[0], fields[1]);
  }
  // Without a line of its own, that key would turn every coordinate into NA.
  const bool hides_scale = record.image.contains("SCALE") || record.id.contains("SCALE");
  if (record.scale || hides_scale) {
    fields.insert(hides_scale ? fields.begin() : fields.end(),
                  {"SCALE", QString::number(record.scale.value_or(1), 'g', 10)});
  }
  return fields;
}

class TpsParser {
 public:
  explicit TpsParser(const QString& path) : path_(path), lines_(read_lines(path)) {}

  std::vector<TpsRecord> records() {
    while (advance()) {
      const TpsField field = tps_field(line());
      if (!field.key.isEmpty()) {
        take(field);
      } else if (!passing_over_) {
        throw fault(QString("“%1” is neither a KEY=value nor one of the points that were counted "
                            "above it")
                        .arg(line().left(40)));
      }
    }
    if (records_.empty()) throw cannot_read(path_, "it is not a TPS file: no line starts with LM=");
    if (const QString doubt = numbers_.doubt(); !doubt.isEmpty()) throw cannot_read(path_, doubt);
    return std::move(records_);
  }

 private:
  // To the next line that is not blank, if there is one.
  bool advance() {
    while (number_ < lines_.size()) {
      if (!lines_[number_++].isEmpty()) return true;
    }
    return false;
  }

  const QString& line() const { return lines_[number_ - 1]; }

  Error fault(const QString& cause, int at = 0) const {
    return cannot_read(path_, QString("line %1: ").arg(at > 0 ? at : number_) + cause);
  }

  void take(const TpsField& field) {
    const auto& [key, value] = field;
    passing_over_ = false;
    if (key == "LM3") throw fault("LM3= gives landmarks in three dimensions, not in an image");
    if (key == "LM") {
      records_.push_back({.line = number_, .file = path_});
      records_.back().landmarks = counted_points(field);
      open_lines_ = nullptr;
    } else if (records_.empty()) {
      throw fault(key + "= comes before the first LM=, which must start each record");
    } else if (key == "POINTS" && open_lines_ != nullptr) {
      open_lines_->push_back(counted_points(field));
    } else if (key == "IMAGE") {
      if (!records_.back().image.isEmpty()) throw fault("the record has a second IMAGE=");
      records_.back().image = tps_name(value).replace('\\', '/');
    } else if (key == "ID") {
      records_.back().id = tps_name(value);
    } else if (key == "SCALE") {
      if (const double scale = number(value); scale > 0) records_.back().scale = scale;
    } else {
      if (key == "CURVES") open_lines_ = &records_.back().curves;
      if (key == "OUTLINES") open_lines_ = &records_.back().outlines;
      if (key == "CHAIN") records_.back().chain_coded = true;
      passing_over_ = key != "CURVES";
    }
  }

  double number(const QString& text) {
    if (const auto value = numbers_.read(text.toStdString(), number_)) return *value;
    throw fault(QString("“%1” is not a number").arg(text.left(40)));
  }

  std::vector<Point> counted_points(const TpsField& field) {
    const int start = number_;
    bool whole = false;
    const int count = field.value.simplified().section(' ', 0, 0).toInt(&whole);
    if (!whole || count < 0) throw fault(QString("“%1” gives no count").arg(line().left(40)));
    std::vector<Point> points;
    while (std::ssize(points) < count) {
      if (!advance() || line().contains('=')) {
        throw fault(QString("%1=%2 is followed by only %3 points")
                        .arg(field.key, QString::number(count), QString::number(points.size())),
                    start);
      }
      const QStringList cells = line().simplified().split(' ');
      if (cells.size() != 2) {
        throw fault(QString("“%1” is not an x and a y with a space between").arg(line().left(40)));
      }
      points.push_back(point_or_missing({number(cells[0]), number(cells[1])}));
    }
    return points;
  }

  QString path_;
  QStringList lines_;
  int number_ = 0;  // Of the current line, counted from 1.
  NumberReader numbers_{' '};
  std::vector<TpsRecord> records_;
  std::vector<std::vector<Point>>* open_lines_ = nullptr;  // What POINTS= adds to.
  bool passing_over_ = true;  // Through a title, or what belongs to a key that is not read.
};

}  // namespace

Point point_or_missing(Point p) {
  // Programs fill in -1 -1 or -999 -999 for a missing one, and geomorph 0 0 for one not yet placed.
  const bool missing = std::isnan(p.x) || std::isnan(p.y) || (p.x == p.y && p.x <= 0);
  return missing ? Point(NAN, NAN) : p;
}

bool is_blank(const TpsRecord& record) {
  const auto unplaced = [](const std::vector<Point>& points) {
    return std::ranges::all_of(points, [](Point p) { return std::isnan(p.x); });
  };
  return unplaced(record.landmarks) && std::ranges::all_of(record.curves, unplaced) &&
         std::ranges::all_of(record.outlines, unplaced);
}

bool is_tps_file(const QString& path) {
  return path.endsWith(".tps", Qt::CaseInsensitive) || tps_field(first_line(path)).key == "LM";
}

std::vector<TpsRecord> read_tps_file(const QString& path) {
  return TpsParser(path).records();
}

QByteArray tps_text(const std::vector<TpsRecord>& records) {
  QString text;
  const auto add_field = [&](const QString& key, const QString& value) {
    text += key + '=' + with_key_marks(value, "=", "%3D").replace('\n', ' ').replace('\r', ' ') +
            "\r\n";
  };
  const auto add_points = [&](const char* key, const std::vector<Point>& points) {
    add_field(key, QString::number(points.size()));
    for (const Point& p : points) {
      // geomorph takes any negative coordinate for a missing one.
      text += std::isnan(p.x)
                  ? "-1 -1\r\n"
                  : QString::asprintf("%.3f %.3f\r\n", std::max(0.0, p.x), std::max(0.0, p.y));
    }
  };
  for (const TpsRecord& record : records) {
    add_points("LM", record.landmarks);
    if (!record.curves.empty()) add_field("CURVES", QString::number(record.curves.size()));
    for (const auto& curve : record.curves) add_points("POINTS", curve);
    for (const auto& [key, value] : tps_labels(record)) add_field(key, value);
  }
  return text.toUtf8();
}

std::vector<Point> with_y_flipped(std::vector<Point> points, int image_height) {
  for (Point& p : points) p.y = image_height - p.y;
  return points;
}

}  // namespace ads
