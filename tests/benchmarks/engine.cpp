// Times the dino engine once for each line of its input, and answers with a line of JSON, in
// milliseconds. bench.py has it take turns with its peers.
//   ads_engine_benchmark fp32|bf16|int16 forward SIDE
//   ads_engine_benchmark fp32|bf16|int16 pairs LIST     each line is a share of the way down the
//   list

#include <iostream>

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/align/dino/dino_engine.h"
#include "core/base/memory.h"
#include "core/base/stopwatch.h"
#include "core/models/model_store.h"
#include "core/nn/dino_network.h"
#include "core/run/pair_result.h"
#include "tests/support/fixtures.h"

namespace ads {
namespace {

// Adds up the time that an engine spends in a network that outlives it.
class TimedNetwork : public PatchNetwork {
 public:
  TimedNetwork(PatchNetwork& network, double& seconds) : network_(network), seconds_(seconds) {}

  Patches encode(const cv::Mat3b& rgb, Framing framing, std::stop_token stop) override {
    const Stopwatch watch;
    Patches patches = network_.encode(rgb, framing, stop);
    seconds_ += watch.seconds();
    return patches;
  }
  std::string device() const override { return network_.device(); }
  std::string precision() const override { return network_.precision(); }

 private:
  PatchNetwork& network_;
  double& seconds_;
};

QJsonObject time_forward(PatchNetwork& network, int side) {
  cv::Mat3b picture(side, side);
  cv::randu(picture, 0, 256);
  const Stopwatch watch;
  network.encode(picture, Framing::close_up, {});
  return {{"whole", 1000 * watch.seconds()}};
}

// A new engine has seen neither image.
QJsonObject time_pair(PatchNetwork& network, const PairList& list, size_t row) {
  double in_network = 0;
  const auto engine = make_dino_engine(std::make_unique<TimedNetwork>(network, in_network), {}, {});
  const Stopwatch watch;
  const Inputs inputs = test::read_inputs(list, row);
  const double decoded = watch.seconds();
  const Comparison result = test::compare(*engine, inputs);
  return {{"whole", 1000 * watch.seconds()},
          {"decode", 1000 * decoded},
          {"network", 1000 * in_network},
          {"match and fit", 1000 * (result.alignment.seconds - in_network)},
          {"warp and measure", 1000 * result.seconds}};
}

void answer_requests(const QStringList& words) {
  if (words.size() != 4) throw Error("See the top of tests/benchmarks/engine.cpp.");
  const ModelStore store;
  const Weights features = read_weights(store.path_in_use(OwnModel::features));
  const std::map<QString, Precision> precisions{
      {"fp32", Precision::fp32}, {"bf16", Precision::bf16}, {"int16", Precision::int16}};
  const auto network = make_dino_network({read_weights(store.fetch(dinov2_model())), &features},
                                         {Device::cpu, precisions.at(words[1])});
  const PairList list = words[2] == "pairs" ? open_pair_list(words[3]) : PairList();
  for (double share = 0; std::cin >> share;) {
    const auto row = static_cast<size_t>(share * static_cast<double>(list.rows.size()));
    const QJsonObject times = list.rows.empty() ? time_forward(*network, words[3].toInt())
                                                : time_pair(*network, list, row);
    std::cout << QJsonDocument(times).toJson(QJsonDocument::Compact).toStdString() << '\n'
              << std::flush;
  }
}

}  // namespace
}  // namespace ads

int main(int argc, char** argv) {
  ads::keep_freed_memory();
  try {
    const QCoreApplication application(argc, argv);
    ads::answer_requests(QCoreApplication::arguments());
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
