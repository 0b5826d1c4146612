#include <cmath>

#include "core/nn/cpu/packed_block.h"
#include "tests/support/suite.h"

namespace ads::test {

// Each holds for every set of instructions that this processor has.
class KernelsTest : public QObject {
  Q_OBJECT

  cv::RNG random_{1};
  std::vector<const Kernels*> all_;

  cv::Mat1f noise(int rows, int columns, double deviation = 1) {
    cv::Mat1f values(rows, columns);
    random_.fill(values, cv::RNG::NORMAL, 0, deviation);
    return values;
  }

  static double relative_error(const cv::Mat1f& values, const cv::Mat1d& truth) {
    return cv::norm(cv::Mat1d(values), truth) / cv::norm(truth);
  }

  HalfWeights half(int width, int in, int inner) {
    return {noise(1, width), noise(1, width),          noise(in, width, 0.1),
            noise(1, in),    noise(width, inner, 0.1), noise(1, width)};
  }

 private slots:
  void initTestCase() {
    for (const auto* each = usable_kernels(); *each != nullptr; ++each) all_.push_back(*each);
    QCOMPARE(all_.back(), &kPortableKernels);
  }

  void a_layer_gives_the_product_for_any_number_of_rows() {
    const cv::Mat1f weight = noise(128, 192);
    const cv::Mat1f bias = noise(1, 128);
    for (const int rows : {1, 5, 6, 13}) {
      const cv::Mat1f inputs = noise(rows, 192);
      const cv::Mat1d truth = cv::Mat1d(cv::Mat1d(inputs) * cv::Mat1d(weight).t() +
                                        cv::repeat(cv::Mat1d(bias), rows, 1));
      for (const Kernels* kernels : all_) {
        for (const bool int16 : {false, true}) {
          const PackedLayer layer(weight, bias, {int16, kernels});
          ADS_NEAR(relative_error(layer.apply(inputs), truth), 0, int16 ? 3e-4 : 1e-6);
          cv::Mat1f sums(rows + 1, 128, 7.F);
          layer.add_to(sums.rowRange(0, rows), inputs);
          ADS_NEAR(relative_error(cv::Mat1f(sums.rowRange(0, rows) - 7), truth), 0, 3e-4);
          QCOMPARE(cv::norm(sums.row(rows) - 7), 0);
        }
      }
    }
  }

  // A row against itself gives the largest sum that there can be.
  void int16_never_overflows() {
    cv::Mat1f rows = noise(64, 1536, 100);
    rows.row(0) = 1;
    rows.rowRange(1, 4) = 0;
    rows(2, 0) = -1e6;
    rows(3, 0) = rows(3, 1) = -3;
    for (const Kernels* kernels : all_) {
      const cv::Mat1f products =
          PackedLayer(rows, cv::Mat1f(1, 64, 0.F), {true, kernels}).apply(rows);
      for (int i = 0; i < rows.rows; ++i) {
        const double square = rows.row(i).dot(rows.row(i));
        ADS_NEAR(products(i, i), square, 1e-3 * square);
      }
    }
  }

  void gelu_and_softmax_are_exact_to_rounding() {
    cv::Mat1f inputs = noise(1, 256, 4);
    inputs(0) = -1000;
    cv::Mat1d odds;
    cv::exp(cv::Mat1d(inputs), odds);
    for (const Kernels* kernels : all_) {
      cv::Mat1f values = inputs.clone();
      kernels->gelu(values[0], values.cols);
      for (int i = 0; i < values.cols; ++i)
        ADS_NEAR(values(i), inputs(i) * std::erfc(-inputs(i) / std::sqrt(2)) / 2, 2e-6);
      values = inputs.clone();
      const float scale = kernels->softmax(values[0], values.cols);
      ADS_NEAR(relative_error(cv::Mat1f(values * scale), cv::Mat1d(odds / cv::sum(odds)[0])), 0,
               2e-6);
    }
  }

  void a_block_is_the_same_with_any_instructions() {
    const HalfWeights attention = half(128, 3 * 128, 128);
    const HalfWeights mlp = half(128, 256, 256);
    for (const int tokens : {2, 32, 101}) {
      const cv::Mat1f x = noise(tokens, 128);
      const auto updated = [&](const Kernels* kernels) {
        cv::Mat1f result = x.clone();
        PackedBlock(attention, mlp, 1e-6, {false, kernels}).apply(result);
        return result;
      };
      const cv::Mat1d portable = updated(&kPortableKernels);
      QVERIFY(relative_error(x, portable) > 0.5);
      for (const Kernels* kernels : all_)
        ADS_NEAR(relative_error(updated(kernels), portable), 0, 1e-5);
    }
  }
};

ADS_SUITE(KernelsTest);

}  // namespace ads::test

#include "kernels_test.moc"
