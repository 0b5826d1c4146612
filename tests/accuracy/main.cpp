#include <cstdio>
#include <map>

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>

#include "core/pipeline/make_engine.h"
#include "tests/accuracy/experiments.h"
#include "tests/support/fixtures.h"

namespace ads::test {

std::vector<LabelledPhoto> held_out_caltech() {
  std::vector<LabelledPhoto> photos = find_labelled_photos(data_path("caltech-101"));
  return hold_out(photos);
}

QStringList voc_photos() {
  const QDir folder(data_path("voc2012-100/JPEGImages"));
  QStringList paths;
  for (const QString& name : folder.entryList({"*.jpg"})) paths << folder.filePath(name);
  if (paths.isEmpty()) throw Error("There are no photographs in " + folder.path());
  return paths;
}

}  // namespace ads::test

int main(int argc, char** argv) try {
  using namespace ads;
  const QCoreApplication application(argc, argv);
  const std::map<QString, void (*)(Engine&, int)> experiments{
      {"poses", test::known_poses},
      {"masks", test::automatic_masks},
      {"prompts", test::prompted_masks},
      {"calibration", test::calibration},
      {"collections", test::collections},
      {"doubt", test::doubt},
      {"inspection", test::inspection},
      {"findings", test::second_shots},
      {"light", test::light_and_perspective},
      {"independence", test::independence},
      {"repaints", test::repaints},
      {"parts", test::changed_parts},
      {"teapot-parts", test::teapot_parts},
      {"views", test::other_views},
      {"intervals", test::intervals},
      {"inspection-peer", test::inspection_peer},
      {"inspection-cost", test::inspection_cost},
      {"boards", test::boards}};
  const QStringList all = QCoreApplication::arguments();
  const QStringList settings = all.filter("=");
  const QStringList arguments = all.filter(QRegularExpression("^[^=]*$"));
  const QString name = arguments.value(1);
  const int count = arguments.value(2, "100").toInt();
  const std::map<QString, void (*)(const QStringList&, int, const QStringList&)> of_sets{
      {"sets", test::score_sets}, {"terms", test::value_of_terms}, {"specimens", test::specimens}};
  if (count > 0 && of_sets.contains(name)) {
    of_sets.at(name)(arguments.mid(3), count, settings);
    return 0;
  }
  if (!experiments.contains(name) || count < 1) {
    QStringList names;
    for (const auto& experiment : experiments) names << experiment.first;
    throw Error("Usage: ads_accuracy " + names.join('|') +
                " [COUNT [THREADS]] [OPTION=VALUE...]\n"
                "       ads_accuracy sets|terms|specimens [COUNT [SET...]] [OPTION=VALUE...]");
  }
  const Runtime runtime{.threads = arguments.value(3).toInt()};
  experiments.at(name)(*make_engine("dino", ModelStore(), runtime, {}, {}, settings), count);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
