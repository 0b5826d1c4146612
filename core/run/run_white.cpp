#include "core/run/run_white.h"

#include "core/base/error.h"
#include "core/base/in_order.h"
#include "core/image/image_file.h"
#include "core/run/memory_permit.h"

namespace ads {

White run_white(const QStringList& paths, const White& given, const Progress& progress) {
  if (given.value > 0) return given;
  double highest = 0;
  in_order(
      paths.size(),
      [&](size_t i) {
        try {
          const MemoryPermit permit({paths.at(i)});
          return least_white_of(paths.at(i));
        } catch (const Error&) {
          return 0.0;  // Its own row will say why.
        }
      },
      [&](size_t i, double least) {
        throw_if_stopped(progress.stop);
        highest = std::max(highest, least);
        if (highest > 0) progress.at("Finding the white", i + 1, paths.size());
      });
  return guessed_white(highest);
}

}  // namespace ads
