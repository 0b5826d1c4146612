#pragma once

#include "core/nn/cnngeo_network.h"
#include "core/nn/cnngeo_training.h"
#include "core/nn/dino_network.h"
#include "core/nn/feature_training.h"
#include "core/nn/mask_training.h"
#include "core/nn/rotation_training.h"
#include "core/nn/sam_network.h"

namespace ads {

// What the networks' shared library offers. LibTorch takes most of a second to load, so a program
// opens the library only when it needs a network; see core/models/networks.h.
struct NetworkModule {
  decltype(&ads::make_dino_network) make_dino_network;
  decltype(&ads::train_mask_head) train_mask_head;
  decltype(&ads::train_features) train_features;
  decltype(&ads::make_cnngeo_network) make_cnngeo_network;
  decltype(&ads::make_cnngeo_trainer) make_cnngeo_trainer;
  decltype(&ads::make_sam_network) make_sam_network;
  decltype(&ads::train_rotation_head) train_rotation_head;
};

}  // namespace ads

extern "C" const ads::NetworkModule* ads_network_module();
