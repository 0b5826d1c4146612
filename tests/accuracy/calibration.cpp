#include <cstdio>
#include <set>

#include "core/evaluate/pair_result.h"
#include "tests/accuracy/experiments.h"
#include "tests/accuracy/outlined.h"
#include "tests/support/fixtures.h"

namespace ads::test {
namespace {

constexpr int kTerms = std::tuple_size_v<EvidenceTerms>;
using Terms = cv::Vec<double, kTerms>;

struct Example {
  Terms terms;
  bool good = false;
  double weight = 1;
};

// Newton's method, with a slight pull towards zero.
Terms logistic_regression(const std::vector<Example>& examples) {
  constexpr double kPull = 0.02;
  Terms weights;
  for (int round = 0; round < 30; ++round) {
    Terms slope = -kPull * weights;
    auto curvature = kPull * cv::Matx<double, kTerms, kTerms>::eye();
    for (const auto& [terms, good, weight] : examples) {
      const double chance = 1 / (1 + std::exp(-weights.dot(terms)));
      slope += weight * ((good ? 1 : 0) - chance) * terms;
      curvature += weight * chance * (1 - chance) * terms * terms.t();
    }
    weights += curvature.solve(slope, cv::DECOMP_CHOLESKY);
  }
  return weights;
}

// Every fourth row of the classes that were not held out.
std::vector<size_t> caltech_training_rows(const PairList& list) {
  std::set<QString> held_out;
  for (const LabelledPhoto& photo : held_out_caltech())
    held_out.insert(photo.path.section('/', -2, -2));
  std::vector<size_t> rows;
  for (size_t row = 0, seen = 0; row < list.rows.size(); ++row) {
    const PairRow& pair = list.rows[row];
    if (pair.source == pair.target || held_out.contains(pair.source.section('/', -2, -2))) continue;
    if (seen++ % 4 == 0) rows.push_back(row);
  }
  return rows;
}

}  // namespace

void calibration(Engine& engine, int /*count*/) {
  std::vector<Example> examples;
  std::optional<Evidence> evidence;
  ScriptedEngine watched([&](const auto&... arguments) {
    Estimate estimate = engine.estimate(arguments...);
    evidence = estimate.evidence;
    return estimate;
  });
  const auto add = [&](bool good, double weight) {
    if (const auto found = std::exchange(evidence, {}))
      examples.push_back({Terms(terms_of(*found).data()), good, weight});
  };

  const PairList spair = spair_validation();
  for (size_t row = 0; row < spair.rows.size(); row += 3) {
    if (spair.rows[row].same_side != true) continue;
    const PairResult result = result_of(compare(watched, read_inputs(spair, row)), spair, row);
    add(result.keypoints.value().pck(Stage::deformed, 0.1, spair.pck_length) >= 0.5, 1);
  }
  const PairList caltech = open_pair_list(data_path("caltech-101/pairs.csv"));
  const std::vector<size_t> rows = caltech_training_rows(caltech);
  for (size_t i = 0; i < rows.size(); ++i) {
    // These stand for the kinds that users bring, so they count twice.
    const PairResult result =
        result_of(compare(watched, read_inputs(caltech, rows[i])), caltech, rows[i]);
    add(result.mask_iou.value()[Stage::deformed] >= 0.5, 2);

    const PairRow& own = caltech.rows[rows[i]];
    const PairRow& unrelated = caltech.rows[rows[(i + rows.size() / 3 + i % 17) % rows.size()]];
    if (own.category == unrelated.category) continue;
    compare(watched, read_inputs(caltech.locate(own.source), caltech.locate(unrelated.target)));
    add(false, 1);
  }

  std::printf("The weights of terms_of(), from %zu pairs:", examples.size());
  const Terms weights = logistic_regression(examples);
  for (const double weight : weights.val) std::printf(" %.1f", weight);
  std::puts("");
}

}  // namespace ads::test
