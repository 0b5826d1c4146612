#include "core/measure/findings/colour_words.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/measure/findings/places.h"

namespace ads {
namespace {

// For two shades of one name, such as "darker".
QString comparative(const Paint& from, const Paint& to) {
  const cv::Vec2f was = chromaticity(from.oklab);
  const cv::Vec2f is = chromaticity(to.oklab);
  const double fuller = cv::norm(is) - cv::norm(was);
  const double aside = std::sqrt(std::max(0.0, (is - was).ddot(is - was) - fuller * fuller));
  const double lighter = 0.15 * std::log(to.oklab[0] / from.oklab[0]);
  if (std::abs(lighter) > std::max(aside, std::abs(fuller)))
    return lighter > 0 ? "lighter" : "darker";
  if (std::abs(fuller) > aside) return fuller > 0 ? "more vivid" : "duller";
  const cv::Vec2f turn = is / cv::norm(is) - was / cv::norm(was);
  if (std::abs(turn[0]) > std::abs(turn[1])) return turn[0] > 0 ? "redder" : "greener";
  return turn[1] > 0 ? "yellower" : "bluer";
}

}  // namespace

QString extent_words(const cv::Mat1b& region, const cv::Mat1b& object) {
  const double area = covered_share(region, object);
  const cv::Rect whole = cv::boundingRect(object);
  const Point middle = region_centroid(region);
  const Point off = middle - region_centroid(object);
  const cv::Moments m = cv::moments(region, true);
  const cv::Moments all = cv::moments(object, true);
  // In standard deviations of the object along each axis.
  const Point aside(off.x / std::sqrt(all.mu20 / all.m00 + 1),
                    off.y / std::sqrt(all.mu02 / all.m00 + 1));
  if (area > 0.75) return "it";
  if (area > 0.55) return "most of it";
  QString scattered = area > 0.3 ? "much of it" : "some of it";
  if (covered_share(components_of(region, 1).front(), region) < 0.65) return scattered;
  if (area > 0.14 && cv::norm(aside) > 0.5) return end_words(aside, whole);
  const double spread = (m.mu20 + m.mu02) / m.m00 / ((all.mu20 + all.mu02) / all.m00);
  if (spread > 0.5) return scattered;
  if (area > 0.14 && cv::norm(aside) < 0.4) return "the middle";
  return "a patch " + place_words(middle, whole);
}

QString colour_words(const Repainting& change, const ColourPicture& source) {
  const auto& [from, to, region, changed] = change;
  const QString is = shade_name(to.oklab, to.basic);
  QString was = shade_name(from.oklab, from.basic);
  if (is == was || (from.basic == to.basic && is == colour_name(to.basic) && was.contains(' ')))
    return QString("is a %1 %2 than it was").arg(comparative(from, to), colour_name(to.basic));
  if (covered_share(from.pixels, changed) < 0.7) {
    const Paint next = commonest_paint(source, cv::Mat1b(changed & ~from.pixels));
    if (covered_share(next.pixels, changed) > 0.22 && next.basic != from.basic &&
        next.basic != to.basic)
      was += " and " + shade_name(next.oklab, next.basic);
  }
  return QString("is %1 where it was %2").arg(is, was);
}

}  // namespace ads
