#include <algorithm>
#include <cstdio>
#include <map>

#include <opencv2/imgproc.hpp>

#include "core/measure/appearance/colour_names.h"
#include "core/measure/comparison.h"
#include "core/teapot/backdrop.h"
#include "core/teapot/render.h"
#include "tests/accuracy/experiments.h"
#include "tests/accuracy/outlined.h"
#include "tests/support/known_change.h"
#include "tests/support/known_pose.h"

namespace ads::test {
namespace {

// Right answers and all answers, by the kind of case.
class CaseTally {
 public:
  void add(const QString& kind, bool right) {
    for (const QString& key : {kind, QString("all")}) {
      counts_[key].first += right ? 1 : 0;
      ++counts_[key].second;
    }
  }

  void print(const char* title) const {
    std::printf("%s:", title);
    for (const auto& [kind, count] : counts_)
      std::printf(" %s %d of %d;", qPrintable(kind), count.first, count.second);
    std::printf("\n");
  }

 private:
  std::map<QString, std::pair<int, int>> counts_;
};

// Of ECSSD's photographs that nothing was trained or tuned on, those with one object of a fair
// size.
std::vector<PhotographedObject> untuned_objects() {
  constexpr int kUntuned = 60;
  std::vector<PhotographedObject> objects;
  for (const OutlinedObject& photo : last_of_ecssd(kUntuned)) {
    const double share = cv::mean(photo.object)[0] / 255;
    cv::Mat labels;
    if (cv::connectedComponents(photo.object, labels) == 2 && share > 0.08 && share < 0.5)
      objects.push_back({photo.rgb, photo.object});
  }
  return objects;
}

// Two in three are before another photograph.
cv::Mat3b background_for(const std::vector<PhotographedObject>& objects, size_t i) {
  return i % 3 == 0 ? cv::Mat3b() : objects[(i + 7) % objects.size()].rgb;
}

double box_overlap(const cv::Rect& box, const cv::Mat1b& region) {
  const cv::Rect other = cv::boundingRect(region);
  const double shared = (box & other).area();
  return shared / (box.area() + other.area() - shared);
}

std::map<QString, double> colour_shares(const cv::Mat3b& rgb, const cv::Mat1b& where) {
  std::map<QString, double> shares;
  const double share = 1.0 / cv::countNonZero(where);
  for (int i = 0; i < where.size().area(); ++i) {
    if (where(i) != 0) shares[colour_name(basic_colour(oklab_of(rgb(i))))] += share;
  }
  return shares;
}

const Finding* first_shape(const Comparison& result) {
  const auto found = std::ranges::find(result.findings, FindingKind::shape, &Finding::kind);
  return found == result.findings.end() ? nullptr : &*found;
}

QString text_of(const Finding* finding) {
  return finding ? finding->text : "nothing";
}

}  // namespace

void repaints(Engine& engine, int count) {
  const std::vector<PhotographedObject> objects = untuned_objects();
  CaseTally named;
  CaseTally invented;
  for (int i = 0; i < count; ++i) {
    const PhotographedObject& photo = objects[i % objects.size()];
    cv::RNG random(101 * i + 3);
    const cv::Mat1b where =
        i % 2 == 0 ? photo.object
                   : random_end(photo.object, random.uniform(0.2, 0.45), random).pixels;
    std::map<QString, double> shares = colour_shares(photo.rgb, where);
    // A paint that much of the place has already would be no change.
    size_t choice = i / 2 % kPaints.size();
    while (shares[kPaints[choice].name] > 0.25) choice = (choice + 3) % kPaints.size();
    const NamedPaint& paint = kPaints[choice];
    const PhotographedObject shot =
        shot_elsewhere(repainted(photo, where, paint), background_for(objects, i), random);

    const Comparison result = compare(engine, inputs_of(photo.rgb, shot.rgb));
    const Finding* first = result.findings.empty() ? nullptr : result.findings.data();
    const bool right = first && first->colours && first->colours->to.name == paint.name &&
                       shares[first->colours->from.name] > 0.15 &&
                       box_overlap(first->box, shot.changed) > 0.4;
    named.add(paint.name, right);
    invented.add(i % 2 == 0 ? "whole" : "in part", first_shape(result) != nullptr);
    if (!right) std::printf("  case %d, %s: %s\n", i, paint.name, qPrintable(text_of(first)));
  }
  named.print("The first finding has both colours and the place");
  invented.print("A change of shape is invented");
}

void changed_parts(Engine& engine, int count) {
  struct KnownMove {
    const char* name;
    double scale;
    double degrees;
  };
  constexpr std::array<KnownMove, 4> kChanges{
      {{"larger", 1.3, 0}, {"smaller", 0.75, 0}, {"bent", 1, 25}, {"bent", 1, -25}}};
  const std::vector<PhotographedObject> objects = untuned_objects();
  CaseTally tally;
  std::vector<double> scale_errors;
  std::vector<double> turn_errors;
  for (int i = 0; i < count; ++i) {
    const PhotographedObject photo = with_room(objects[i % objects.size()]);
    const auto& [name, scale, degrees] = kChanges[(i + i / objects.size()) % kChanges.size()];
    cv::RNG random(211 * i + 5);
    PhotographedObject changed = reshaped(
        photo, random_end(photo.object, random.uniform(0.15, 0.3), random), scale, degrees);
    if (i % 5 < 2) changed.rgb = repainted(changed, changed.object, kPaints[i % 7]).rgb;
    const PhotographedObject shot = shot_elsewhere(changed, background_for(objects, i), random);

    const Comparison result = compare(engine, inputs_of(photo.rgb, shot.rgb));
    const Finding* found = first_shape(result);
    const bool right =
        found && box_overlap(found->box, shot.changed) > 0.3 &&
        (degrees == 0 ? found->text.contains('%') && (found->part->scale - 1) * (scale - 1) > 0
                      : found->text.contains("bent") && found->part->turn * degrees > 0);
    tally.add(name, right);
    if (!right) {
      std::printf("  case %d, %s: %s\n", i, name, qPrintable(text_of(found)));
    } else if (degrees == 0) {
      scale_errors.push_back(std::abs(found->part->scale - scale));
    } else {
      turn_errors.push_back(std::abs(found->part->turn - degrees));
    }
  }
  tally.print("The first shape finding has the part and the change");
  std::printf("Median error of scale %.3f, of turn %.1f degrees\n", median(scale_errors),
              median(turn_errors));
}

void teapot_parts(Engine& engine, int count) {
  const std::map<QString, double TeapotShape::*> traits{
      {"belly", &TeapotShape::belly},
      {"dome", &TeapotShape::dome},
      {"foot", &TeapotShape::foot},
      {"handle reach", &TeapotShape::handle_reach},
      {"handle rise", &TeapotShape::handle_rise},
      {"knob", &TeapotShape::knob},
      {"neck", &TeapotShape::neck},
      {"spout gauge", &TeapotShape::spout_gauge},
      {"spout reach", &TeapotShape::spout_reach},
      {"spout rise", &TeapotShape::spout_rise}};
  const cv::Size size(520, 420);
  CaseTally tally;
  cv::RNG random(4001);
  for (const auto& [name, trait] : traits) {
    for (int i = 0; i < count; ++i) {
      BySide<TeapotShape> shapes;
      shapes.target.*trait = i % 2 == 0 ? 0.9 : -0.9;
      shapes.source.*trait = -(shapes.target.*trait);
      const TeapotView before{{250, 210}, 95, 0, random_colour(random)};
      const TeapotView after{{245, 215},
                             random.uniform(80.0, 105.0),
                             random.uniform(-12.0, 12.0),
                             i % 3 == 2 ? random_colour(random) : before.glaze};
      const cv::Mat3b backdrop = random_backdrop(size, random);
      const auto targets = by_side(
          [&](Side side) { return render_teapot(teapot_mesh(shapes[side]), after, backdrop); });
      const Comparison result = compare(
          engine,
          inputs_of(
              render_teapot(teapot_mesh(shapes.source), before, random_backdrop(size, random)).rgb,
              targets.target.rgb));
      const cv::Mat1b changed(hardened(targets.source.mask) ^ hardened(targets.target.mask));
      const Finding* found = first_shape(result);
      tally.add(name,
                found && cv::countNonZero(changed(found->box)) > 0.25 * cv::countNonZero(changed));
      if (found)
        std::printf("  %s %+.1f: %s\n", qPrintable(name), shapes.target.*trait,
                    qPrintable(found->text));
    }
  }
  tally.print("The first shape finding is on the part");
}

}  // namespace ads::test
