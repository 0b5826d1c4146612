#pragma once

#include <array>
#include <optional>
#include <vector>

#include <QString>

// The ways in which a part can differ from good ones, and how far the good ones let each go.
namespace ads {

// The first needs no alignment, and the others do.
enum class Cue { patches, surface, moved, detail, light, proportions };
inline constexpr std::array kCues{Cue::patches, Cue::surface, Cue::moved,
                                  Cue::detail,  Cue::light,   Cue::proportions};

QString cue_name(Cue cue);

// From a value over its tolerance. The cues that rest on an alignment have far longer tails than
// the patches, so beyond their tolerance they count by the square root.
double anomaly_of(Cue cue, double ratio);

// None for a cue that has no say on a part.
struct CueValues {
  std::array<std::optional<double>, kCues.size()> values{};

  std::optional<double>& operator[](Cue cue) { return values.at(static_cast<size_t>(cue)); }
  std::optional<double> operator[](Cue cue) const { return values.at(static_cast<size_t>(cue)); }

  // As anomalies; see anomaly_of().
  CueValues over(const CueValues& tolerances) const;
  double greatest() const;  // 0 if there is none.
};

// The share of good parts that the tolerances are set to fail.
constexpr double kUsualFalseAlarms = 0.05;

// From each good part's values with itself left out, which are taken to be log-normal. A cue that
// varies much among them gets a wide tolerance, and so little say. No one part decides it.
CueValues tolerances_for(const std::vector<CueValues>& good);

// The anomaly that this share of good parts will exceed, from those of the good ones. With enough
// of them, a further one exceeds the k-th highest of n with a chance of k / (n + 1).
double limit_for(std::vector<double> good_anomalies, double false_alarms);

// How many good parts it takes to vouch for that share.
int good_parts_needed(double false_alarms);

}  // namespace ads
