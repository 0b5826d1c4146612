#include <cstdio>
#include <map>

#include <QDir>

#include "core/pipeline/pipeline.h"
#include "tests/accuracy/experiments.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/second_shot.h"

namespace ads::test {
namespace {

// What is said of a set of pairs.
struct ViewTally {
  std::vector<double> d;
  std::vector<double> d_shape;
  std::vector<double> light_shares;
  int same = 0;
  int silent = 0;
  std::map<QString, int> sides;

  void add(const Comparison& result) {
    const Measures& measures = result.measures.object;
    d.push_back(measures.d.value_or(1));
    d_shape.push_back(measures.d_shape.value_or(1));
    light_shares.push_back(measures.a_light.value_or(0) / measures.a.value_or(1));
    same += result.same_object ? 1 : 0;
    silent += result.findings.empty() ? 1 : 0;
    if (result.seen_from) ++sides[seen_from_name(*result.seen_from)];
  }

  void print(const char* title) const {
    std::printf(
        "%s: of %zu, %d the same object and %d without a finding; light's share of a %.2f, mean "
        "%.2f; seen from",
        title, d.size(), same, silent, median(light_shares), cv::mean(light_shares)[0]);
    for (const auto& [side, count] : sides) std::printf(" %s %d", qPrintable(side), count);
    std::printf("\n");
  }
};

std::vector<double> joined(std::vector<double> first, const std::vector<double>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// A sticker of any colour, on the object in the second view.
bool finds_a_plain_flaw(Engine& engine, const Comparison& clean, cv::RNG& random) {
  const Shot shot =
      with_flaw(clean.inputs.target.image.rgb, clean.pictures.warped_mask, Flaw::sticker, random);
  const Comparison result = compare(engine, inputs_of(clean.inputs.source.image.rgb, shot.rgb));
  return !result.findings.empty() && !(cv::Rect2d(result.findings[0].box) & shot.flaw).empty();
}

// None of these pairs of views was tuned on, though the objects were.
void on_a_turntable(Engine& engine) {
  ViewTally beside;
  ViewTally above;
  ViewTally others;
  int flaws = 0;
  cv::RNG random(17);
  const QDir root(data_path("eth-80"));
  for (const QString& kind : root.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    const QStringList names = QDir(root.filePath(kind)).entryList({"*-090-000.jpg"});
    const auto view = [&](qsizetype object, const QString& angles) {
      return root.filePath(kind + '/' + names[object % names.size()].section('-', 0, 0) + '-' +
                           angles + ".jpg");
    };
    for (qsizetype i = 0; i < names.size(); ++i) {
      const Comparison turned =
          compare(engine, read_inputs(view(i, "090-180"), view(i, "090-202")));
      beside.add(turned);
      flaws += finds_a_plain_flaw(engine, turned, random) ? 1 : 0;
      above.add(compare(engine, read_inputs(view(i, "090-022"), view(i, "066-027"))));
      for (const int step : {1, 2})
        others.add(compare(engine, read_inputs(view(i, "090-158"), view(i + step, "090-158"))));
    }
  }
  beside.print("ETH-80, from 22° to the right");
  above.print("From 24° above");
  others.print("Another of its kind");
  std::printf("AUROC of d_shape %.3f, of d %.3f\n",
              auroc(joined(beside.d_shape, above.d_shape), others.d_shape),
              auroc(joined(beside.d, above.d), others.d));
  std::printf("A sticker in the turned view is the first finding in %d of %zu\n", flaws,
              beside.d.size());
}

void by_hand(Engine& engine) {
  const auto compared = [&](const QString& source, int from, const QString& target, int to) {
    const auto path = [](const QString& name, int n) {
      return data_path(QString("hand-held/%1/0%2.jpg").arg(name).arg(n));
    };
    return compare(engine, read_inputs(path(source, from), path(target, to)));
  };
  ViewTally one;
  for (const QString& name :
       QDir(data_path("hand-held")).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    const auto last =
        static_cast<int>(QDir(data_path("hand-held/" + name)).entryList({"*.jpg"}).size()) - 1;
    for (const auto& [from, to] : {std::pair(0, 2), {1, 3}, {4, 0}, {4, 1}, {4, 2}, {5, 3}}) {
      if (from <= last) one.add(compared(name, from, name, to));
    }
  }
  ViewTally two;
  for (const auto& [source, target] : {std::pair("dog", "dog2"),
                                       {"dog2", "bear_plushie"},
                                       {"monster_toy", "robot_toy"},
                                       {"can", "vase"},
                                       {"backpack", "shiny_sneaker"}}) {
    for (int i = 0; i < 4; ++i) two.add(compared(source, i, target, i + 1));
  }
  one.print("By hand, one object");
  two.print("By hand, two");
}

}  // namespace

void other_views(Engine& engine, int) {
  on_a_turntable(engine);
  by_hand(engine);
}

}  // namespace ads::test
