#include "core/lists/tps_file.h"

#include <cmath>

#include <QRegularExpression>

#include "core/base/files.h"
#include "core/lists/number_reader.h"
#include "core/lists/text_lines.h"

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
      records_.push_back({number_});
      records_.back().landmarks = counted_points(field);
      in_curves_ = false;
    } else if (records_.empty()) {
      throw fault(key + "= comes before the first LM=, which must start each record");
    } else if (key == "POINTS" && in_curves_) {
      records_.back().curves.push_back(counted_points(field));
    } else if (key == "IMAGE") {
      if (!records_.back().image.isEmpty()) throw fault("the record has a second IMAGE=");
      records_.back().image = QString(value).remove('"').replace('\\', '/');
    } else if (key == "ID") {
      records_.back().id = value;
    } else if (key == "SCALE") {
      if (const double scale = number(value); scale > 0) records_.back().scale = scale;
    } else {
      if (key == "COMMENT") records_.back().comment = value;
      if (key == "CURVES" || key == "OUTLINES") in_curves_ = key == "CURVES";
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
      const Point p{number(cells[0]), number(cells[1])};
      const bool missing = std::isnan(p.x) || std::isnan(p.y) || p == Point(-1, -1);
      points.push_back(missing ? Point(NAN, NAN) : p);
    }
    return points;
  }

  QString path_;
  QStringList lines_;
  int number_ = 0;  // Of the current line, counted from 1.
  NumberReader numbers_{' '};
  std::vector<TpsRecord> records_;
  bool in_curves_ = false;
  bool passing_over_ = true;  // Through a title, or what belongs to a key that is not read.
};

}  // namespace

bool is_tps_file(const QString& path) {
  return path.endsWith(".tps", Qt::CaseInsensitive) || tps_field(first_line(path)).key == "LM";
}

std::vector<TpsRecord> read_tps_file(const QString& path) {
  return TpsParser(path).records();
}

QByteArray tps_text(const std::vector<TpsRecord>& records) {
  QString text;
  const auto add_field = [&](const char* key, QString value) {
    text += QString(key) + '=' + value.replace('\n', ' ').replace('\r', ' ') + "\r\n";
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
    add_field("IMAGE", record.image);
    add_field("ID", record.id);
    if (record.scale) add_field("SCALE", QString::number(*record.scale, 'g', 10));
  }
  return text.toUtf8();
}

std::vector<Point> with_y_flipped(std::vector<Point> points, int image_height) {
  for (Point& p : points) p.y = image_height - p.y;
  return points;
}

}  // namespace ads
