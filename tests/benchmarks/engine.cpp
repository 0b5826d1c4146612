// Times the dino engine and prints JSON, in milliseconds. bench.py runs it beside its peers.
//   ads_engine_benchmark fp32|bf16 forward SIDE
//   ads_engine_benchmark fp32|bf16 pairs LIST COUNT

#include <algorithm>
#include <cstdio>

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/align/dino_engine.h"
#include "core/base/memory.h"
#include "core/base/stopwatch.h"
#include "core/dataset/pair_result.h"
#include "core/models/model_store.h"
#include "core/nn/dino_network.h"

namespace ads {
namespace {

// Adds up the time that an engine spends in a network that outlives it.
class TimedNetwork : public PatchNetwork {
 public:
  TimedNetwork(PatchNetwork& network, double& seconds) : network_(network), seconds_(seconds) {}

  Patches look(const cv::Mat3b& rgb, std::stop_token stop) override {
    const Stopwatch watch;
    Patches patches = network_.look(rgb, stop);
    seconds_ += watch.seconds();
    return patches;
  }
  std::string device() const override { return network_.device(); }
  std::string precision() const override { return network_.precision(); }

 private:
  PatchNetwork& network_;
  double& seconds_;
};

QJsonArray time_forward(PatchNetwork& network, int side) {
  cv::Mat3b picture(side, side);
  cv::randu(picture, 0, 256);
  QJsonArray times;
  for (int i = -2; i < 7; ++i) {
    const Stopwatch watch;
    network.look(picture, {});
    if (i >= 0) times.append(1000 * watch.seconds());
  }
  return times;
}

// A new engine has seen neither image.
QJsonObject time_pair(PatchNetwork& network, const PairList& list, size_t row) {
  double in_network = 0;
  const auto engine = make_dino_engine(std::make_unique<TimedNetwork>(network, in_network), {});
  const Stopwatch watch;
  const Inputs inputs = read_inputs(list, row);
  const double decoded = watch.seconds();
  const Comparison result = compare(*engine, inputs);
  return {{"whole", 1000 * watch.seconds()},
          {"decode", 1000 * decoded},
          {"network", 1000 * in_network},
          {"match and fit", 1000 * (result.alignment.seconds - in_network)},
          {"warp and measure", 1000 * result.seconds}};
}

QJsonArray time_pairs(PatchNetwork& network, const PairList& list, size_t count) {
  time_pair(network, list, 0);
  QJsonArray times;
  for (size_t i = 0; i < count; ++i) {
    times.append(time_pair(network, list, (2 * i + 1) * list.rows.size() / (2 * count)));
  }
  return times;
}

QJsonArray run_benchmark(const QStringList& words) {
  const bool forward = words.size() == 4 && words[2] == "forward";
  if (!forward && words.size() != 5) throw Error("See the top of tests/benchmarks/engine.cpp.");
  const ModelStore store;
  const auto network =
      make_dino_network(read_weights(store.fetch(dinov2_model())),
                        read_weights(store.path_in_use(OwnModel::mask_head)),
                        {Device::cpu, words[1] == "bf16" ? Precision::bf16 : Precision::fp32});
  return forward ? time_forward(*network, words[3].toInt())
                 : time_pairs(*network, open_pair_list(words[3]), words[4].toUInt());
}

}  // namespace
}  // namespace ads

int main(int argc, char** argv) {
  ads::keep_freed_memory();
  try {
    const QCoreApplication application(argc, argv);
    std::puts(
        QJsonDocument(ads::run_benchmark(QCoreApplication::arguments())).toJson().constData());
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
