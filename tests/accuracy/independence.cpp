#include <cmath>
#include <cstdio>

#include "core/run/scores.h"
#include "tests/accuracy/experiments.h"
#include "tests/support/teapot_changes.h"

namespace ads::test {
namespace {

void run_change(Engine& engine, const ShapeSpace& shapes, int count, const QString& title,
                Change change, int component) {
  cv::RNG random(7);
  cv::Vec<double, 5> mean;
  std::vector<double> true_shape;
  std::vector<double> measured_shape;
  for (int i = 0; i < count; ++i) {
    const TeapotTraits source = random_traits(random);
    const TeapotTraits target = with_change(source, change, random_traits(random));
    const Measures m = compare_teapots(engine, shapes, component, source, target).measures.object;
    mean += cv::Vec<double, 5>(100 * std::abs(std::log(m.pose.s)), std::abs(m.pose.theta), m.pose.t,
                               m.d.value_or(1), m.a.value_or(1)) /
            count;
    true_shape.push_back(std::abs(target.shape - source.shape));
    measured_shape.push_back(m.d.value_or(1));
  }
  std::printf("%-20s %6.2f%% %6.2f° %7.4f %7.4f %7.4f", qPrintable(title), mean[0], mean[1],
              mean[2], mean[3], mean[4]);
  if (const auto r = correlation(true_shape, measured_shape)) std::printf("   r for d %.2f", *r);
  std::printf("\n");
}

}  // namespace

void independence(Engine& engine, int count) {
  const ShapeSpace shapes;
  std::printf("Mean size of        ln s       θ       t       d       a\n");
  run_change(engine, shapes, count, "Only pose", Change::pose, 1);
  run_change(engine, shapes, count, "Only colour", Change::colour, 1);
  run_change(engine, shapes, count, "Only background", Change::background, 1);
  for (const int component : {1, 2, 3, 5, 8}) {
    run_change(engine, shapes, count, QString("Only shape %1").arg(component), Change::shape,
               component);
  }
}

}  // namespace ads::test
