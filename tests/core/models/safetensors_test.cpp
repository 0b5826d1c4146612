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
