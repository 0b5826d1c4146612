#include "core/base/cancel.h"
#include "core/models/model_store.h"
#include "core/nn/sam_network.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class SamTest : public QObject {
  Q_OBJECT

  static constexpr int kReferenceSide = 1024;

  Weights weights_;

  // As in tests/reference/sam_masks.py.
  static cv::Mat3b picture() {
    cv::Mat3b rgb(kReferenceSide, kReferenceSide);
    rgb.forEach([](cv::Vec3b& pixel, const int* at) {
      const int x = at[1];
      const int y = at[0];
      const bool inside = (x - 400) * (x - 400) + 2 * (y - 600) * (y - 600) < 250 * 250;
      for (int c = 0; c < 3; ++c)
        pixel[c] = inside ? 200 - 70 * c + x / 40 % 2 * 50 : (x + c * y) / 16;
    });
    return rgb;
  }

  void check_against_transformers(Precision precision, double tolerance) const {
    const Weights reference = read_weights(project_path("tests/reference/sam-masks.safetensors"));
    const auto network = make_sam_network(weights_, {Device::cpu, precision});
    const PromptEmbedding image = network->encode(picture(), {}, {});
    const auto pixel = [](double x, double y, PromptPoint::Role role) {
      return PromptPoint{Point(x + 0.5, y + 0.5) / kReferenceSide, role};
    };
    const std::map<std::string, std::vector<PromptPoint>> prompts{
        {"click", {pixel(420, 610, PromptPoint::object)}},
        {"box",
         {pixel(600, 600, PromptPoint::background), pixel(140, 410, PromptPoint::top_left),
          pixel(660, 790, PromptPoint::bottom_right)}}};
    for (const auto& [name, prompt] : prompts) {
      std::vector<float> logits;
      std::vector<float> scores;
      for (const Proposal& proposal : network->decode(image, prompt)) {
        for (int y = 0; y < proposal.logits.rows; y += 7) {
          for (int x = 0; x < proposal.logits.cols; x += 7) logits.push_back(proposal.logits(y, x));
        }
        scores.push_back(static_cast<float>(proposal.score));
      }
      const std::vector<float>& expected = reference.arrays.at(name + ".logits").values;
      const double error = cv::norm(logits, expected) / cv::norm(expected);
      qInfo("Relative error for a %s: %.2g", name.c_str(), error);
      ADS_NEAR(error, 0, tolerance);
      ADS_NEAR(cv::norm(scores, reference.arrays.at(name + ".scores").values, cv::NORM_INF), 0,
               tolerance);
    }
  }

 private slots:
  void initTestCase() {
    const std::optional<QString> path = ModelStore().find(sam_model());
    ADS_NEED(path.has_value(), "the model");
    weights_ = read_weights(path.value());
  }

  void fp32_proposals_match_transformers() { check_against_transformers(Precision::fp32, 1e-4); }

  void bf16_proposals_stay_close() { check_against_transformers(Precision::bf16, 0.05); }

  void encoding_reports_its_progress_and_stops_when_asked() {
    std::stop_source stop;
    const auto progress = [&](double share) {
      if (share > 0) stop.request_stop();
    };
    QVERIFY_THROWS_EXCEPTION(
        Cancelled, make_sam_network(weights_, {})->encode(picture(), progress, stop.get_token()));
  }

  void foreign_weights_are_refused() {
    ADS_CONTAINS(failure_of([] { make_sam_network({}, {}); }), "do not fit the network");
  }
};

ADS_SUITE(SamTest);

}  // namespace ads::test

#include "sam_test.moc"
