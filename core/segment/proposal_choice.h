#pragma once

#include "core/image/mask.h"
#include "core/segment/prompt.h"
#include "core/segment/prompt_network.h"

namespace ads {

// A proposal is ranked by its own score plus these weights times what they name.
struct ProposalOptions {
  // After one click the network's own score often prefers a part, so more is asked:
  double largest_reading = 5.5;  // that it is the one of the three that tends to be the whole,
  double stability = 5.5;        // the IoU of its outlines at log-odds of −1 and 1,
  double whole_object = 1;       // and its IoU with the mask head's object under the click.
  double least_stability = 0.5;  // Below this, even the largest reading gets no preference.
  // The network is asked again, with that object's box as well, if their IoU is under `agreeing`.
  // One of over `most_growth` times the largest reading's area holds other objects too.
  double agreeing = 0.9;
  double most_growth = 3;
  // With a box: the IoU of that with the proposal's own.
  double box_fit = 1;
  double unambiguous = 0.02;  // For the first proposal, after anything more than one click.

  // Islands and holes of less than this share of the object are noise.
  double speck = 0.01;
  double stray = 0.05;  // So are islands of this share, when one click was all that was given.
};

// The prompt as the network takes it.
std::vector<PromptPoint> prompt_points(const Prompt& prompt, cv::Size image);

// The proposal that the user most likely means, as a mask, which may be empty. `object_logits` are
// the mask head's, and span the image.
Mask chosen_proposal(const std::function<Proposals(const Prompt&)>& propose, const Prompt& prompt,
                     const cv::Mat1f& object_logits, cv::Size image,
                     const ProposalOptions& options);

}  // namespace ads
