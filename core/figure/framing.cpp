#include "core/figure/framing.h"

#include <algorithm>

namespace ads {
namespace {

cv::Rect2d grown(const cv::Rect2d& box, double margin) {
  return {box.tl() - Point(margin, margin), box.br() + Point(margin, margin)};
}

double longer_side(const cv::Rect2d& box) {
  return std::max(box.width, box.height);
}

cv::Rect2d within_image(const cv::Rect2d& box, const Photo& photo) {
  const cv::Rect2d part = box & bounds_of(photo.size());
  return part.empty() ? bounds_of(photo.size()) : part;
}

}  // namespace

Affine cell_from_frame(const QRectF& cell, const cv::Rect2d& frame, const Zoom& zoom) {
  const auto fitting = [&](Point share) {
    return std::min(cell.width() / (share.x * frame.width),
                    cell.height() / (share.y * frame.height));
  };
  const double whole = fitting({1, 1});
  const double scale =
      zoom.subject ? std::max(whole, zoom.factor * fitting(*zoom.subject)) : zoom.factor * whole;
  const auto centre = [scale](double wanted, double length, double room) {
    const double half_view = std::min(room / scale, length) / 2;
    return std::clamp(wanted * length, half_view, length - half_view);
  };
  const Point middle = frame.tl() + Point(centre(zoom.centre.x, frame.width, cell.width()),
                                          centre(zoom.centre.y, frame.height, cell.height()));
  return translation({cell.center().x(), cell.center().y()}) * scaling(scale, scale) *
         translation(-middle);
}

Affine frame_from_share(const cv::Rect2d& frame) {
  return translation(frame.tl()) * scaling(frame.width, frame.height);
}

Zoom zoom_on(const cv::Rect2d& box, cv::Size image) {
  if (box.empty()) return {};
  const cv::Rect2d share = transformed_box(frame_from_share(bounds_of(image)).inverse(), box);
  return {1, (share.tl() + share.br()) / 2, Point(share.width, share.height)};
}

Zoom blended(const Zoom& from, const Zoom& to, double share) {
  if (share <= 0) return from;
  if (share >= 1) return to;
  const auto mix = [share](auto a, auto b) { return a + share * (b - a); };
  Zoom zoom{mix(from.factor, to.factor), mix(from.centre, to.centre)};
  if (from.subject || to.subject) {
    zoom.subject = mix(from.subject.value_or(Point(1, 1)), to.subject.value_or(Point(1, 1)));
  }
  return zoom;
}

cv::Rect2d object_frame(const Scene& scene, Side side) {
  constexpr double kAroundObject = 0.035;  // Of the object's longer side.
  constexpr double kBeyondPart = 0.1;
  if (!scene.comparison || !scene.comparison->reliable()) {
    return bounds_of(scene.photo(side).size());
  }
  const Comparison& comparison = *scene.comparison;
  cv::Rect2d box = comparison.alignment.mask(side).box();
  if (side == Side::target) {
    const Pictures& pictures = comparison.pictures;
    box |= Mask(pictures.warped_mask, scene.target.size()).box();
  }
  // A part that has changed is where the mask is most likely to stop short of its end.
  const double reach = kBeyondPart * longer_side(box);
  for (size_t i = 0; i < comparison.findings.size(); ++i) {
    const FindingKind kind = comparison.findings[i].kind;
    const bool of_surface = kind == FindingKind::colour || kind == FindingKind::changed;
    const cv::Rect2d place = finding_box(comparison, i, side);
    if (!place.empty()) box |= grown(place, of_surface ? 0 : reach);
  }
  for (const Mask& mask : comparison.alignment.alternatives[side]) box |= mask.box();
  return within_image(grown(box, kAroundObject * longer_side(box)), scene.photo(side));
}

cv::Rect2d finding_box(const Comparison& comparison, size_t index, Side side) {
  const Finding& finding = comparison.findings.at(index);
  return cv::Rect2d(side == Side::target ? finding.box : finding.source_box) - Point(0.5, 0.5);
}

cv::Rect2d finding_frame(const Scene& scene, size_t index, Side side) {
  constexpr double kAround = 0.6;  // Of the finding's longer side.
  constexpr double kOfObject = 0.05;
  const cv::Rect2d box = finding_box(*scene.comparison, index, side);
  const double object = longer_side(object_frame(scene, side));
  const double margin =
      std::clamp(kAround * longer_side(box), kOfObject * object, 3 * kOfObject * object);
  return within_image(grown(box, margin), scene.photo(side));
}

}  // namespace ads
