#include <algorithm>
#include <cstdio>
#include <ctime>
#include <map>

#include <QDir>
#include <QTemporaryDir>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/files.h"
#include "core/base/in_order.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "core/models/model_store.h"
#include "core/models/networks.h"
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

struct PartKind {
  QString name;
  QStringList references;
  std::array<QStringList, 2> parts;  // Good, and faulty.
};

std::vector<PartKind> part_kinds(const QTemporaryDir& scratch) {
  constexpr qsizetype kReferences = 20;
  const auto images = [](const QString& folder) { return parts_at({data_path(folder)}).paths; };
  std::vector<PartKind> kinds;
  for (const QString name : {"bottle", "hazelnut", "solar-cell", "screw-block"}) {
    const QString folder = "parts/" + name;
    kinds.push_back(
        {name, images(folder + "/train"), {images(folder + "/good"), images(folder + "/faulty")}});
  }
  cv::RNG random(3);
  const QStringList good = jostled(images("juice-bottles/good"), scratch.filePath("good"), random);
  const QStringList faulty =
      jostled(images("juice-bottles/faulty"), scratch.filePath("faulty"), random);
  kinds.push_back({"juice", good.first(kReferences), {good.mid(kReferences), faulty}});
  return kinds;
}

// A row for each kind, and their mean.
class KindTable {
 public:
  // `rejected` are the good parts that did not pass, and the faulty ones that failed.
  void add(const QString& name, const std::array<std::vector<double>, 2>& scores,
           const std::array<int, 2>& rejected) {
    const double area = auroc(scores[0], scores[1]);
    std::printf("%s: AUROC %.3f; faulty failed %d of %zu; good not passed %d of %zu\n",
                qPrintable(name), area, rejected[1], scores[1].size(), rejected[0],
                scores[0].size());
    std::fflush(stdout);
    rows_.emplace_back(area, rejected[1] / static_cast<double>(scores[1].size()),
                       rejected[0] / static_cast<double>(scores[0].size()));
  }

  void print_mean() const {
    const cv::Scalar mean = cv::mean(rows_);
    std::printf("Mean: AUROC %.3f; faulty failed %.0f%%; good not passed %.0f%%\n", mean[0],
                100 * mean[1], 100 * mean[2]);
  }

 private:
  std::vector<cv::Vec3d> rows_;
};

// The mean of the highest hundredth of the distances to each token's nearest.
double peer_score(const std::vector<cv::Mat1f>& cosines, size_t count, size_t left_out) {
  cv::Mat1f best(cosines[0].size(), -1);
  for (size_t i = 0; i < count; ++i) {
    if (i != left_out) best = cv::max(best, cosines[i]);
  }
  cv::sort(best, best, cv::SORT_EVERY_COLUMN);
  return 1 - cv::mean(best.rowRange(0, cvRound(best.rows / 100.0)))[0];
}

}  // namespace

void inspection(Engine& engine, int count) {
  const QTemporaryDir scratch;
  Runner runner = plain_runner(engine);
  runner.owns_cores = true;
  KindTable table;
  for (const PartKind& kind : part_kinds(scratch)) {
    InspectionSpec spec;
    for (const QString& path : kind.references.mid(0, count)) spec.good.push_back({path});
    const Inspector inspector(runner, spec);
    for (const QString& warning : inspector.reference().warnings)
      std::printf("  %s\n", qPrintable(warning));
    std::array<std::vector<double>, 2> scores;
    std::array<int, 2> rejected{};
    for (const int faulty : {0, 1}) {
      const QStringList& parts = kind.parts.at(faulty);
      runner.each(
          {}, parts.size(), [&](size_t i) { return inspector.judge(runner, parts.at(i)); },
          [&](size_t, const Judgement& judgement) {
            scores.at(faulty).push_back(judgement.score.value());
            const bool right = judgement.verdict == (faulty == 1 ? Verdict::fail : Verdict::pass);
            rejected.at(faulty) += right == (faulty == 1) ? 1 : 0;
            QStringList cues;
            for (const Cue cue : kCues)
              cues << QString::number(judgement.cues[cue].value_or(0), 'f', 2);
            std::printf("  %s%s: %s at %.2f (%s). %s\n", right ? "" : "WRONG ",
                        qPrintable(judgement.image.section('/', -2)),
                        qPrintable(verdict_name(judgement.verdict)), *judgement.score,
                        qPrintable(cues.join(' ')), qPrintable(judgement.reason));
          });
    }
    table.add(kind.name, scores, rejected);
  }
  table.print_mean();
}

