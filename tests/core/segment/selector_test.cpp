#include "core/segment/selector.h"

#include <thread>

#include "tests/support/suite.h"

namespace ads::test {

class BlindNetwork : public PatchNetwork {
 public:
  Patches encode(const cv::Mat3b& rgb, Framing, std::stop_token) override {
    const cv::Size grid = rgb.size() / kPatchSide;
    return {grid, cv::Mat1f::ones(1, 4), cv::Mat1f::ones(grid.area(), 4),
            cv::Mat1f::zeros(grid * kMaskCellsPerPatch)};
  }
  std::string device() const override { return {}; }
  std::string precision() const override { return {}; }
};

// No encoding ends until it is opened.
struct EncodingGate {
  std::atomic<int> begun = 0;
  std::atomic<bool> open = false;
};

class GatedNetwork : public PromptNetwork {
 public:
  explicit GatedNetwork(EncodingGate& gate) : gate_(gate) {}

  PromptEmbedding encode(const cv::Mat3b&, const std::function<void(double)>&,
                         std::stop_token) override {
    ++gate_.begun;
    gate_.open.wait(false);
    return {};
  }
  Proposals decode(const PromptEmbedding&, const std::vector<PromptPoint>&) override { return {}; }

 private:
  EncodingGate& gate_;
};

class SelectorTest : public QObject {
  Q_OBJECT

 private slots:
  void two_images_are_encoded_at_once_and_none_twice() {
    EncodingGate gate;
    FeatureExtractor extractor(std::make_unique<BlindNetwork>());
    Selector selector(extractor,
                      {"gated", [&](auto&) { return std::make_unique<GatedNetwork>(gate); }});
    std::vector<std::jthread> threads;
    for (const uchar grey : {10, 10, 20, 30}) {
      threads.emplace_back([&selector, grey] {
        const Image image{cv::Mat3b(60, 80, cv::Vec3b::all(grey))};
        selector.prepare({image}, {});
      });
    }
    const bool two_began = QTest::qWaitFor([&] { return gate.begun >= 2; }, 60'000);
    QTest::qWait(200);  // Time for a third to begin, if it may.
    const int at_once = gate.begun;
    gate.open = true;
    gate.open.notify_all();
    threads.clear();
    QVERIFY(two_began);
    QCOMPARE(at_once, 2);
    QCOMPARE(gate.begun.load(), 3);
  }
};

ADS_SUITE(SelectorTest);

}  // namespace ads::test

#include "selector_test.moc"
