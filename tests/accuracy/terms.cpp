#include <cstdio>

#include "core/align/dino/dino_engine.h"
#include "core/models/model_store.h"
#include "core/models/networks.h"
#include "core/models/safetensors.h"
#include "core/pipeline/make_engine.h"
#include "tests/accuracy/experiments.h"
#include "tests/accuracy/pair_sets.h"

namespace ads::test {

void score_sets(const QStringList& names, int count, const QStringList& settings) {
  const auto engine = make_engine("dino", ModelStore(), {}, {}, {}, settings);
  for (const QString& name : names.isEmpty() ? pair_set_names() : names) {
    const PairSet set = pair_set(name, count);
    const CaseRecords records = records_of(set, *engine);
    std::printf("%s, %d:", qPrintable(name), set.cases);
    for (const SetFigure& figure : set.figures) {
      std::printf(" %s %.3g ±%.2g;", qPrintable(figure.name), figure.of(records),
                  standard_error(figure, records));
    }
    std::puts("");
    std::fflush(stdout);
  }
}

void value_of_terms(const QStringList& names, int count, const QStringList& settings) {
  // Each switches one thing off, but for the first.
  const QStringList variants{"",
                             "fit.weights.matches=0",
                             "fit.weights.outlines=0",
                             "fit.weights.edges=0",
                             "fit.weights.bending=0",
                             "fit.weights.area=0",
                             "fit.handover=0",
                             "hypotheses.features=0",
                             "hypotheses.rotation=0",
                             "hypotheses.mirror=0"};
  // A case goes through all of them in a row, while the engine still has its features.
  static thread_local QStringList current;
  const ModelStore store;
  const Weights features = read_weights(store.path_in_use(OwnModel::features));
  const auto engine = make_dino_engine(
      networks().make_dino_network({read_weights(store.fetch(dinov2_model())), &features}, {}),
      {sam_model().name,
       [&](const std::stop_token&) {
         return networks().make_sam_network(read_weights(store.fetch(sam_model())), {});
       }},
      {"dino"}, [](Quality quality) { return DinoOptions::of(quality).with(current); });

  for (const QString& name : names.isEmpty() ? pair_set_names() : names) {
    const PairSet set = pair_set(name, count);
    std::vector<CaseRecords> records(variants.size(), CaseRecords(set.cases));
    PairSet all = set;
    all.run = [&](Engine& shared, int index) {
      for (qsizetype i = 0; i < variants.size(); ++i) {
        current = settings + variants[i].split(' ', Qt::SkipEmptyParts);
        records[i][index] = set.run(shared, index);
      }
      return CaseRecord();
    };
    records_of(all, *engine);
    std::printf("%s, %d\n", qPrintable(name), set.cases);
    for (qsizetype i = 0; i < variants.size(); ++i) {
      std::printf("  %-28s", i == 0 ? "all terms" : qPrintable(variants[i]));
      for (const SetFigure& figure : set.figures)
        std::printf(" %s %.3g;", qPrintable(figure.name), figure.of(records[i]));
      std::puts("");
    }
    std::fflush(stdout);
  }
}

}  // namespace ads::test
