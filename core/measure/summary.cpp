#include "core/measure/summary.h"

#include <cmath>

namespace ads {
namespace {

// The least differences that a viewer would remark on.
constexpr double kNotableLogArea = 0.05;
constexpr double kNotableLogAspect = 0.1;
constexpr double kNotableDegrees = 1.5;
constexpr double kNotableShift = 0.02;
constexpr double kNotableShape = 0.01;
constexpr double kNotableAppearance = 0.005;
constexpr double kMostlyLight = 0.3;  // The share of `a` that is left on the surface.

QString factor_text(double factor) {
  return QString::number(factor, 'f', factor < 1.15 ? 2 : 1) + "×";
}

QString direction_text(const Pose& pose) {
  QStringList words;
  if (std::abs(pose.ty) > 0.4 * pose.t) words << (pose.ty > 0 ? "down" : "up");
  if (std::abs(pose.tx) > 0.4 * pose.t) words << (pose.tx > 0 ? "to the right" : "to the left");
  return words.join(' ');
}

QStringList pose_phrases(const Measures& measures) {
  const Pose& pose = measures.pose;
  QStringList phrases;
  if (pose.mirrored) phrases << "mirrored";  // First, since the turn is of the mirrored source.
  if (std::abs(measures.turn) > kNotableDegrees) {
    phrases << QString("turned %1° %2")
                   .arg(std::abs(measures.turn), 0, 'f', 0)
                   .arg(measures.turn > 0 ? "clockwise" : "anticlockwise");
  }
  if (std::abs(std::log(pose.s)) > kNotableLogArea) phrases << factor_text(pose.s) + " the area";
  if (std::abs(std::log(pose.sx / pose.sy)) > kNotableLogAspect) {
    phrases << (pose.sx > pose.sy ? "relatively wider" : "relatively taller");
  }
  if (shear_is_large(pose)) phrases << "slanted";
  if (pose.t > kNotableShift) phrases << "moved " + direction_text(pose);
  return phrases;
}

QString remainder_phrase(const Measures& measures) {
  if (!measures.d || !measures.a) return "shows none of the source object";
  // In multiples of what is notable; `a` is a squared difference.
  const double shape = *measures.d / kNotableShape;
  const double appearance = std::sqrt(*measures.a / kNotableAppearance);
  if (appearance >= 1 && measures.a_surface < kMostlyLight * *measures.a &&
      measures.a_surface < kNotableAppearance) {
    return shape < 1 ? "differs in light but hardly in shape or surface"
                     : "differs in shape and in light";
  }
  if (shape < 1 && appearance < 1) return "has much the same shape and appearance";
  if (appearance < 1) return "differs in shape but hardly in appearance";
  if (shape < 1) return "differs in appearance but hardly in shape";
  if (shape > 2 * appearance) return "differs more in shape than in appearance";
  if (appearance > 2 * shape) return "differs more in appearance than in shape";
  return "differs in both shape and appearance";
}

// Such as " One place stands out: a dark mark, upper right."
QString findings_sentence(const std::vector<Finding>& findings) {
  if (findings.empty()) return {};
  const QString& text = findings.front().text;
  return (findings.size() == 1 ? " One place stands out: " : " What stands out most: ") +
         text.left(1).toLower() + text.mid(1) + '.';
}

}  // namespace

QString summary(const Comparison& comparison) {
  if (comparison.alignment.warp_origin == WarpOrigin::none) {
    return "No alignment was found, so the source is only stretched onto the target.";
  }
  const Measures& measures = comparison.measures.object;
  const QStringList pose = pose_phrases(measures);
  return QString("%1 target %2, and %3.")
             .arg(comparison.reliable() ? "The" : "Unreliable: as aligned here, the",
                  pose.isEmpty() ? "has the same pose" : "is " + pose.join(", "),
                  remainder_phrase(measures)) +
         findings_sentence(comparison.findings);
}

QString provenance(const Comparison& comparison) {
  const Alignment& alignment = comparison.alignment;
  const std::array masks{"mask from file", "mask from alpha", "automatic mask",   "no mask",
                         "painted mask",   "mask from a box", "mask from a click"};
  QStringList parts{alignment.engine.name, masks.at(static_cast<size_t>(alignment.mask_origin))};
  if (alignment.quality == Quality::best) parts.insert(1, "best quality");
  if (alignment.doubts.contains(Doubt::rough_selection))
    parts << "outlined by " + alignment.selector;
  if (comparison.pose_model == PoseModel::perspective) parts << "perspective pose";
  if (alignment.corrected) parts << "corrected by hand";
  return parts.join(" · ");
}

QString status_text(const Comparison& comparison, Convention convention) {
  return QString("%1 · %2 convention · %3 s · %4")
      .arg(provenance(comparison), convention_name(convention),
           QString::number(comparison.alignment.seconds + comparison.seconds, 'f', 2),
           comparison.reliable() ? "reliable" : "unreliable");
}

bool shear_is_large(const Pose& pose) {
  return std::abs(pose.shear) > 0.15;
}

}  // namespace ads
