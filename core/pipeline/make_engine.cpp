#include "core/pipeline/make_engine.h"

#include <future>

#include <QFileInfo>

#include "core/align/classical/classical_engine.h"
#include "core/align/cnngeo/cnngeo_engine.h"
#include "core/align/dino/dino_engine.h"
#include "core/base/cancel.h"
#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/models/cnngeo_weights.h"
#include "core/models/networks.h"
#include "core/models/safetensors.h"

namespace ads {
namespace {

Weights hashed_weights(const QString& path, QString& hash) {
  const QByteArray bytes = read_file(path);
  hash = sha256(bytes);
  return parse_safetensors(bytes, path);
}

// The weights with their backbone, which `info` then names.
Weights cnngeo_weights(const ModelStore& store, const DownloadProgress& progress,
                       const std::stop_token& stop, EngineInfo& info) {
  const QString path = store.path_in_use(OwnModel::cnngeo);
  Weights weights = hashed_weights(path, info.regressors);
  check_cnngeo_weights(weights, path);
  info.model = QString::fromStdString(weights.says("backbone"));
  info.revision = info.regressors;
  if (weights.has_arrays_under("backbone.")) return weights;

  const HubModel& backbone = hub_model(info.model);
  copy_arrays(backbone_part(read_weights(store.fetch(backbone, progress, stop))), "", weights,
              "backbone.");
  info.model = backbone.repository;
  info.revision = backbone.revision;
  return weights;
}

// A download that has failed is not tried again, or each pair of a list would wait for it.
PromptModel prompt_model(const ModelStore& store, const Runtime& runtime,
                         const DownloadProgress& progress) {
  const auto make =
      [=, failed = false](const std::stop_token& stop) mutable -> std::unique_ptr<PromptNetwork> {
    std::optional<QString> path;
    try {
      path = std::exchange(failed, true) ? store.find(sam_model())
                                         : store.fetch(sam_model(), progress, stop);
    } catch (const ModelUnavailable&) {
      return nullptr;
    } catch (const Cancelled&) {
      return nullptr;
    }
    return path ? networks().make_sam_network(read_weights(*path), runtime) : nullptr;
  };
  return {sam_model().name, make};
}

}  // namespace

std::unique_ptr<Engine> make_engine(const QString& name, const ModelStore& store,
                                    const Runtime& runtime, const DownloadProgress& progress,
                                    std::stop_token stop, const QStringList& settings) {
  const DinoOptions fast = DinoOptions::of(Quality::fast).with(settings);
  const DinoOptions best = DinoOptions::of(Quality::best).with(settings);
  limit_threads(runtime.threads);
  if (name == "classical") return make_classical_engine();
  if (!engine_names().contains(name)) throw Error(QString("There is no engine “%1”.").arg(name));

  const HubModel& model = dinov2_model();
  // LibTorch loads while the weights are checked and read.
  std::future<const NetworkModule&> module = std::async(std::launch::async, networks);
  EngineInfo info{.name = name, .model = model.repository, .revision = model.revision};
  const Weights features = hashed_weights(store.path_in_use(OwnModel::features), info.features);
  info.mask_head = info.features;
  info.settings = settings.join(' ');
  std::optional<Weights> head;
  if (const QString own = store.own_path(OwnModel::mask_head); QFileInfo::exists(own)) {
    head = hashed_weights(own, info.mask_head);
  }
  const Weights dinov2 = read_weights(store.fetch(model, progress, stop));
  std::unique_ptr<PatchNetwork> patches =
      module.get().make_dino_network({dinov2, &features, head ? &*head : nullptr}, runtime);
  info.device = QString::fromStdString(patches->device());
  info.precision = QString::fromStdString(patches->precision());
  // The other networks go where that one went, and have nothing more to say of it.
  const Runtime settled{info.device == "cuda" ? Device::cuda : Device::cpu, runtime.precision,
                        runtime.threads};
  const PromptModel prompts = prompt_model(store, settled, progress);
  if (name == "dino") {
    return make_dino_engine(std::move(patches), prompts, std::move(info), [=](Quality quality) {
      return quality == Quality::best ? best : fast;
    });
  }

  const Weights weights = cnngeo_weights(store, progress, stop, info);
  return make_cnngeo_engine(
      networks().make_cnngeo_network(weights, settled), std::move(patches), prompts,
      std::move(info), are_imported(weights) ? WarpResizing::as_authors : WarpResizing::filtered);
}

}  // namespace ads
