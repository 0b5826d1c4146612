#include "core/analysis/atlas/template_file.h"

#include <QJsonDocument>

#include "core/store/alignment_json.h"

namespace ads {
namespace {

constexpr auto kTemplateFormat = "ads template";
constexpr int kTemplateVersion = 1;

QJsonArray points_json(const Configuration& points) {
  QJsonArray array;
  for (const Point& p : points) array << point_json(p);
  return array;
}

QJsonObject norms_json(const Norms& norms) {
  const auto json = [](const Norm& norm) { return QJsonArray{norm.middle, norm.spread}; };
  return {{"misfit", json(norms.misfit)},
          {"shape", json(norms.shape)},
          {"appearance", json(norms.appearance)},
          {"specimens", norms.specimens}};
}

Norms read_norms(const Field& field) {
  Norms norms;
  if (field.absent()) return norms;
  const auto read = [&](const QString& name, Norm& norm) {
    const std::vector<Field> values = field[name].items(2);
    norm = {norm.noise, values[1].number(1e-3), values[0].number()};
  };
  read("misfit", norms.misfit);
  read("shape", norms.shape);
  read("appearance", norms.appearance);
  norms.specimens = static_cast<int>(field["specimens"].number(0));
  return norms;
}

ShapeModel parse_template(const QJsonObject& json) {
  constexpr size_t kMostPoints = 1000;
  if (json["format"] != kTemplateFormat) throw Error("it is not a template, or it is cut short");
  const Field root(json);
  if (const double version = root["version"].number(1); version > kTemplateVersion)
    throw Error(QString("it has version %1 of the format, and needs a newer ads").arg(version));

  const cv::Mat3b picture = to_image(root["picture"].picture(), {}).rgb;
  const cv::Mat3b mean_picture = to_image(root["mean_picture"].picture(), {}).rgb;
  if (mean_picture.size() != picture.size()) throw root["mean_picture"].invalid();
  const Mask mask = read_saved_mask(root["mask"], picture.size());
  if (mask.empty() || mask.pixels().size() != picture.size()) throw root["mask"].invalid();
  const Configuration lattice = root["lattice"].points();
  if (lattice.size() < 3 || lattice.size() > kMostPoints) throw root["lattice"].invalid();
  std::vector<double> weights;
  for (const Field& weight : root["weights"].items(lattice.size()))
    weights.push_back(weight.number(0, 1));
  const auto shape = [&](const Field& field) {
    field.items(lattice.size());
    return field.points();
  };

  ShapeModel model{.mean_shape = shape(root["mean_shape"]),
                   .mean_picture = mean_picture,
                   .white = {root["white"].number(0, HUGE_VAL), root["white_guessed"].flag()},
                   .of_region = root["of_region"].flag(),
                   .made_by = root["made_by"].text(),
                   .norms = read_norms(root["norms"])};
  try {
    model.atlas = std::make_shared<const Atlas>(picture, mask.pixels(), lattice, weights);
  } catch (const std::invalid_argument&) {
    throw root["lattice"].invalid();
  }
  if (!(model.atlas->procrustes().size(model.mean_shape) >= 1)) throw root["mean_shape"].invalid();
  for (const Field& one : root["components"].items()) {
    model.components.push_back({shape(one["moves"]), one["deviation"].number(1e-12),
                                one["share"].number(0, 2), one["offset"].number()});
  }
  return model;
}

}  // namespace

QByteArray template_file(const ShapeModel& model) {
  const Atlas& atlas = *model.atlas;
  QJsonArray weights;
  for (const double weight : atlas.procrustes().weights()) weights << weight;
  QJsonArray components;
  for (const auto& [moves, deviation, share, offset] : model.components) {
    components << QJsonObject{{"moves", points_json(moves)},
                              {"deviation", deviation},
                              {"share", share},
                              {"offset", offset}};
  }
  return QJsonDocument({{"format", kTemplateFormat},
                        {"version", kTemplateVersion},
                        {"picture", picture_json(to_qimage(atlas.image().rgb))},
                        {"mask", mask_json(atlas.mask())},
                        {"lattice", points_json(atlas.points())},
                        {"weights", weights},
                        {"mean_shape", points_json(model.mean_shape)},
                        {"mean_picture", picture_json(to_qimage(model.mean_picture))},
                        {"components", components},
                        {"white", model.white.value},
                        {"white_guessed", model.white.guessed},
                        {"of_region", model.of_region},
                        {"made_by", model.made_by},
                        {"norms", norms_json(model.norms)}})
      .toJson(QJsonDocument::Compact);
}

ShapeModel read_template(const QString& path) {
  const QByteArray bytes = read_file(path);
  try {
    return parse_template(QJsonDocument::fromJson(bytes).object());
  } catch (const Error& error) {
    throw cannot_read(path, message_of(error));
  }
}

}  // namespace ads
