#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "core/evaluate/teapot_set.h"
#include "core/formats/pair_list.h"
#include "core/teapot/shape_space.h"

namespace ads {

int teapots_command(const QStringList& arguments) {
  CommandLine line("teapots DIR",
                   "Renders pairs of teapots with known differences, for `ads evaluate`.");
  line.add("pairs", "N", "Render this many (default: 1000)");
  line.add("seed", "N", "Draw them from this seed (default: 1)");
  line.add("component", "N", "Vary the shape along this principal component (default: 1)");
  const QString folder = line.parse(arguments, 1, 1)[0];
  TeapotSet set;
  set.pairs = line.integer("pairs", set.pairs, 1, kMaxListRows);
  set.seed = line.integer("seed", set.seed, 0, INT_MAX);
  set.component = line.integer("component", set.component, 1, ShapeSpace::kComponents);

  const QString list = [&] {
    ProgressBar bar("Rendering", set.pairs);
    return write_teapot_set(folder, set, [&](int done) { bar.show(done); });
  }();
  print(list + '\n');
  return kDone;
}

}  // namespace ads