void inspection_peer(Engine&, int) {
  constexpr double kPatches = 576;
  const ModelStore store;
  const Weights dinov2 = read_weights(store.fetch(dinov2_model(), {}, {}));
  const Weights head = read_weights(store.path_in_use(OwnModel::mask_head));
  const auto network = networks().make_dino_network({.dinov2 = dinov2, .mask_head = &head}, {});
  const auto tokens_of = [&](const QString& path) {
    const cv::Mat3b rgb = read_image(path).rgb;
    const Crop crop = crop_of(bounds_of(rgb.size()), kPatches);
    cv::Mat1f tokens = network->encode(resized(rgb, crop.size()), Framing::scene, {}).tokens;
    for (int i = 0; i < tokens.rows; ++i) cv::normalize(tokens.row(i), tokens.row(i));
    return tokens;
  };

  const QTemporaryDir scratch;
  std::map<size_t, KindTable> tables{{1, {}}, {5, {}}, {20, {}}};
  for (const PartKind& kind : part_kinds(scratch)) {
    std::vector<cv::Mat1f> bank;
    for (const QString& path : kind.references) bank.push_back(tokens_of(path));
    const auto cosines_of = [&](const cv::Mat1f& tokens) {
      std::vector<cv::Mat1f> best(bank.size());
      for (size_t i = 0; i < bank.size(); ++i)
        cv::reduce(cv::Mat1f(tokens * bank[i].t()), best[i], 1, cv::REDUCE_MAX);
      return best;
    };
    std::vector<std::vector<cv::Mat1f>> of_references(bank.size());
    std::ranges::transform(bank, of_references.begin(), cosines_of);
    std::array<std::vector<std::vector<cv::Mat1f>>, 2> of_parts;
    for (const int faulty : {0, 1}) {
      for (const QString& path : kind.parts.at(faulty))
        of_parts.at(faulty).push_back(cosines_of(tokens_of(path)));
    }
    for (auto& [count, table] : tables) {
      // One reference gives no limit, and then nothing fails.
      double limit = 0;
      for (size_t i = 0; i < count; ++i)
        limit = std::max(limit, peer_score(of_references.at(i), count, i));
      std::array<std::vector<double>, 2> scores;
      std::array<int, 2> rejected{};
      for (const int faulty : {0, 1}) {
        for (const std::vector<cv::Mat1f>& cosines : of_parts.at(faulty)) {
          scores.at(faulty).push_back(peer_score(cosines, count, count));
          rejected.at(faulty) += scores.at(faulty).back() > limit ? 1 : 0;
        }
      }
      table.add(kind.name + QString(", with %1").arg(count), scores, rejected);
    }
  }
  for (const auto& [count, table] : tables) table.print_mean();
}

// The two take turns, each on images that the engine has not seen.
void inspection_cost(Engine& engine, int count) {
  const Runner runner = plain_runner(engine);
  const Inspector inspector(runner, {data_path("parts/bottle/train")});
  const QStringList unseen =
      parts_at({data_path("parts/bottle/good"), data_path("parts/bottle/faulty")}).paths;
  const auto processor_time = [](const auto& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start);
  };
  std::vector<double> ratios;
  for (qsizetype i = 0; i < count && 3 * i + 2 < unseen.size(); ++i) {
    const double pair = processor_time(
        [&] { Pipeline().run({.images = {{unseen[3 * i]}, {unseen[3 * i + 1]}}}, only(engine)); });
    ratios.push_back(processor_time([&] { inspector.judge(runner, unseen[3 * i + 2]); }) / pair);
  }
  std::printf("A part takes %.2f times a comparison's processor time, and at most %.2f.\n",
              median(ratios), std::ranges::max(ratios));
}

void boards(Engine& engine, int count) {
  const QDir folder(data_path("circuit-boards"));
  std::array<size_t, 2> defects{};  // Found, and all.
  std::array<size_t, 2> findings{};
  for (const QString& name : folder.entryList({"*.txt"})) {
    const QString stem = folder.filePath(name.chopped(4));
    const auto comparison = Pipeline().run(
        {.images = {{stem + "_temp.jpg"}, {stem + "_test.jpg"}}, .method = {.findings = count}},
        only(engine));
    std::vector<cv::Rect> truth;
    for (const QString& line : QString(read_file(stem + ".txt")).trimmed().split('\n')) {
      const auto at = [&](int i) { return line.simplified().section(' ', i, i).toInt(); };
      truth.emplace_back(cv::Point(at(0), at(1)), cv::Point(at(2), at(3)));
    }
    // A finding that spreads over much more than the defect does not point at it.
    const auto is_on = [](const Finding& finding, const cv::Rect& defect) {
      return !(finding.box & defect).empty() && finding.box.area() <= 4 * defect.area();
    };
    const std::vector<Finding>& listed = comparison->findings;
    const size_t found = std::ranges::count_if(truth, [&](const cv::Rect& defect) {
      return std::ranges::any_of(listed, [&](const Finding& one) { return is_on(one, defect); });
    });
    const size_t right = std::ranges::count_if(listed, [&](const Finding& one) {
      return std::ranges::any_of(truth, [&](const cv::Rect& defect) { return is_on(one, defect); });
    });
    std::printf("  %s: %zu of %zu defects; %zu of %zu findings\n", qPrintable(name), found,
                truth.size(), right, listed.size());
    defects = {defects[0] + found, defects[1] + truth.size()};
    findings = {findings[0] + right, findings[1] + listed.size()};
  }
  std::printf("Defects found: %zu of %zu. Findings that are defects: %zu of %zu.\n", defects[0],
              defects[1], findings[0], findings[1]);
}

}  // namespace ads::test
