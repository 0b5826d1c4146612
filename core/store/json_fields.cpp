#include "core/store/json_fields.h"

#include <cmath>

#include "core/image/image_file.h"

namespace ads {

Error Field::invalid() const {
  return Error(QString("its field “%1” is %2").arg(name_, absent() ? "missing" : "not valid"));
}

Field Field::operator[](const QString& key) const {
  if (!value_.isObject()) throw invalid();
  return Field(value_[key], name_.isEmpty() ? key : name_ + '.' + key);
}

std::vector<Field> Field::items(std::optional<int> count) const {
  const QJsonArray array = value_.toArray();
  if (!value_.isArray() || (count && array.size() != *count)) throw invalid();
  std::vector<Field> fields;
  for (const auto& item : array) fields.emplace_back(item, name_);
  return fields;
}

bool Field::flag() const {
  if (!value_.isBool()) throw invalid();
  return value_.toBool();
}

QString Field::text() const {
  if (!value_.isString()) throw invalid();
  return value_.toString();
}

double Field::number(double least, double most) const {
  if (!value_.isDouble() || value_.toDouble() < least || value_.toDouble() > most) throw invalid();
  return value_.toDouble();
}

std::vector<double> Field::numbers(std::optional<int> count) const {
  const QJsonArray array = value_.toArray();
  if (!value_.isArray() || (count && array.size() != *count)) throw invalid();
  std::vector<double> values;
  values.reserve(array.size());
  for (const auto& item : array) {
    if (!item.isDouble() && !item.isNull()) throw invalid();
    values.push_back(item.toDouble(NAN));
  }
  return values;
}

Point Field::point() const {
  const std::vector<Field> xy = items(2);
  return {xy[0].number(), xy[1].number()};
}

std::vector<Point> Field::points() const {
  std::vector<Point> result;
  for (const Field& item : items()) result.push_back(item.point());
  return result;
}

cv::Size Field::size() const {
  const std::vector<Field> sides = items(2);
  return {cvRound(sides[0].number(1, kMaxSide)), cvRound(sides[1].number(1, kMaxSide))};
}

QImage Field::picture() const {
  try {
    return decode_raw_png(QByteArray::fromBase64(text().toLatin1()), name_);
  } catch (const Error&) {
    throw invalid();
  }
}

QJsonArray point_json(Point point) {
  return {point.x, point.y};
}

QString picture_json(const QImage& picture) {
  return QString::fromLatin1(png_of(picture).toBase64());
}

}  // namespace ads
