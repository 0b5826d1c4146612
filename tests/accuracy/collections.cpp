#include <cstdio>

#include <QTemporaryDir>

#include "core/analysis/atlas/imported_examples.h"
#include "core/analysis/atlas/propagation.h"
#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/run/scores.h"
#include "core/teapot/experiment.h"
#include "tests/accuracy/experiments.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/runners.h"

namespace ads::test {
namespace {

double mean_of(const std::vector<double>& values) {
  return cv::mean(values)[0];
}

// Each example in turn is the only one.
void propagate_from_each(const Runner& runner, const ShapeCollection& collection,
                         const std::vector<LandmarkExample>& examples,
                         const std::vector<LandmarkExample>& truth) {
  std::array<std::vector<double>, 2> by_doubt;
  for (const LandmarkExample& example : examples) {
    const PropagatedLandmarks carried = propagate_landmarks(runner, collection, {{example}});
    for (size_t i = 0; i < truth.size(); ++i) {
      const size_t specimen = collection.members()[i];
      for (size_t k = 0; truth[i].image != example.image && k < example.points.size(); ++k) {
        const PlacedLandmark& landmark = carried.by_specimen[specimen][k];
        if (landmark.missing()) continue;
        by_doubt[landmark.doubtful() ? 1 : 0].push_back(
            cv::norm(landmark.place - truth[i].points[k]));
      }
    }
  }
  std::vector<double> all = by_doubt[0];
  all.insert(all.end(), by_doubt[1].begin(), by_doubt[1].end());
  std::printf("  Landmarks: mean error %.2f px, median %.2f; %.2f for the %zu doubtful of %zu\n",
              mean_of(all), median(all), mean_of(by_doubt[1]), by_doubt[1].size(), all.size());
}

void against_procrustes(const ShapeCollection& collection,
                        const std::vector<LandmarkExample>& truth) {
  const Procrustes of_landmarks(std::vector<double>(truth[0].points.size(), 1));
  const Procrustes& of_lattice = collection.atlas->procrustes();
  const std::vector<size_t> members = collection.members();
  std::vector<double> theirs;
  std::vector<double> ours;
  for (size_t i = 0; i < truth.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const Configuration& onto = truth[i].points;
      theirs.push_back(cv::norm(of_landmarks.superimposed(truth[j].points, onto), onto) /
                       of_landmarks.size(onto));
      ours.push_back(of_lattice.distance(collection.specimens[members[i]].shape,
                                         collection.specimens[members[j]].shape, 1));
    }
  }
  std::printf("  Distances: r %.2f with Procrustes distances of the true landmarks\n",
              *correlation(ours, theirs));
}

}  // namespace

void collections(Engine& engine, int count) {
  const QTemporaryDir scratch;
  for (const auto& [name, within] :
       {std::pair{"fly-wings", false}, {"fly-wings", true}, {"faces", false}, {"faces", true}}) {
    const QString folder = data_path(name);
    const LandmarkSet all = with_imported_examples({}, folder + "/landmarks.tps", folder);
    CollectionSpec spec{folder};
    if (within) spec.region = {folder + '/' + all.examples[0].image, all.examples[0].points};
    const ShapeCollection collection = make_collection(plain_runner(engine), spec);
    std::vector<LandmarkExample> truth;
    for (const size_t i : collection.members()) {
      truth.push_back(
          *std::ranges::find(all.examples, collection.specimens[i].image, &LandmarkExample::image));
    }
    std::printf("%s%s: %zu of %zu aligned\n", name, within ? ", within the first's landmarks" : "",
                truth.size(), all.examples.size());
    // The engine has seen the hull of the first one's landmarks, and so only they may be carried.
    propagate_from_each(plain_runner(engine), collection,
                        within ? std::vector{all.examples[0]} : truth, truth);
    against_procrustes(collection, truth);
  }

  const ShapeSpace shapes;
  cv::RNG random(5);
  std::vector<double> drawn;
  make_folder(scratch.filePath("teapots"));
  for (int i = 0; i < count; ++i) {
    const TeapotTraits traits = random_traits(random);
    drawn.push_back(traits.shape);
    write_png(scratch.filePath(QString::asprintf("teapots/%04d.png", i)),
              to_qimage(render_traits(shapes, 1, traits).rgb));
  }
  const ShapeCollection teapots =
      make_collection(plain_runner(engine), {scratch.filePath("teapots")});
  std::vector<double> truth;
  std::vector<double> scores;
  for (const size_t i : teapots.members()) {
    truth.push_back(drawn[i]);
    scores.push_back(teapots.specimens[i].scores.at(0));
  }
  std::printf("Teapots: %zu of %d aligned; r of the first component with the true shape %.3f\n",
              truth.size(), count, std::abs(*correlation(scores, truth)));
}

}  // namespace ads::test
