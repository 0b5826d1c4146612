#include "core/align/dino/dino_options.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace ads {

DinoOptions DinoOptions::of(Quality quality) {
  DinoOptions options;
  if (quality == Quality::fast) return options;
  options.finder.scene_patches = 400;
  options.finder.close_up_patches = 640;
  // There are that many more matches, and they are finer.
  options.fit.weights.matches *= options.finder.close_up_patches / kCloseUpPatches;
  options.fit.match_reach = 20;
  options.fit.spacing = 10;
  options.fit.finest = 4;
  return options;
}

std::vector<DinoOptions::Named> DinoOptions::by_name() {
  // NOLINTNEXTLINE(*-macro-usage, *-macro-parentheses)
#define ADS_OPTION(member, least, most) {#member, &member, least, most}
  return {ADS_OPTION(finder.scene_patches, 16, 2000),
          ADS_OPTION(finder.close_up_patches, 16, 2000),
          ADS_OPTION(finder.least_framing, 0, 1),
          ADS_OPTION(tokens.temperature, 0.02, 1),
          ADS_OPTION(tokens.background_odds, 0, 1),
          ADS_OPTION(tokens.least_odds, 0, 1),
          ADS_OPTION(pose.reach, 0.01, 10),
          ADS_OPTION(pose.similarity_pull, 0, 100),
          ADS_OPTION(pose.draws, 1, 1e4),
          ADS_OPTION(hypotheses.features, 0, 100),
          ADS_OPTION(hypotheses.rotation, 0, 100),
          ADS_OPTION(hypotheses.mirror, 0, 100),
          ADS_OPTION(hypotheses.symmetry, 0, 100),
          ADS_OPTION(hypotheses.telling_cost, 1e-3, 10),
          ADS_OPTION(hypotheses.upright_odds, 1, 1e6),
          ADS_OPTION(hypotheses.likely_turn, 0, 1),
          ADS_OPTION(hypotheses.sure_fit, 0, 2),
          ADS_OPTION(hypotheses.contending, 0, 1),
          ADS_OPTION(hypotheses.silhouette_share, 0, 1),
          ADS_OPTION(hypotheses.exact_silhouette_share, 0, 1),
          ADS_OPTION(hypotheses.exact_prior, 0, 1),
          ADS_OPTION(hypotheses.sift_agreement, 0, 2),
          ADS_OPTION(hypotheses.one_surface, 0.01, 2),
          ADS_OPTION(hypotheses.least_uprightness, 0, 1),
          ADS_OPTION(hypotheses.least_framing, 0, 1),
          ADS_OPTION(hypotheses.least_following_framing, 0, 1),
          ADS_OPTION(fit.weights.matches, 0, 100),
          ADS_OPTION(fit.weights.outlines, 0, 100),
          ADS_OPTION(fit.weights.edges, 0, 100),
          ADS_OPTION(fit.weights.bending, 0, 100),
          ADS_OPTION(fit.weights.area, 0, 100),
          ADS_OPTION(fit.handover, 0, 100),
          ADS_OPTION(fit.outline_handover, 1e-6, 1),
          ADS_OPTION(fit.match_reach, 1, 200),
          ADS_OPTION(fit.outline_reach, 1, 200),
          ADS_OPTION(fit.spacing, 4, 72),
          ADS_OPTION(fit.widening, 1, 10),
          ADS_OPTION(fit.finest, 1, 8),
          ADS_OPTION(fit.tolerance, 0, 1)};
#undef ADS_OPTION
}

DinoOptions DinoOptions::with(const QStringList& settings) const {
  DinoOptions options = *this;
  const std::vector<Named> known = options.by_name();
  for (const QString& setting : settings) {
    const QString name = setting.section('=', 0, 0);
    const auto found = std::ranges::find(known, name, &Named::name);
    if (found == known.end()) {
      QStringList names;
      for (const Named& option : known) names << option.name;
      throw Error(QString("There is no option “%1”. There are %2.").arg(name, names.join(", ")));
    }
    bool numeric = false;
    const double value = setting.section('=', 1).toDouble(&numeric);
    if (!numeric || std::isnan(value) || value < found->least || value > found->most) {
      throw Error(
          QString("%1 takes a number from %2 to %3.").arg(name).arg(found->least).arg(found->most));
    }
    *found->value = value;
  }
  return options;
}

}  // namespace ads
