#pragma once

#include "core/align/engine.h"
#include "core/align/fit/warp_fit.h"
#include "core/align/pose_search.h"
#include "core/match/token_match.h"

namespace ads {

// Which poses are fitted, and how they are told apart.
struct HypothesisOptions {
  // Poses are compared by their cost: the logarithm of the energy, which is the likelihood if the
  // noise is unknown, plus their prior. That energy has one more term, for how unlike the joined
  // patches' tokens are.
  double features = 2;
  double rotation = 0.05;  // The prior's weight on −ln RotationPrior::chance_of(),
  double mirror = 0.2;     // and its cost of a mirrored pose.
  // An object whose edges agree in two turns is symmetric, and is taken as it lies. So a turned
  // pose costs this much more, times the square of its edges' agreement.
  double symmetry = 0.2;
  double telling_cost = 0.05;  // A pose that costs this much less is e times as likely.
  double upright_odds = 4;     // See RotationPrior.
  // The objects are looked at in each quarter turn with this chance, and in the others too if that
  // gives a fit of less than this confidence.
  double likely_turn = 0.15;
  double sure_fit = 0.7;
  // A pose is fitted if its support, discounted by its prior, is this share of the best one's.
  double contending = 0.5;
  double silhouette_share = 0.75;  // See silhouette_pose().
  // Exact silhouettes have no noise that could pass for a better fit, and it is they that tell a
  // left hand from a right one. So they propose a pose on less, and the prior counts for less.
  double exact_silhouette_share = 0.95;
  double exact_prior = 0.5;
  // SIFT's pose is fitted if the edges agree this well under it, since its matches may else be of a
  // background in which the object has moved. If they then agree by `one_surface`, no other is.
  double sift_agreement = 0.6;
  double one_surface = 0.9;
  // A close-up is taken again where the pose leaves it mirrored or less upright than this cosine,
  double least_uprightness = 0.8;
  // or where it has less IoU than this with what it should show. More is asked of an image whose
  // object is only what the other's mask covers.
  double least_framing = 0.25;
  double least_following_framing = 0.75;
};

// The weights and thresholds of the dino engine. Each stage's own are described with that stage.
struct DinoOptions {
  FinderOptions finder = {};
  TokenMatchOptions tokens = {};
  PoseOptions pose = {};
  HypothesisOptions hypotheses = {};
  FitOptions fit = {};

  // `best` is the same model, with more patches and finer edges.
  static DinoOptions of(Quality quality);

  struct Named {
    QString name;  // Such as "fit.weights.bending".
    double* value;
    double least;
    double most;
  };
  std::vector<Named> by_name();
  // With each NAME=VALUE in turn. Throws an Error for another name, or a value beyond its range.
  DinoOptions with(const QStringList& settings) const;
};

}  // namespace ads
