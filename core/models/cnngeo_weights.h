#pragma once

#include <QString>

#include "core/nn/weights.h"

// The cnngeo engine's weights file. models/cnngeo.md gives its layout.
namespace ads {

// A whole torchvision ResNet or VGG-16, without the later layers that the engine does not run.
Weights backbone_part(Weights network);

// Marks `arrays` as such a file. `backbone` is a model of the manifest, unless they hold their own.
Weights as_cnngeo_weights(Weights arrays, const QString& backbone);

// Throws an Error unless `weights`, read from `path`, are such a file.
void check_cnngeo_weights(const Weights& weights, const QString& path);

// True of what weights_from_checkpoints() makes, in any version.
bool are_imported(const Weights& weights);

// One checkpoint of CNNGeometric or WeakAlign, with its authors' names for the arrays.
struct Checkpoint {
  QString path;
  Weights state;
};

// From an affine and a TPS checkpoint in either order, or from one that holds both networks.
Weights weights_from_checkpoints(const std::vector<Checkpoint>& checkpoints);

}  // namespace ads
