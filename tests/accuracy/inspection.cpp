#include <algorithm>
#include <cstdio>

#include <QDir>
#include <QTemporaryDir>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/files.h"
#include "core/base/in_order.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "tests/accuracy/experiments.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/runners.h"

namespace ads::test {
namespace {

// Copies in `folder`, each turned and shifted a little, since the originals are already aligned.
QStringList jostled(const QStringList& paths, const QString& folder, cv::RNG& random) {
  make_folder(folder);
  QStringList copies;
  for (const QString& path : paths) {
    const cv::Mat3b rgb = read_image(path).rgb;
    const double degrees = random.uniform(-4.0, 4.0);
    const Affine pose =
        posed(rgb.size(), 1, degrees, {random.uniform(-0.02, 0.02), random.uniform(-0.015, 0.015)});
    copies << folder + '/' + QFileInfo(path).baseName() + ".bmp";
    to_qimage(resample(rgb, pose.inverse(), rgb.size())).save(copies.back());
  }
  return copies;
}

}  // namespace

void inspection(Engine& engine, int count) {
  const QTemporaryDir scratch;
  cv::RNG random(3);
  const QStringList good = parts_at({data_path("juice-bottles/good")}).paths;
  const qsizetype known = std::min<qsizetype>(count, good.size() - 1);
  jostled(good.first(known), scratch.filePath("known"), random);
  const std::array parts{jostled(good.mid(known), scratch.filePath("good"), random),
                         jostled(parts_at({data_path("juice-bottles/faulty")}).paths,
                                 scratch.filePath("faulty"), random)};

  const Runner runner = plain_runner(engine);
  const Inspector inspector(runner, {scratch.filePath("known")});
  std::array<std::vector<double>, 2> scores;
  std::array<int, 2> rejected{};
  for (const int faulty : {0, 1}) {
    in_order(
        parts[faulty].size(),
        [&](size_t i) { return inspector.judge(runner, parts[faulty].at(i)); },
        [&](size_t, const Judgement& judgement) {
          scores[faulty].push_back(*judgement.score);
          rejected[faulty] += judgement.verdict == Verdict::pass ? 0 : 1;
          if (judgement.verdict == (faulty == 1 ? Verdict::fail : Verdict::pass)) return;
          std::printf("  %s: %s at %.2f. %s\n", qPrintable(judgement.image.section('/', -2)),
                      qPrintable(verdict_name(judgement.verdict)), *judgement.score,
                      qPrintable(judgement.reason));
        });
  }
  std::printf(
      "AUROC %.3f; rejected %d of %zu good and %d of %zu faulty; median scores %.2f and %.2f\n",
      auroc(scores[0], scores[1]), rejected[0], scores[0].size(), rejected[1], scores[1].size(),
      median(scores[0]), median(scores[1]));
}

}  // namespace ads::test
