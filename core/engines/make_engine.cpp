#include "core/engines/make_engine.h"

#include <future>

#include "core/align/classical_engine.h"
#include "core/align/dino_engine.h"
#include "core/base/files.h"
#include "core/engines/networks.h"
#include "core/models/safetensors.h"

namespace ads {

std::unique_ptr<Engine> make_engine(const QString& name, const ModelStore& store,
                                    const Runtime& runtime, const DownloadProgress& progress,
                                    std::stop_token stop) {
  if (runtime.threads > 0) cv::setNumThreads(std::min(runtime.threads, cv::getNumberOfCPUs()));
  if (name == "classical") return make_classical_engine();
  if (name != "dino") throw Error(QString("There is no engine “%1”.").arg(name));

  const HubModel& model = dinov2_model();
  const QByteArray head = read_file(store.mask_head_path());
  // LibTorch loads while the weights are checked and read.
  std::future<const NetworkModule&> module = std::async(std::launch::async, networks);
  const Weights dinov2 = read_weights(store.fetch(model, progress, stop));
  std::unique_ptr<PatchNetwork> network = module.get().make_dino_network(
      dinov2, parse_safetensors(head, store.mask_head_path()), runtime);
  EngineInfo info{name,
                  model.repository,
                  model.revision,
                  sha256(head),
                  QString::fromStdString(network->device()),
                  QString::fromStdString(network->precision())};
  return make_dino_engine(std::move(network), std::move(info));
}

}  // namespace ads
