#include "core/models/safetensors.h"

#include "core/base/error.h"
#include "tests/support/suite.h"

namespace ads::test {

class SafetensorsTest : public QObject {
  Q_OBJECT

  const Weights weights_{{{"w", {{2, 3}, {0, 1, -2, 0.5, 1024, -0.25}}}}, {{"format", "test"}}};

 private slots:
  void weights_come_back() {
    const Weights read = parse_safetensors(to_safetensors(weights_), "w");
    QCOMPARE(read.arrays.at("w").shape, weights_.arrays.at("w").shape);
    QCOMPARE(read.arrays.at("w").values, weights_.arrays.at("w").values);
    QCOMPARE(read.metadata, weights_.metadata);
  }

  void bf16_arrays_are_read() {
    QByteArray bytes = to_safetensors({{{"w", {{3}, {0, 0, 0}}}}, {}});
    bytes.replace(R"("F16")", R"("BF16")");
    ++bytes[0];  // The header's length.
    bytes.replace(bytes.size() - 6, 6, QByteArray::fromHex("803f20c07f47"));
    QCOMPARE(parse_safetensors(bytes, "w").arrays.at("w").values,
             std::vector<float>({1, -2.5, 65280}));
  }

  void every_cut_is_refused() {
    const QByteArray bytes = to_safetensors(weights_);
    for (qsizetype cut = 0; cut < bytes.size(); ++cut) {
      QVERIFY_THROWS_EXCEPTION(Error, parse_safetensors(bytes.left(cut), "w"));
    }
  }
};

ADS_SUITE(SafetensorsTest);

}  // namespace ads::test

#include "safetensors_test.moc"
