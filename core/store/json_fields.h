#pragma once

#include <QImage>
#include <QJsonArray>
#include <QJsonObject>

#include "core/base/error.h"
#include "core/geometry/affine.h"

namespace ads {

// A value within a JSON file. Each getter throws an Error that names the field unless it holds what
// is asked for, so that a damaged file never yields a wrong number.
class Field {
 public:
  explicit Field(const QJsonValue& value, QString name = {})
      : value_(value), name_(std::move(name)) {}

  Field operator[](const QString& key) const;
  bool absent() const { return value_.isUndefined() || value_.isNull(); }

  // `count` of them, if it is given.
  std::vector<Field> items(std::optional<int> count = {}) const;
  bool flag() const;
  QString text() const;
  double number(double least = -kFurthest, double most = kFurthest) const;
  // Of any size, with NaN for null.
  std::vector<double> numbers(std::optional<int> count = {}) const;
  Point point() const;
  std::vector<Point> points() const;
  cv::Size size() const;
  QImage picture() const;

  Error invalid() const;

 private:
  static constexpr double kFurthest = 1e7;

  QJsonValue value_;
  QString name_;
};

QJsonArray point_json(Point point);
// A PNG in base 64.
QString picture_json(const QImage& picture);

}  // namespace ads
