#include "core/formats/stereomorph_file.h"

#include <QFileInfo>
#include <QRegularExpression>

#include "core/base/files.h"
#include "core/formats/number_reader.h"
#include "core/formats/text_lines.h"

namespace ads {
namespace {

std::vector<Point> evenly_between_ends(const std::vector<Point>& curve) {
  std::vector<double> lengths{0};
  for (size_t i = 1; i < curve.size(); ++i)
    lengths.push_back(lengths.back() + cv::norm(curve[i] - curve[i - 1]));
  std::vector<Point> points(kStereoMorphCurvePoints, {NAN, NAN});
  if (!std::isnormal(lengths.back())) return points;
  for (int k = 0; k < kStereoMorphCurvePoints; ++k) {
    const double length = lengths.back() / (kStereoMorphCurvePoints + 1) * (k + 1);
    const size_t i = std::ranges::lower_bound(lengths, length) - lengths.begin();
    points[k] = curve[i] +
                (curve[i - 1] - curve[i]) * ((lengths[i] - length) / (lengths[i] - lengths[i - 1]));
  }
  return points;
}

// The format looks like XML and is not: its attributes have no quotation marks.
class ShapesParser {
 public:
  explicit ShapesParser(const QString& path) : path_(path) {
    shapes_.record = {.line = 1, .file = path};
  }

  NamedPoints parse() {
    static const QRegularExpression kLine(R"(^(?:<([^\s<>/]+)([^<>]*)>)?(.*?)(</[^<>]*>)?$)");
    for (const QString& line : read_lines(path_)) {
      ++number_;
      const QRegularExpressionMatch parts = kLine.match(line);
      if (parts.hasCaptured(1)) open(parts.captured(1), parts.captured(2));
      if (const QString text = parts.captured(3).trimmed(); !text.isEmpty()) take(text);
      if (parts.hasCaptured(4)) close();
    }
    if (!open_.isEmpty()) throw cannot_read(path_, "it is cut short within <" + open_.back() + ">");
    if (const QString doubt = numbers_.doubt(); !doubt.isEmpty()) throw cannot_read(path_, doubt);
    if (shapes_.landmarks.empty() && has_other_landmarks_) {
      throw cannot_read(path_,
                        "it has no <landmarks.pixel>, and its other landmarks are not in an "
                        "image's pixels");
    }
    if (shapes_.record.image.isEmpty()) shapes_.record.image = QFileInfo(path_).completeBaseName();
    return shapes_;
  }

 private:
  Error fault(const QString& cause) const {
    return cannot_read(path_, QString("line %1: ").arg(number_) + cause);
  }

  QString section() const { return open_.value(1); }

  void open(const QString& name, const QString& attributes) {
    open_ << name;
    rows_ = 0;
    has_heading_ = attributes.contains("colnames=TRUE", Qt::CaseInsensitive) ||
                   attributes.contains(" names=TRUE", Qt::CaseInsensitive);
    if (section() == "landmarks.pixel" && (open_.size() > 2 || attributes.contains("type=array")))
      throw fault("it has the landmarks of several views or frames, and not of one image");
  }

  void close() {
    if (open_.isEmpty()) throw fault("it closes a tag that is not open");
    if (section() == "curves.pixel" && !curve_.empty())
      shapes_.curves.emplace_back(open_.back(), evenly_between_ends(std::exchange(curve_, {})));
    open_.pop_back();
  }

  void take(const QString& text) {
    if (rows_++ == 0 && has_heading_) return;
    const QString name = section();
    if (name == "image.name") shapes_.record.image = text;
    if (name == "image.id") shapes_.record.id = text;
    if (name == "scaling" && number(text) > 0) shapes_.record.scale = number(text);
    has_other_landmarks_ |= name == "landmarks" || name == "landmarks.scaled";
    if (name != "landmarks.pixel" && name != "curves.pixel") return;

    // An editor may have turned the tabs into spaces.
    const QStringList cells = text.contains('\t') ? text.split('\t') : text.simplified().split(' ');
    if (cells.size() < 2 || cells.size() > 3)
      throw fault(QString("“%1” is not a name, an x and a y").arg(text.left(40)));
    const Point p(number(cells[cells.size() - 2]), number(cells.back()));
    if (name == "curves.pixel") {
      if (!std::isnan(p.x + p.y)) curve_.push_back(p);
    } else {
      shapes_.landmarks.emplace_back(
          cells.size() == 3 ? cells[0] : QString::number(shapes_.landmarks.size() + 1), p);
    }
  }

  double number(const QString& text) {
    if (const auto value = numbers_.read(text.toStdString(), number_)) return *value;
    throw fault(QString("“%1” is not a number").arg(text.left(40)));
  }

  QString path_;
  int number_ = 0;  // Of the current line, counted from 1.
  QStringList open_;
  int rows_ = 0;
  bool has_heading_ = false;
  bool has_other_landmarks_ = false;
  std::vector<Point> curve_;
  NumberReader numbers_{'\t'};
  NamedPoints shapes_;
};

}  // namespace

bool is_stereomorph_file(const QString& path) {
  return first_line(path).startsWith("<shapes");
}

NamedPoints read_stereomorph_file(const QString& path) {
  return ShapesParser(path).parse();
}

}  // namespace ads
