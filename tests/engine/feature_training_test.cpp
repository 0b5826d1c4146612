#include "core/nn/feature_training.h"

#include <numeric>

#include <QFileInfo>
#include <QRegularExpression>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/models/model_store.h"
#include "core/models/safetensors.h"
#include "core/nn/dino_network.h"
#include "core/nn/mask_training.h"
#include "core/nn/rotation_training.h"
#include "core/training/feature_batches.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// On a backbone of random weights, whose every size differs from DINOv2-small's.
class FeatureTrainingTest : public QObject {
  Q_OBJECT

  const Weights backbone_ = tiny_backbone();
  const Rendering teapot_ = teapot_picture({.centre = {56, 42}, .radius = 22}, {112, 84});
  const Weights head_ = train_mask_head(
      backbone_, {.examples = 1,
                  .epochs = 1,
                  .runtime = {.precision = Precision::fp32},
                  .example = [&](int) { return MaskExample{teapot_.rgb, teapot_.mask}; },
                  .epoch_done = {}});

  // The fixture of the features' format was trained on this, so it must stay as it is.
  static Weights tiny_backbone() {
    constexpr int64_t kWidth = 64;
    constexpr int64_t kHidden = 128;
    cv::RNG random(1);
    Weights weights;
    const auto add = [&](const std::string& name, const std::vector<int64_t>& shape,
                         double mean = 0) {
      Weights::Array& array = weights.arrays[name] = {shape, {}};
      array.values.resize(
          std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies()));
      for (float& value : array.values)
        value = static_cast<float>(mean + random.uniform(-0.08, 0.08));
    };
    const auto add_layer = [&](const std::string& name, const std::vector<int64_t>& shape) {
      add(name + ".weight", shape, shape.size() == 1 ? 1 : 0);
      add(name + ".bias", {shape[0]});
    };
    add("embeddings.cls_token", {1, 1, kWidth});
    add("embeddings.position_embeddings", {1, 26, kWidth});
    add_layer("embeddings.patch_embeddings.projection", {kWidth, 3, kPatchSide, kPatchSide});
    add_layer("layernorm", {kWidth});
    for (int i = 0; i < 8; ++i) {
      const std::string block = "encoder.layer." + std::to_string(i) + ".";
      for (const char* name : {"norm1", "norm2"}) add_layer(block + name, {kWidth});
      for (const char* name : {"layer_scale1.lambda1", "layer_scale2.lambda1"})
        add(block + name, {kWidth}, 1);
      for (const char* name :
           {"attention.query", "attention.key", "attention.value", "output.dense"}) {
        add_layer(block + "attention." + name, {kWidth, kWidth});
      }
      add_layer(block + "mlp.fc1", {kHidden, kWidth});
      add_layer(block + "mlp.fc2", {kWidth, kHidden});
    }
    return weights;
  }

  // The teapot and its mirror image. Only the scene's head is to find it.
  FeatureBatch batch() const {
    cv::Mat3b mirrored;
    cv::flip(teapot_.rgb, mirrored, 1);
    FeatureBatch result{{{1, teapot_.rgb, teapot_.mask, Framing::scene},
                         {2, mirrored, cv::Mat1b(mirrored.size(), 0), Framing::close_up, true}},
                        {{{0, 1}, {}}}};
    for (const Point& p : lattice({20, 20, 70, 45}, {4, 3})) {
      result.matches[0].points[0].push_back(p);
      result.matches[0].points[1].emplace_back(111 - p.x, p.y);
    }
    return result;
  }

  Weights trained(int steps, int threads, std::vector<FeatureLosses>* losses = nullptr) const {
    return train_features(backbone_, head_,
                          {steps,
                           {Device::cpu, Precision::fp32, threads},
                           [&](int) { return batch(); },
                           [&](int, const FeatureLosses& now, const auto&) {
                             if (losses) losses->push_back(now);
                           }});
  }

  Patches seen(const Weights* features, const Weights* head,
               Framing framing = Framing::scene) const {
    return make_dino_network({backbone_, features, head}, {Device::cpu, Precision::fp32})
        ->encode(teapot_.rgb, framing, {});
  }

  void check_heads(const Weights& features) const {
    cv::Mat1f logits;
    cv::resize(seen(&features, nullptr).object_logits, logits, teapot_.rgb.size());
    QVERIFY(overlap(cv::Mat1b(logits > 0), teapot_.mask) > 0.7);
    QCOMPARE(cv::countNonZero(seen(&features, nullptr, Framing::close_up).object_logits > 0), 0);
  }

 private slots:
  void training_learns_matches_and_a_mask_for_each_framing() {
    std::vector<FeatureLosses> losses;
    const QByteArray file = to_safetensors(trained(300, 0, &losses));
    // The trainable blocks start out as the frozen ones.
    ADS_NEAR(losses.front().drift, 0, 1e-3);
    QVERIFY(losses.back().matching < 0.7 * losses.front().matching);
    check_heads(parse_safetensors(file, {}));
  }

  void training_does_not_depend_on_the_number_of_threads() {
    QVERIFY(trained(3, 1).arrays == trained(3, 2).arrays);
  }

  void training_goes_on_from_features_and_from_nothing_else() {
    const Weights start =
        read_weights(project_path("tests/reference/version-1/features.safetensors"));
    FeatureTraining training{.steps = 1, .batch = [&](int) { return batch(); }, .start = &start};
    // One step from DINOv2's own would not teach both heads.
    check_heads(train_features(backbone_, head_, training));
    training.start = &head_;
    ADS_CONTAINS(failure_of([&] { train_features(backbone_, head_, training); }),
                 "ads train features");
  }

  void version_1_features_still_work() {
    check_heads(read_weights(project_path("tests/reference/version-1/features.safetensors")));
  }

  void a_rotation_head_learns_which_way_is_up_and_leaves_the_rest() {
    // Red above and blue below, in stripes finer than a patch.
    cv::Mat3b upright(56, 56);
    for (int y = 0; y < upright.rows; ++y)
      upright.row(y).setTo(y % kPatchSide < 7 ? cv::Scalar(255, 0, 0) : cv::Scalar(0, 0, 255));
    const auto view = [&](int index) {
      RotationExample example{upright.clone(), cv::Mat1b(upright.size(), 255), 90.0 * (index % 4)};
      if (index % 4 > 0) cv::rotate(upright, example.rgb, index % 4 - 1);
      return example;
    };
    const Weights before =
        read_weights(project_path("tests/reference/version-1/features.safetensors"));
    QVERIFY(seen(&before, nullptr).rotation_logits.empty());
    const Weights after = parse_safetensors(
        to_safetensors(train_rotation_head(backbone_, before,
                                           {.examples = 32,
                                            .epochs = 60,
                                            .runtime = {Device::cpu, Precision::fp32},
                                            .example = view})),
        {});
    const auto network = make_dino_network({backbone_, &after}, {Device::cpu, Precision::fp32});
    for (int quarters = 0; quarters < 4; ++quarters) {
      cv::Mat1f mean;
      cv::reduce(network->encode(view(quarters).rgb, Framing::close_up, {}).rotation_logits, mean,
                 0, cv::REDUCE_AVG);
      QCOMPARE(std::max_element(mean.begin(), mean.end()) - mean.begin(), quarters);
    }
    ADS_NEAR(cv::norm(seen(&after, nullptr).tokens, seen(&before, nullptr).tokens), 0, 0);
  }

  void a_users_mask_head_reads_untuned_tokens() {
    const Weights features = trained(20, 0);
    const Patches both = seen(&features, &head_);
    const Patches untuned = seen(nullptr, &head_);
    ADS_NEAR(cv::norm(both.object_logits, untuned.object_logits), 0, 0);
    ADS_NEAR(cv::norm(both.tokens, seen(&features, nullptr).tokens), 0, 0);
    QVERIFY(cv::norm(both.tokens, untuned.tokens) > 0.1);
  }

  void other_files_are_refused() {
    ADS_CONTAINS(failure_of([&] { seen(&head_, nullptr); }), "ads train features");
    ADS_CONTAINS(failure_of([&] { make_dino_network({head_, nullptr, &head_}, {}); }),
                 "not DINOv2");
  }

  void batches_come_from_the_training_split_and_repeat() {
    ADS_NEED(has_data(), "the public data");
    const FeatureData data{spair_training_photos(data_path("spair-71k")),
                           {find_labelled_photos(data_path("caltech-101"))}};
    QCOMPARE(data.keypoint_photos.size(), 997);
    const QString validation = read_file(data_path("spair-71k/Layout/small/val.txt"));
    for (const KeypointPhoto& photo : data.keypoint_photos) {
      // Three photographs are in both splits, each for objects of two classes.
      const QRegularExpression same_object(QFileInfo(photo.path).baseName() +
                                           "[^\\n]*:" + photo.category);
      QVERIFY(!validation.contains(same_object));
    }
    const FeatureBatch batch = feature_batch(data, 7);
    QVERIFY(batch.matches.size() > 5);
    for (const auto& [views, points] : batch.matches) {
      for (const Point& p : points[0])
        QVERIFY(bounds_of(batch.views[views[0]].rgb.size()).contains(p));
    }
    ADS_NEAR(cv::norm(feature_batch(data, 7).views.back().rgb, batch.views.back().rgb), 0, 0);
  }
};

ADS_SUITE(FeatureTrainingTest);

}  // namespace ads::test

#include "feature_training_test.moc"
