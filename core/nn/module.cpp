#include "core/nn/module.h"

const ads::NetworkModule* ads_network_module() {
  static const ads::NetworkModule kModule{ads::make_dino_network,   ads::train_mask_head,
                                          ads::train_features,      ads::make_cnngeo_network,
                                          ads::make_cnngeo_trainer, ads::make_sam_network,
                                          ads::train_rotation_head};
  return &kModule;
}
