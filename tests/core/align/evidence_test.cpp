#include "core/align/evidence.h"

#include "tests/support/suite.h"

namespace ads::test {

class EvidenceTest : public QObject {
  Q_OBJECT

 private slots:
  void the_reason_tells_another_kind_from_another_view() {
    const auto doubt = [](double kind, double whole, double edges = 0) {
      return doubt_from(
          {.likeness = {.kind = kind, .whole = whole}, .silhouettes = 0.8, .edges = edges});
    };
    QVERIFY(!doubt(0.5, 0.7));
    QCOMPARE(doubt(0.15, 0.7), Doubt::different_viewpoint);
    QCOMPARE(doubt(0.3, 0.2), Doubt::no_common_object);
    QVERIFY(!doubt(0.1, 0.1, 0.9));
  }
};

ADS_SUITE(EvidenceTest);

}  // namespace ads::test

#include "evidence_test.moc"
