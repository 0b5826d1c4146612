#include <cstdio>

#include <QTemporaryDir>

#include "core/analysis/atlas/shape_collection.h"
#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/run/scores.h"
#include "core/teapot/experiment.h"
#include "tests/accuracy/experiments.h"
#include "tests/support/runners.h"

namespace ads::test {

void collections(Engine& engine, int count) {
  const QTemporaryDir scratch;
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
