#include "app/serve/pair_request.h"

#include "core/document/json_fields.h"
#include "core/image/image_file.h"
#include "core/image/mask_file.h"

namespace ads {
namespace {

QImage picture_of_array(const cv::Mat& array) {
  if (array.channels() != 4) return to_qimage(array);
  return QImage(array.data, array.cols, array.rows, QImage::Format_RGBA8888).copy();
}

ImageSpec requested_image(const Message& request, Side side) {
  const QString name = side_name(side);
  const Field field = Field(request.fields)[name];
  const auto& arrays = request.arrays;
  ImageSpec image = arrays.contains(name) ? ImageSpec{name, picture_of_array(arrays.at(name))}
                                          : ImageSpec{field["path"].text()};
  const QString mask = name + "_mask";
  if (!arrays.contains(mask)) {
    if (!field["mask"].absent()) image.mask.path = field["mask"].text();
  } else if (!field["binary_mask"].absent() && arrays.at(mask).channels() == 1) {
    const cv::Size size = image.on_disk() ? check_image(image.path) : arrays.at(name).size();
    image.mask.saved = binary_mask(arrays.at(mask), mask, size);
  } else {
    image.mask = {mask, picture_of_array(arrays.at(mask))};
  }
  return image;
}

Prompt requested_prompt(const Field& field, Side side) {
  Prompt prompt;
  if (!field["box"].absent()) {
    const std::vector<Field> box = field["box"].items(4);
    prompt.box =
        box_of_pixels({box[0].number(), box[1].number(), box[2].number(), box[3].number()}, side);
  }
  for (const bool adds : {true, false}) {
    const Field points = field[adds ? "points" : "excluded"];
    if (points.absent()) continue;
    for (const Point& at : points.points()) prompt.clicks.push_back({at, adds});
  }
  return prompt;
}

}  // namespace

PairSpec requested_pair(const Message& request, const Method& method) {
  PairSpec pair{.method = method};
  for (const Side side : kSides) {
    pair.images[side] = requested_image(request, side);
    pair.corrections.prompts[side] = requested_prompt(Field(request.fields)[side_name(side)], side);
  }
  return pair;
}

}  // namespace ads
