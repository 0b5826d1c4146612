#include "core/segment/prompt.h"

#include <cmath>

#include <QDataStream>
#include <QIODevice>
#include <QRegularExpression>

#include "core/base/error.h"

namespace ads {
namespace {

// A box's X and Y name its first pixel, whose corner lies this far from its centre.
constexpr double kToCorner = -0.5;

std::vector<double> prompt_numbers(const QString& text, const QString& what, const QString& form) {
  // As Python prints a list or a tuple, too. Between semicolons, a comma is a decimal one.
  static const QRegularExpression kBrackets(R"(\A\s*[\[(]|[\])]\s*\z)");
  const QString bare = QString(text).remove(kBrackets);
  const QStringList parts =
      bare.contains(';') ? QString(bare).replace(',', '.').split(';') : bare.split(',');
  std::vector<double> numbers;
  for (const QString& part : parts) {
    bool ok = false;
    const double value = part.toDouble(&ok);
    if (ok && std::isfinite(value)) numbers.push_back(value);
  }
  if (parts.size() != form.count(',') + 1 || std::ssize(numbers) != parts.size()) {
    throw Error(QString("the %1 is “%2”, not %3").arg(what, text.left(60), form));
  }
  return numbers;
}

}  // namespace

cv::Rect2d box_of_pixels(const cv::Rect2d& pixels, Side side) {
  if (std::isfinite(pixels.x + pixels.y + pixels.area()) && pixels.width >= 2 &&
      pixels.height >= 2) {
    return pixels + Point(kToCorner, kToCorner);
  }
  const bool fractions = pixels.area() > 0 && std::max(pixels.width, pixels.height) <= 1;
  throw Error(QString("the %1 box must be at least 2 pixels wide and high%2")
                  .arg(side_name(side),
                       fractions ? ": boxes are in pixels, not in fractions of the image" : ""));
}

Prompt parse_prompt(Side side, const QString& box, const QString& point) {
  Prompt prompt;
  if (!box.isEmpty()) {
    const std::vector<double> v = prompt_numbers(box, side_name(side) + " box", "X,Y,WIDTH,HEIGHT");
    prompt.box = box_of_pixels({v[0], v[1], v[2], v[3]}, side);
  }
  if (!point.isEmpty()) {
    const std::vector<double> v = prompt_numbers(point, side_name(side) + " point", "X,Y");
    prompt.clicks.push_back({{v[0], v[1]}});
  }
  return prompt;
}

void check_prompt(const Prompt& prompt, Side side, cv::Size image) {
  constexpr double kOverhang = 0.02;
  const cv::Rect2d bounds = bounds_of(image);
  const auto outside = [&](const QString& what, const char* advice) {
    return Error(QString("The %1 %2 is not within that image, which has %3 × %4 pixels.%5")
                     .arg(side_name(side), what)
                     .arg(image.width)
                     .arg(image.height)
                     .arg(advice));
  };
  if (const auto& box = prompt.box) {
    const cv::Rect2d shown = *box & bounds;
    const double slack = 1 + kOverhang * std::max(image.width, image.height);
    if (shown.empty() || std::max(box->width - shown.width, box->height - shown.height) > slack) {
      throw outside(QString::asprintf("box %g,%g,%g,%g", box->x - kToCorner, box->y - kToCorner,
                                      box->width, box->height),
                    " A box is X,Y,WIDTH,HEIGHT.");
    }
  }
  for (const auto& [at, adds] : prompt.clicks) {
    // Nobody means a place between the four pixels of the very corner.
    if (std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) <= 1 && at != Point(cv::Point(at))) {
      throw Error(QString::asprintf(
          "The %s point %g,%g seems to be a fraction of the image, but points are in pixels. "
          "That place is %.0f,%.0f.",
          qPrintable(side_name(side)), at.x, at.y, at.x * (image.width - 1),
          at.y * (image.height - 1)));
    }
    // With the far edges, to which a gesture is clamped.
    if (!(bounds + cv::Size2d(1e-6, 1e-6)).contains(at)) {
      throw outside(QString::asprintf("point %g,%g", at.x, at.y), "");
    }
  }
}

QByteArray prompt_bytes(const Prompt& prompt) {
  QByteArray bytes;
  QDataStream stream(&bytes, QIODevice::WriteOnly);
  const cv::Rect2d box = prompt.box.value_or(cv::Rect2d());
  stream << box.x << box.y << box.width << box.height;
  for (const auto& [at, adds] : prompt.clicks) stream << at.x << at.y << adds;
  return bytes;
}

}  // namespace ads
