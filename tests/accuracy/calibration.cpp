#include <cstdio>

#include "tests/accuracy/experiments.h"
#include "tests/accuracy/pair_sets.h"
#include "tests/support/fixtures.h"

namespace ads::test {
namespace {

constexpr int kTerms = std::tuple_size_v<EvidenceTerms>;
using Terms = cv::Vec<double, kTerms>;

struct Example {
  Terms terms;
  bool good = false;
};

// Newton's method, with a pull towards zero on all but the constant. The terms go together, so
// without it their weights are erratic.
Terms logistic_regression(const std::vector<Example>& examples) {
  Terms pull = Terms::all(0.3);
  pull[kTerms - 1] = 0;
  Terms weights;
  for (int round = 0; round < 30; ++round) {
    Terms slope = -pull.mul(weights);
    auto curvature = cv::Matx<double, kTerms, kTerms>::diag(pull);
    for (const auto& [terms, good] : examples) {
      const double chance = 1 / (1 + std::exp(-weights.dot(terms)));
      slope += ((good ? 1 : 0) - chance) * terms;
      curvature += chance * (1 - chance) * terms * terms.t();
    }
    weights += curvature.solve(slope, cv::DECOMP_CHOLESKY);
  }
  return weights;
}

}  // namespace

void calibration(Engine& engine, int count) {
  // That of each case's last comparison.
  static thread_local std::optional<Evidence> evidence;
  ScriptedEngine watched([&](const auto&... arguments) {
    Estimate estimate = engine.estimate(arguments...);
    evidence = estimate.evidence;
    return estimate;
  });
  std::vector<Example> examples;
  bool only_mirrored = false;
  const auto add = [&](const QString& name, int cases, const auto& is_good) {
    PairSet set = pair_set(name, cases);
    std::vector<std::optional<Example>> found(set.cases);
    set.run = [&, run = set.run](Engine& shared, int index) {
      CaseRecord record = run(shared, index);
      if (const auto seen = std::exchange(evidence, {});
          seen && !record.empty() && (seen->mirrored || !only_mirrored))
        found[index] = {Terms(terms_of(*seen).data()), is_good(record)};
      return record;
    };
    records_of(set, watched);
    for (const std::optional<Example>& example : found) {
      if (example) examples.push_back(*example);
    }
  };
  const auto is_kept = [](const CaseRecord& it) { return it.at("lost") == 0; };
  // Keypoints can all lie on one part, so the deformed object must fill the true one too.
  add("spair", count * 7 / 3,
      [](const CaseRecord& it) { return it.at("PCK") >= 0.5 && it.at("box IoU") >= 0.5; });
  add("caltech-trained", count, [](const CaseRecord& it) { return it.at("IoU") >= 0.5; });
  add("unrelated", count, [](const CaseRecord&) { return false; });
  add("turned-spair", count * 7 / 6, is_kept);
  // Of these, one that stays unmirrored is mostly a symmetric object, and no worse for it.
  only_mirrored = true;
  add("mirrored-spair", count * 7 / 15, is_kept);

  std::printf("The weights of terms_of(), from %zu pairs:", examples.size());
  const Terms weights = logistic_regression(examples);
  for (const double weight : weights.val) std::printf(" %.1f", weight);
  std::puts("");
}

}  // namespace ads::test
