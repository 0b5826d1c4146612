#include "core/align/inputs.h"

#include <future>

#include "core/image/image_file.h"
#include "core/image/mask_file.h"

namespace ads {

Inputs read_inputs(const QString& source, const QString& target, const QString& source_mask) {
  std::future<Image> target_image = std::async(std::launch::async, read_image, target);
  Inputs inputs{{source, read_image(source)}, {target, target_image.get()}, source_mask};
  if (!source_mask.isEmpty()) {
    inputs.source_mask = read_mask(source_mask, inputs.source.image.size());
  }
  return inputs;
}

}  // namespace ads
