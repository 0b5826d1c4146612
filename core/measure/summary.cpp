#include "core/measure/summary.h"

#include <algorithm>
#include <cmath>

namespace ads {
namespace {

// The least differences that a viewer would remark on.
constexpr double kNotableLogArea = 0.05;
constexpr double kNotableLogAspect = 0.1;
constexpr double kNotableDegrees = 1.5;
constexpr double kNotableShear = 0.15;
constexpr double kNotableShift = 0.02;
constexpr double kNotableShape = 0.01;
constexpr double kNotableAppearance = 0.005;

// The least that is worth saying, and that another photograph of the same scene would not undo.
double least_said(const Measures& measures, Measure measure, double notable) {
  return std::max(notable, measures.uncertainty.of(measure).value_or(0));
}

bool differs_in_shape(const Measures& measures) {
  return measures.d_shape >= least_said(measures, Measure::d, kNotableShape);
}

bool is_notable_error(const Measures& measures, std::optional<double> error) {
  return error >= least_said(measures, Measure::a, kNotableAppearance);
}

QString factor_text(double factor) {
  return QString::number(factor, 'f', factor < 1.15 ? 2 : 1) + "×";
}

QString direction_text(const Pose& pose) {
  QStringList words;
  if (std::abs(pose.ty) > 0.4 * pose.t) words << (pose.ty > 0 ? "down" : "up");
  if (std::abs(pose.tx) > 0.4 * pose.t) words << (pose.tx > 0 ? "to the right" : "to the left");
  return words.join(' ');
}

// The three that a viewer would notice first.
QStringList pose_phrases(const Measures& measures, bool other_view) {
  constexpr int kMostPhrases = 3;
  const Pose& pose = measures.pose;
  QStringList phrases;
  if (pose.mirrored) phrases << "mirrored";  // First, since the turn is of the mirrored source.
  if (const QString way = pose_words(measures, Measure::turn); !way.isEmpty())
    phrases << QString("turned %1° %2").arg(std::abs(measures.turn), 0, 'f', 0).arg(way);
  if (!pose_words(measures, Measure::s).isEmpty()) phrases << factor_text(pose.s) + " the area";
  const double area_width = least_said(measures, Measure::s, 0);
  // Another view foreshortens it, which says nothing of its proportions.
  if (!other_view &&
      std::abs(std::log(pose.sx / pose.sy)) > std::max(kNotableLogAspect, area_width / pose.s)) {
    phrases << (pose.sx > pose.sy ? "relatively wider" : "relatively taller");
  }
  if (!other_view && std::abs(pose.shear) > kNotableShear) phrases << "slanted";
  if (const QString way = pose_words(measures, Measure::t); !way.isEmpty())
    phrases << "moved " + way;
  return phrases.mid(0, kMostPhrases);
}

QString listed(const QStringList& phrases) {
  if (phrases.size() < 2) return phrases.join("");
  return phrases.first(phrases.size() - 1).join(", ") + " and " + phrases.last();
}

// What the measures say, where no finding says more.
QString remainder_phrase(const Measures& measures) {
  if (!measures.d_shape || !measures.a) return "shows none of the source object";
  const bool shape = differs_in_shape(measures);
  const bool surface = is_notable_error(measures, measures.a_surface);
  if (shape || surface) {
    const QString what = shape && surface ? "shape and surface" : shape ? "shape" : "surface";
    return "differs in " + what + ", but no one thing stands out";
  }
  return is_notable_error(measures, measures.a) ? "differs in light but hardly in shape or surface"
                                                : "has much the same shape and appearance";
}

QString view_phrase(SeenFrom side) {
  return std::array{"seen from further left", "seen from further right", "seen from higher up",
                    "seen from lower down", "perhaps seen from another angle"}
      .at(static_cast<size_t>(side));
}

QString as_sentence(const QString& clause) {
  const bool ended = clause.endsWith('.') || clause.endsWith('?') || clause.endsWith('!');
  return clause.left(1).toUpper() + clause.mid(1) + (ended ? "" : ".");
}

// A finding without a subject is in the user's words, and stands as it is.
QString clause_of(const Finding& finding, const QString& it) {
  QString subject = finding.subject;
  if (subject.isEmpty()) return finding.text;
  if (subject == "it" || subject.endsWith(" it")) subject = subject.chopped(2) + it;
  return subject + ' ' + finding.predicate;
}

// The first finding, and one of another kind if the sentence stays short.
QString findings_clause(const std::vector<Finding>& findings, const QString& it) {
  constexpr int kLongest = 100;
  const Finding& first = findings.front();
  QString clause = clause_of(first, it);
  const auto second =
      std::ranges::find_if(findings, [&](const Finding& f) { return f.kind != first.kind; });
  if (second == findings.end()) return clause;
  const QString both = first.subject.isEmpty() || second->subject.isEmpty()
                           ? as_sentence(clause) + ' ' + as_sentence(clause_of(*second, it))
                           : clause + ", and " +
                                 (second->subject == first.subject ? "" : second->subject + ' ') +
                                 second->predicate;
  return both.size() <= kLongest ? both : clause;
}

}  // namespace

QString summary(const Comparison& comparison) {
  if (comparison.alignment.warp_origin == WarpOrigin::none) {
    return "No alignment was found, so the source is only stretched onto the target.";
  }
  const Measures& measures = comparison.measures.object;
  QStringList pose = pose_phrases(measures, comparison.seen_from.has_value());
  if (!comparison.reliable()) {
    return "Unreliable: as aligned here, the target " +
           (pose.isEmpty() ? "has the same pose" : "is " + listed(pose)) + '.' +
           (measures.d ? "" : " It " + remainder_phrase(measures) + '.');
  }

  QString first = "the target " + remainder_phrase(measures);
  if (!comparison.findings.empty()) {
    first = findings_clause(comparison.findings, "the target");
    if (comparison.seen_from.value_or(SeenFrom::elsewhere) != SeenFrom::elsewhere)
      pose = QStringList{view_phrase(*comparison.seen_from)} + pose.mid(0, 2);
  } else if (comparison.same_object) {
    first = comparison.one_surface && (comparison.seen_from || !differs_in_shape(measures))
                ? "the target looks like the same object"
                : "the target looks much like the source";
    if (comparison.seen_from) {
      first += ", " + view_phrase(*comparison.seen_from);
    } else if (differs_in_shape(measures)) {
      first += ", but differs in shape or viewpoint";
    } else if (is_notable_error(measures, measures.a_light)) {
      first += ", in other light";
    }
  }
  if (pose.isEmpty() && comparison.seen_from) return as_sentence(first);
  const bool speaks_of_part = !first.contains("the target") || first.contains(", and the ") ||
                              first.contains(", and a ") || first.contains(". ");
  return as_sentence(first) + ' ' +
         as_sentence((speaks_of_part ? "the target " : "it ") +
                     (pose.isEmpty() ? "has the same pose" : "is " + listed(pose)));
}

QString pose_words(const Measures& measures, Measure measure) {
  const Pose& pose = measures.pose;
  if (measure == Measure::turn &&
      std::abs(measures.turn) > least_said(measures, measure, kNotableDegrees))
    return measures.turn > 0 ? "clockwise" : "anticlockwise";
  if (measure == Measure::s && std::abs(std::log(pose.s)) > kNotableLogArea &&
      std::abs(pose.s - 1) > least_said(measures, measure, 0))
    return pose.s > 1 ? "larger" : "smaller";
  return measure == Measure::t && pose.t > kNotableShift ? direction_text(pose) : QString();
}

QString provenance(const Comparison& comparison) {
  const Alignment& alignment = comparison.alignment;
  const std::array masks{"mask from file", "mask from alpha", "automatic mask",   "whole picture",
                         "painted mask",   "mask from a box", "mask from a click"};
  QStringList parts{alignment.engine.name, masks.at(static_cast<size_t>(alignment.mask_origin))};
  if (alignment.quality == Quality::best) parts.insert(1, "best quality");
  if (alignment.doubts.contains(Doubt::rough_selection))
    parts << "outlined by " + alignment.selector;
  if (comparison.pose_model == PoseModel::perspective) parts << "perspective pose";
  if (alignment.assumptions.no_mirror) parts << "no mirror";
  if (alignment.corrected) parts << "corrected by hand";
  return parts.join(" · ");
}

QString status_text(const Comparison& comparison, Convention convention) {
  return QString("%1 · %2 convention · %3 s · %4")
      .arg(provenance(comparison), convention_name(convention),
           QString::number(comparison.alignment.seconds + comparison.seconds, 'f', 2),
           comparison.reliable() ? "reliable" : "unreliable");
}

}  // namespace ads
