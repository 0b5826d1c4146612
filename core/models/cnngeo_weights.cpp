#include "core/models/cnngeo_weights.h"

#include <array>

#include <QRegularExpression>

#include "core/base/files.h"

namespace ads {
namespace {

constexpr auto kCnngeoFormat = "ads-cnngeo";
constexpr auto kCnngeoVersion = "1";

// The authors keep the backbone's first children in a numbered sequence; torchvision names them.
Weights backbone_of(const Checkpoint& checkpoint) {
  Weights numbered;
  for (const char* prefix : {"FeatureExtraction.model.", "FeatureExtraction.vgg."}) {
    copy_arrays(checkpoint.state, prefix, numbered, "");
  }
  if (numbered.arrays.empty()) {
    throw cannot_read(checkpoint.path, "it has no FeatureExtraction arrays");
  }
  Weights named;
  if (!numbered.arrays.contains("1.running_mean")) {
    copy_arrays(numbered, "", named, "features.");
    return named;
  }
  constexpr std::array<std::pair<const char*, const char*>, 5> kResnet{
      {{"0.", "conv1."}, {"1.", "bn1."}, {"4.", "layer1."}, {"5.", "layer2."}, {"6.", "layer3."}}};
  for (const auto& [number, name] : kResnet) copy_arrays(numbered, number, named, name);
  return named;
}

// "affine" or "tps", by the number of its outputs.
std::string kind_of(const Checkpoint& checkpoint, const Weights::Array& last_bias) {
  const size_t outputs = last_bias.values.size();
  if (outputs == 6 || outputs == 18) return outputs == 6 ? "affine" : "tps";
  throw cannot_read(
      checkpoint.path,
      QString("its network has %1 outputs, and not an affine's 6 or a 3×3 TPS's 18").arg(outputs));
}

QString backbone_name(const Weights& backbone) {
  if (backbone.has_arrays_under("features.")) return "VGG-16";
  return backbone.has_arrays_under("layer3.22.") ? "ResNet-101" : "ResNet";
}

}  // namespace

Weights backbone_part(Weights network) {
  std::erase_if(network.arrays, [](const auto& entry) {
    static const QRegularExpression kUsed(R"(^(conv1|bn1|layer[123]|features\.(1?\d|21))\.)");
    return !kUsed.match(QString::fromStdString(entry.first)).hasMatch();
  });
  return network;
}

Weights as_cnngeo_weights(Weights arrays, const QString& backbone) {
  arrays.metadata = {
      {"format", kCnngeoFormat}, {"version", kCnngeoVersion}, {"backbone", backbone.toStdString()}};
  return arrays;
}

void check_cnngeo_weights(const Weights& weights, const QString& path) {
  if (weights.says("format") != kCnngeoFormat) {
    throw cannot_read(path, "it was not written by `ads train cnngeo` or `ads models import`");
  }
  if (weights.says("version") != kCnngeoVersion) throw cannot_read(path, "it needs a newer ads");
}

bool are_imported(const Weights& weights) {
  const std::string backbone = weights.says("backbone");
  return backbone == "imported VGG-16" || backbone == "imported ResNet-101" ||
         backbone == "imported ResNet";
}

Weights weights_from_checkpoints(const std::vector<Checkpoint>& checkpoints) {
  Weights result;
  std::map<std::string, Weights> backbones;
  for (const Checkpoint& checkpoint : checkpoints) {
    if (!checkpoint.state.has_arrays_under("FeatureRegression.")) {
      throw cannot_read(checkpoint.path, "it is not a CNNGeometric or WeakAlign checkpoint");
    }
    for (const std::string prefix : {"FeatureRegression.", "FeatureRegression2."}) {
      const auto bias = checkpoint.state.arrays.find(prefix + "linear.bias");
      if (bias == checkpoint.state.arrays.end()) continue;
      const std::string kind = kind_of(checkpoint, bias->second);
      if (!backbones.emplace(kind, backbone_of(checkpoint)).second) {
        throw cannot_read(checkpoint.path,
                          "it is a second " + QString::fromStdString(kind) + " network");
      }
      copy_arrays(checkpoint.state, prefix, result, kind + '.');
    }
  }
  for (const char* kind : {"affine", "tps"}) {
    if (backbones.contains(kind)) continue;
    throw Error(QString("The %1 network is missing. Name both of CNNGeometric's checkpoints, or "
                        "WeakAlign's one.")
                    .arg(kind));
  }
  copy_arrays(backbones["affine"], "", result, "backbone.");
  // Frozen or not, a ResNet's running statistics move in training, so the two may differ.
  if (backbones["tps"].arrays != backbones["affine"].arrays) {
    copy_arrays(backbones["tps"], "", result, "tps_backbone.");
  }
  return as_cnngeo_weights(std::move(result), "imported " + backbone_name(backbones["affine"]));
}

}  // namespace ads
