#include "core/pipeline/make_engine.h"

#include <future>

#include "core/align/classical/classical_engine.h"
#include "core/align/cnngeo/cnngeo_engine.h"
#include "core/align/dino/dino_engine.h"
#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/models/cnngeo_weights.h"
#include "core/models/networks.h"
#include "core/models/safetensors.h"

namespace ads {
namespace {

// The weights with their backbone, which `info` then names.
Weights cnngeo_weights(const ModelStore& store, const DownloadProgress& progress,
                       const std::stop_token& stop, EngineInfo& info) {
  const QString path = store.path_in_use(OwnModel::cnngeo);
  const QByteArray bytes = read_file(path);
  Weights weights = parse_safetensors(bytes, path);
  check_cnngeo_weights(weights, path);
  info.regressors = sha256(bytes);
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

}  // namespace

std::unique_ptr<Engine> make_engine(const QString& name, const ModelStore& store,
                                    const Runtime& runtime, const DownloadProgress& progress,
                                    std::stop_token stop) {
  limit_threads(runtime.threads);
  if (name == "classical") return make_classical_engine();
  if (!engine_names().contains(name)) throw Error(QString("There is no engine “%1”.").arg(name));

  const HubModel& model = dinov2_model();
  const QString head_path = store.path_in_use(OwnModel::mask_head);
  const QByteArray head = read_file(head_path);
  // LibTorch loads while the weights are checked and read.
  std::future<const NetworkModule&> module = std::async(std::launch::async, networks);
  const Weights dinov2 = read_weights(store.fetch(model, progress, stop));
  std::unique_ptr<PatchNetwork> patches =
      module.get().make_dino_network(dinov2, parse_safetensors(head, head_path), runtime);
  EngineInfo info{.name = name,
                  .model = model.repository,
                  .revision = model.revision,
                  .mask_head = sha256(head),
                  .device = QString::fromStdString(patches->device()),
                  .precision = QString::fromStdString(patches->precision())};
  if (name == "dino") return make_dino_engine(std::move(patches), std::move(info));

  const Weights weights = cnngeo_weights(store, progress, stop, info);
  return make_cnngeo_engine(
      networks().make_cnngeo_network(weights, runtime), std::move(patches), std::move(info),
      are_imported(weights) ? WarpResizing::as_authors : WarpResizing::filtered);
}

}  // namespace ads
