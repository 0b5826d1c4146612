#include <future>

#include <opencv2/imgproc.hpp>

#include "core/base/cancel.h"
#include "core/image/mask.h"
#include "core/models/model_store.h"
#include "core/models/safetensors.h"
#include "core/nn/dino_network.h"
#include "core/nn/mask_training.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class Dinov2Test : public QObject {
  Q_OBJECT

  Weights dinov2_;
  Weights head_ = read_weights(ModelStore().path_in_use(OwnModel::mask_head));

  std::unique_ptr<PatchNetwork> untuned(const Weights& head, const Runtime& runtime = {}) const {
    return make_dino_network({.dinov2 = dinov2_, .mask_head = &head}, runtime);
  }

  // As in tests/reference/dinov2_tokens.py.
  static cv::Mat3b pattern() {
    cv::Mat3b picture(56, 84);
    picture.forEach([](cv::Vec3b& pixel, const int* at) {
      const int x = at[1];
      const int y = at[0];
      for (int c = 0; c < 3; ++c)
        pixel[c] = (x * (3 + c) + y * y / 4 + (x / 9) * (y / 7) * 40) % 256;
    });
    return picture;
  }

  double error_against_transformers(Precision precision) const {
    const Weights reference =
        read_weights(project_path("tests/reference/dinov2-tokens.safetensors"));
    const cv::Mat1f expected = cv::Mat1f(reference.arrays.at("tokens").values).reshape(1, 24);
    const auto network = untuned(head_, {Device::cpu, precision});
    const double error = cv::norm(network->encode(pattern(), Framing::scene, {}).tokens, expected) /
                         cv::norm(expected);
    qInfo("Relative error: %.2g", error);
    return error;
  }

 private slots:
  void initTestCase() {
    ADS_NEED(has_model(), "the model");
    dinov2_ = read_weights(ModelStore().fetch(dinov2_model()));
  }

  void fp32_tokens_match_transformers() {
    ADS_NEAR(error_against_transformers(Precision::fp32), 0, 1e-4);
  }

  void bf16_tokens_stay_close() { ADS_NEAR(error_against_transformers(Precision::bf16), 0, 0.04); }

  void int16_tokens_stay_ten_times_closer() {
    ADS_NEAR(error_against_transformers(Precision::int16), 0, 0.004);
  }

  void bf16_is_used_only_when_it_is_asked_for() {
    const Weights features = read_weights(ModelStore().path_in_use(OwnModel::features));
    const auto in_use = [&](Precision asked) {
      return make_dino_network({dinov2_, &features}, {Device::cpu, asked})->precision();
    };
    QCOMPARE(in_use(Precision::automatic),
             cv::checkHardwareSupport(CV_CPU_AVX2) ? "int16" : "fp32");
    QCOMPARE(in_use(Precision::bf16), "bf16");
  }

  void passes_batched_as_for_a_gpu_give_what_single_ones_do() {
    const Weights features = read_weights(ModelStore().path_in_use(OwnModel::features));
    const Runtime runtime{Device::cpu, Precision::fp32};
    const auto single = make_dino_network({dinov2_, &features}, runtime);
    const auto batching = make_batching_dino_network({dinov2_, &features}, runtime);
    const auto encode = [](PatchNetwork* network, int i) {
      // The first takes long, so that the others gather behind it.
      const cv::Size size = cv::Size(i == 0 ? 14 : 3 + i, i == 0 ? 14 : 9 - i) * kPatchSide;
      return network->encode(textured_picture(size, i + 1), static_cast<Framing>(i % 2), {});
    };
    std::array<std::future<Patches>, 5> passes;
    for (int i = 0; i < std::ssize(passes); ++i)
      passes[i] = std::async(std::launch::async, encode, batching.get(), i);
    for (int i = 0; i < std::ssize(passes); ++i) {
      const Patches together = passes[i].get();
      const Patches alone = encode(single.get(), i);
      for (const auto part : {&Patches::class_token, &Patches::tokens, &Patches::object_logits})
        ADS_NEAR(cv::norm(together.*part, alone.*part) / cv::norm(alone.*part), 0, 1e-4);
    }
  }

  void tokens_do_not_depend_on_the_number_of_threads() {
    const Weights features = read_weights(ModelStore().path_in_use(OwnModel::features));
    const cv::Mat3b picture = teapot_picture({.centre = {140, 140}}, {280, 280}).rgb;
    for (const Precision precision : {Precision::bf16, Precision::fp32, Precision::int16}) {
      const auto tokens = [&](int threads) {
        return make_dino_network({dinov2_, &features}, {Device::cpu, precision, threads})
            ->encode(picture, Framing::scene, {})
            .tokens;
      };
      const cv::Mat1f alone = tokens(1);
      ADS_NEAR(cv::norm(tokens(2), alone) / cv::norm(alone), 0,
               precision == Precision::bf16 ? 1e-5 : 0);
    }
  }

  void it_stops_when_asked() {
    std::stop_source stop;
    stop.request_stop();
    const auto network = untuned(head_);
    QVERIFY_THROWS_EXCEPTION(Cancelled,
                             network->encode(pattern(), Framing::scene, stop.get_token()));
  }

  void a_version_1_mask_head_still_finds_a_teapot() {
    const auto network =
        untuned(read_weights(project_path("tests/reference/version-1/mask-head.safetensors")));
    const Rendering teapot = teapot_picture({.centre = {112, 84}}, {224, 168});
    cv::Mat1f logits;
    cv::resize(network->encode(teapot.rgb, Framing::scene, {}).object_logits, logits,
               teapot.rgb.size());
    QVERIFY(overlap(cv::Mat1b(logits > 0), teapot.mask) > 0.8);
  }

  void foreign_weights_are_refused() {
    ADS_CONTAINS(failure_of([&] { untuned(dinov2_); }), "ads train mask");
    ADS_CONTAINS(failure_of([&] { make_dino_network({dinov2_, &dinov2_}, {}); }),
                 "ads train features");
  }

  void training_learns_a_mask() {
    const auto example = [](int index) {
      const Rendering teapot = teapot_picture(
          {.centre = {46.0 + 2 * index, 50.0 - index}, .radius = 22}, {112, 84}, index + 1);
      return MaskExample{teapot.rgb, teapot.mask};
    };
    const Weights head = train_mask_head(dinov2_, {.examples = 8,
                                                   .epochs = 80,
                                                   .runtime = {.threads = 1},
                                                   .example = example,
                                                   .epoch_done = {}});
    const auto network = untuned(parse_safetensors(to_safetensors(head), ""));
    cv::Mat1f logits;
    cv::resize(network->encode(example(9).rgb, Framing::scene, {}).object_logits, logits,
               {112, 84});
    QVERIFY(overlap(cv::Mat1b(logits > 0), example(9).object) > 0.6);
  }
};

ADS_SUITE(Dinov2Test);

}  // namespace ads::test

#include "dinov2_test.moc"
