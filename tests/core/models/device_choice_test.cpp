#include "core/nn/device_choice.h"

#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class DeviceChoiceTest : public QObject {
  Q_OBJECT

  QString told_;

  bool on_cuda(Device device, const CudaTrial& trial) {
    const auto tell = [this](const std::string& text) { told_ += text.c_str(); };
    return uses_cuda({.device = device, .tell = tell}, [&] { return trial; });
  }

 private slots:
  void by_default_cuda_is_used_only_where_it_runs() {
    QVERIFY(on_cuda(Device::automatic, {true}));
    QVERIFY(!on_cuda(Device::automatic, {}));
    QVERIFY(!on_cuda(Device::cpu, {true, "no kernel image"}));
    QCOMPARE(told_, "");
    QVERIFY(!on_cuda(Device::automatic, {true, "no kernel image"}));
    ADS_CONTAINS(told_, "(no kernel image), so the CPU is used");
  }

  void cuda_that_was_asked_for_runs_or_is_refused() {
    QVERIFY(on_cuda(Device::cuda, {true}));
    ADS_CONTAINS(failure_of([&] { on_cuda(Device::cuda, {}); }), "there is no GPU");
    ADS_CONTAINS(failure_of([&] { on_cuda(Device::cuda, {true, "no kernel image"}); }),
                 "no kernel image");
  }
};

ADS_SUITE(DeviceChoiceTest);

}  // namespace ads::test

#include "device_choice_test.moc"
