#include "core/measure/summary.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

class UncertaintyTest : public QObject {
  Q_OBJECT

  const cv::Mat3b picture_ = textured_picture({240, 180}, 1);

  Comparison explained(const cv::Mat3b& target, const Affine& source_from_target,
                       double confidence) const {
    ScriptedEngine engine([&](auto&&...) {
      return Estimate{.source_from_target = Warp{source_from_target},
                      .source_mask = Mask::of_box({60, 40, 120, 100}, picture_.size()),
                      .confidence = confidence};
    });
    return compare(engine, inputs_of(picture_, target));
  }

 private slots:
  void unlike_objects_have_wider_intervals_than_one_surface() {
    const Uncertainty like = explained(picture_, {}, 0.99).measures.object.uncertainty;
    const Uncertainty unlike =
        explained(textured_picture(picture_.size(), 2), {}, 0.7).measures.object.uncertainty;
    for (const Measure measure : kUncertainMeasures) {
      QVERIFY(like.of(measure) > 0);
      QVERIFY(unlike.of(measure) > 2 * like.of(measure).value());
    }
    QVERIFY(!like.of(Measure::t));
  }

  void a_measure_without_a_value_has_no_interval() {
    const Measures measures = explained(picture_, translation({900, 0}), 0.9).measures.object;
    QVERIFY(!measures.d && !measures.uncertainty.of(Measure::d));
    QVERIFY(std::isfinite(measures.uncertainty.of(Measure::s).value()));
  }

  void the_sentence_leaves_out_what_lies_within_the_interval() {
    const Affine truth = posed(picture_.size(), 1.1, 8, {});
    Comparison result = explained(moved(picture_, truth), truth.inverse(), 0.99);
    ADS_CONTAINS(summary(result), "turned 8° clockwise");
    ADS_CONTAINS(summary(result), "1.2× the area");
    result.measures.object.uncertainty.widths = {9, 0.25};
    QVERIFY(!summary(result).contains("turned") && !summary(result).contains("area"));
  }

  void a_reading_has_no_digits_far_below_its_interval() {
    Measures measures{.pose = {}, .d = 0.08123, .turn = 12.34};
    QCOMPARE(reading_of(measures, Measure::turn).text(), "+12.3°");
    measures.uncertainty.widths = {0.01, {}, 0.012};
    QCOMPARE(reading_of(measures, Measure::turn).text(), "+12.3° ±0.1");
    QCOMPARE(reading_of(measures, Measure::d).text(), "0.081 ±0.012");
    measures.uncertainty.widths = {4.2, {}, 0.04};
    QCOMPARE(reading_of(measures, Measure::turn).text(), "+12° ±4");
    QCOMPARE(reading_of(measures, Measure::d).text(), "0.08 ±0.04");
  }
};

ADS_SUITE(UncertaintyTest);

}  // namespace ads::test

#include "uncertainty_test.moc"
