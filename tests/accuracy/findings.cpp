#include <cstdio>

#include "core/measure/comparison.h"
#include "core/pipeline/pipeline.h"
#include "tests/accuracy/experiments.h"
#include "tests/accuracy/outlined.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/second_shot.h"
#include "tests/support/teapot_changes.h"

namespace ads::test {
namespace {

double surface_share(const Comparison& result) {
  return result.measures.object.a_surface.value_or(0) / result.measures.object.a.value_or(1);
}

}  // namespace

double auroc(const std::vector<double>& good, const std::vector<double>& faulty) {
  double wins = 0;
  for (const double g : good) {
    for (const double f : faulty) wins += f > g ? 1 : f == g ? 0.5 : 0;
  }
  return wins / static_cast<double>(good.size() * faulty.size());
}

void second_shots(Engine& engine, int count) {
  std::array<std::vector<double>, 2> worst;
  std::array<std::vector<double>, 2> a;
  std::array<int, kFlawNames.size()> tried{};
  std::array<int, kFlawNames.size()> right{};
  std::vector<double> time_shares;
  std::vector<double> worst_on_mask;
  constexpr int kTunedOn = 40;
  const std::vector<OutlinedObject> photos = last_of_ecssd(kTunedOn + count);
  for (size_t i = kTunedOn; i < photos.size(); ++i) {
    const OutlinedObject& photo = photos[photos.size() - 1 - i];
    const auto flaw_at = [&](size_t step) { return 1 + (i + step) % (kFlawNames.size() - 1); };
    for (const size_t kind : {size_t{0}, flaw_at(0), flaw_at(3), flaw_at(6)}) {
      cv::RNG random(7919 * (2 * i + 1) + kind);
      Shot shot = with_flaw(photo.rgb, photo.object, static_cast<Flaw>(kind), random);
      shot = shot_again({in_other_light(shot.rgb, random), shot.flaw}, random);
      const Comparison result = compare(engine, inputs_of(photo.rgb, shot.rgb));
      worst[kind > 0 ? 1 : 0].push_back(result.measures.object.worst.value_or(0));
      a[kind > 0 ? 1 : 0].push_back(result.measures.object.a.value_or(0));
      const cv::Mat1b& measured = result.pictures.warped_mask;
      const cv::Rect flaw = cv::Rect(shot.flaw) & cv::Rect({}, measured.size());
      if (!flaw.empty() && cv::countNonZero(measured(flaw)) > 0)
        worst_on_mask.push_back(worst[1].back());
      time_shares.push_back(result.seconds / result.alignment.seconds);
      const bool found = !result.findings.empty();
      const bool is_right =
          kind == 0 ? !found : found && !(cv::Rect2d(result.findings[0].box) & shot.flaw).empty();
      ++tried[kind];
      right[kind] += is_right ? 1 : 0;
      if (is_right) continue;
      std::printf("  photograph %zu, %s: worst %.2f. %s\n", i, kFlawNames[kind],
                  *result.measures.object.worst, found ? qPrintable(result.findings[0].text) : "");
    }
  }
  std::printf("AUROC of worst %.3f, of a %.3f; median worst %.2f without a flaw, %.2f with\n",
              auroc(worst[0], worst[1]), auroc(a[0], a[1]), median(worst[0]), median(worst[1]));
  std::printf("AUROC %.3f of the %zu flaws that touch the automatic mask\n",
              auroc(worst[0], worst_on_mask), worst_on_mask.size());
  std::printf(
      "Measuring took %.2f of the time of aligning. No finding, or the first on the flaw:\n",
      median(time_shares));
  for (size_t kind = 0; kind < tried.size(); ++kind) {
    std::printf("  %s %d of %d\n", kFlawNames[kind], right[kind], tried[kind]);
  }
}

void light_and_perspective(Engine& engine, int count) {
  constexpr int kLamps = 12;
  std::vector<double> shares;
  for (int i = 0; i < count; ++i) {
    const QString stem = data_path(i % 2 == 0 ? "relit/buddha/buddha." : "relit/horse/horse.");
    const auto lamp = [&](int n) { return stem + QString::number(n % kLamps) + ".png"; };
    shares.push_back(
        surface_share(compare(engine, read_inputs(lamp(i / 2), lamp(i / 2 + 1 + i % 7)))));
  }
  std::printf("Figurines under a moved lamp: median a_surface / a %.2f\n", median(shares));

  shares.clear();
  const ShapeSpace shapes;
  cv::RNG random(11);
  while (std::ssize(shares) < count) {
    const TeapotTraits source = random_traits(random);
    const TeapotTraits target = random_traits(random);
    if (std::abs(source.blend - target.blend) < 0.4) continue;
    shares.push_back(surface_share(compare_teapots(engine, shapes, 1, source, target)));
  }
  std::printf("Teapots of clearly different colour: %.2f\n", median(shares));

  for (const int view : {2, 3, 4}) {
    const Inputs inputs = read_inputs(data_path("tilted-wall/img1.jpg"),
                                      data_path(QString("tilted-wall/img%1.jpg").arg(view)));
    const Alignment alignment = align(engine, inputs);
    const Comparison affine = explain(inputs, alignment);
    std::printf("The wall, view %d: d %.4f, and %.4f under perspective, which is %ssuggested\n",
                view, *affine.measures.object.d,
                *explain(inputs, alignment, PoseModel::perspective).measures.object.d,
                affine.doubts.contains(Doubt::looks_like_perspective) ? "" : "not ");
  }
}

}  // namespace ads::test
