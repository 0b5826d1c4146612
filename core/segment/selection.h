#pragma once

#include <functional>
#include <stop_token>

#include "core/image/mask.h"
#include "core/segment/prompt.h"

namespace ads {

// The object that a prompt points at.
struct Selection {
  Mask mask;          // Never empty.
  QString method;     // A model's name, "mask-head" or "grabcut".
  bool rough = true;  // It was not outlined by a model that is made for prompts.

  size_t bytes() const { return mask.pixels().total(); }
};

// How a caller follows and stops selecting, which then throws Cancelled.
struct SelectionControl {
  std::stop_token stop = {};
  // Gives up the model's download, after which a rough method serves.
  std::stop_token download_stop = {};
  std::function<void(double share)> encoding = {};
};

// The method that needs no model: GrabCut, from the box and the clicks.
Selection select_by_colour(const cv::Mat3b& rgb, const Prompt& prompt);

// GrabCut's object, as a soft mask of the labels' size. `labels` hold cv::GrabCutClasses.
Mask grab_cut(const cv::Mat3b& rgb, cv::Mat1b labels);

}  // namespace ads
