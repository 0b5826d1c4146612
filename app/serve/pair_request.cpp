#include "app/serve/pair_request.h"

#include "core/formats/number_reader.h"
#include "core/formats/pair_columns.h"
#include "core/image/image_file.h"
#include "core/image/mask_file.h"
#include "core/pipeline/arrays.h"
#include "core/store/json_fields.h"

namespace ads {
namespace {

MaskSpec requested_mask(const Message& request, Side side) {
  const QString name = side_name(side);
  const Field field = Field(request.fields)[name];
  const auto& arrays = request.arrays;
  const auto array = arrays.find(name + "_mask");
  if (array == arrays.end()) return {field["mask"].absent() ? QString() : field["mask"].text()};
  const auto& [mask_name, pixels] = *array;
  if (field["binary_mask"].absent() || pixels.type() != CV_8U)
    return mask_of_array(pixels, mask_name);
  const cv::Size size =
      arrays.contains(name) ? arrays.at(name).size() : check_image(field["path"].text());
  return {.saved = binary_mask(pixels, mask_name, size)};
}

// Each part is numbers, or the text of a list's cell.
Prompt requested_prompt(const QJsonValue& value, Side side) {
  const Field field(value, side_name(side));
  Prompt prompt = parse_prompt(side, value["box"].toString(), {});
  if (!prompt.box && !field["box"].absent()) {
    const std::vector<Field> box = field["box"].items(4);
    prompt.box =
        box_of_pixels({box[0].number(), box[1].number(), box[2].number(), box[3].number()}, side);
  }
  for (const bool adds : {true, false}) {
    const QString key = adds ? "points" : "excluded";
    if (value[key].isString()) {
      for (const Click& click : parse_prompt(side, {}, value[key].toString()).clicks) {
        prompt.clicks.push_back({click.at, adds});
      }
    } else if (!field[key].absent()) {
      for (const Point& at : field[key].points()) prompt.clicks.push_back({at, adds});
    }
  }
  return prompt;
}

void flip_as_requested(PairSpec& pair, const QString& cell) {
  const std::optional<bool> flip = flag_in(cell);
  if (!flip) throw Error("The pair's flip is “" + cell + "”, not 0 or 1.");
  if (!*flip) return;
  if (pair.corrections.prompts != Prompts()) {
    throw Error("The pair has both a flip and a box or point, which may or may not be flipped.");
  }
  for (const Side side : kSides) {
    ImageSpec& image = pair.images[side];
    image.mirrored = true;
    if (!image.mask.saved.empty()) image.mask.saved = mirrored(image.mask.saved);
  }
}

}  // namespace

PairSpec requested_pair(const Message& request, const Method& method) {
  PairSpec pair{.method = method};
  BySide<cv::Mat> arrays;
  for (const Side side : kSides) {
    const QString name = side_name(side);
    if (request.arrays.contains(name)) {
      arrays[side] = request.arrays.at(name);
    } else {
      pair.images[side].path = Field(request.fields)[name]["path"].text();
    }
    pair.images[side].mask = requested_mask(request, side);
    pair.corrections.prompts[side] = requested_prompt(request.fields[name], side);
  }
  flip_as_requested(pair, request.fields["flip"].toString());
  use_arrays(pair, arrays);
  return pair;
}

Message columns_reply(const Message& request) {
  CsvRecord header;
  for (const Field& heading : Field(request.fields)["headings"].items()) {
    header.cells.push_back(heading.text().toStdString());
  }
  const std::optional<PairColumns> columns = columns_from_header(header);
  if (!columns) throw Error("It names no source, or no target.");
  if (!columns->fault.isEmpty()) throw Error("Its " + columns->fault + '.');
  QJsonObject found{{"source", columns->source},
                    {"target", columns->target},
                    {"source_mask", columns->source_mask},
                    {"target_mask", columns->target_mask},
                    {"flip", columns->flip}};
  for (const Side side : kSides) {
    found[side_name(side) + "_box"] = columns->boxes[side];
    found[side_name(side) + "_point"] = columns->points[side];
  }
  return {{{"columns", found}}};
}

}  // namespace ads
