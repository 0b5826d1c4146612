#include <QCoreApplication>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

#include <ads/ads.h>

#include "core/api/pixels.h"
#include "core/measure/flow_file.h"
#include "core/measure/result_json.h"
#include "core/measure/summary.h"
#include "core/measure/target_object.h"
#include "core/pipeline/make_engine.h"
#include "core/pipeline/pipeline.h"

namespace ads {
namespace {

QString path_text(const std::filesystem::path& path) {
  return QFile::decodeName(path.c_str());
}

Comparer::Result public_result(const Comparison& comparison, Convention convention) {
  const Measures& measures = comparison.measures[convention];
  const Pose& pose = measures.pose;
  std::vector<std::string> warnings;
  for (const QString& text : comparison.warnings()) warnings.push_back(text.toStdString());
  return {.s = pose.s,
          .sx = pose.sx,
          .sy = pose.sy,
          .shear = pose.shear,
          .theta = pose.theta,
          .t = pose.t,
          .tx = pose.tx,
          .ty = pose.ty,
          .d = measures.d,
          .a = measures.a,
          .mse = measures.mse,
          .mirrored = pose.mirrored,
          .coverage = comparison.coverage,
          .confidence = comparison.confidence,
          .reliable = comparison.reliable(),
          .summary = summary(comparison).toStdString(),
          .warnings = warnings,
          .json = QJsonDocument(to_json(comparison, convention)).toJson().toStdString()};
}

MaskSpec mask_of(const Comparer::Choice& choice, Side side) {
  if (!choice.mask_pixels) return {path_text(choice.mask)};
  const ImageSpec mask = image_of(*choice.mask_pixels, side_name(side) + " mask");
  return {mask.path, mask.picture};
}

Prompt prompt_of(const Comparer::Choice& choice, Side side) {
  Prompt prompt;
  if (const auto& box = choice.box)
    prompt.box = box_of_pixels({box->x, box->y, box->width, box->height}, side);
  for (const auto& [x, y, on_object] : choice.points) prompt.clicks.push_back({{x, y}, on_object});
  return prompt;
}

QJsonDocument parsed(const std::string& json) {
  return QJsonDocument::fromJson(QByteArray::fromStdString(json));
}

std::optional<double> measure_in(const std::string& json, Measure measure) {
  const QJsonValue value = parsed(json)["measures"][measure_name(measure)];
  return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
}

template <typename Value>
Comparer::Map<Value> map_of(const cv::Mat& pixels) {
  const cv::Mat_<Value> values = pixels.reshape(1);
  return {pixels.cols, pixels.rows, {values.begin(), values.end()}};
}

// Callers then need not know the exceptions of the libraries beneath.
template <typename Work>
auto with_plain_errors(const Work& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    throw std::runtime_error(message_of(error).toStdString());
  }
}

}  // namespace

double Comparer::Result::turn() const {
  return measure_in(json, Measure::turn).value_or(0);
}

std::optional<double> Comparer::Result::d_full() const {
  return measure_in(json, Measure::d_full);
}

std::optional<double> Comparer::Result::a_light() const {
  return measure_in(json, Measure::a_light);
}

std::optional<double> Comparer::Result::a_surface() const {
  return measure_in(json, Measure::a_surface);
}

std::optional<double> Comparer::Result::worst() const {
  return measure_in(json, Measure::worst);
}

std::vector<Comparer::Finding> Comparer::Result::findings() const {
  const QJsonArray listed = parsed(json)["findings"].toArray();
  std::vector<Finding> all;
  all.reserve(listed.size());
  for (const auto& item : listed) {
    const QJsonObject finding = item.toObject();
    const QJsonArray box = finding["box"].toArray();
    all.push_back({finding["kind"].toString().toStdString(), box[0].toInt(), box[1].toInt(),
                   box[2].toInt(), box[3].toInt(), finding["area"].toDouble(),
                   finding["strength"].toDouble(), finding["text"].toString().toStdString()});
  }
  return all;
}

struct Comparer::State {
  Convention convention;
  Method method;
  std::unique_ptr<Engine> engine;
  std::shared_ptr<const Comparison> last = {};

  Result compare(const BySide<ImageSpec>& images, const BySide<Choice>& choices) {
    PairSpec pair{.images = images, .method = method};
    for (const Side side : kSides) {
      pair.images[side].mask = mask_of(choices[side], side);
      pair.corrections.prompts[side] = prompt_of(choices[side], side);
    }
    last = Pipeline().run(pair, only(*engine));
    return public_result(*last, convention);
  }
};

Comparer::Comparer(const Options& options)
    : state_(with_plain_errors([&] {
        const QString name = QString::fromStdString(options.convention);
        const std::optional<Convention> convention = convention_named(name);
        if (!convention) throw Error(QString("There is no convention “%1”.").arg(name));

        // Qt's search for the desktop's proxy needs an application, which the caller may not have.
        int argc = 0;
        std::optional<QCoreApplication> application;
        if (QCoreApplication::instance() == nullptr) application.emplace(argc, nullptr);
        const Method method{QString::fromStdString(options.engine)};
        return std::make_unique<State>(
            *convention, method,
            make_engine(method.engine, ModelStore(path_text(options.models)),
                        {.threads = options.threads}));
      })) {}

Comparer::Comparer(Comparer&&) noexcept = default;
Comparer& Comparer::operator=(Comparer&&) noexcept = default;
Comparer::~Comparer() = default;

void Comparer::set_quality(const std::string& quality) {
  const std::optional<Quality> known = quality_named(QString::fromStdString(quality));
  if (!known) throw std::runtime_error("There is no quality “" + quality + "”.");
  state_->method.quality = *known;
}

void Comparer::set_pose(const std::string& pose) {
  const std::optional<PoseModel> known = pose_named(QString::fromStdString(pose));
  if (!known) throw std::runtime_error("There is no pose “" + pose + "”.");
  state_->method.pose = *known;
}

Comparer::Maps Comparer::maps() const {
  return with_plain_errors([&] {
    if (!state_->last) throw Error("There are no maps until a comparison has succeeded.");
    const Comparison& last = *state_->last;
    return Maps{map_of<uchar>(last.alignment.source_mask.at_image_size()),
                map_of<uchar>(target_object(last).at_image_size()),
                map_of<float>(flow_of(last.source_from_target, last.inputs.target.image.size())),
                map_of<float>(last.pictures.error), map_of<uchar>(last.pictures.warped_mask)};
  });
}

Comparer::Result Comparer::compare(const std::filesystem::path& source,
                                   const std::filesystem::path& target,
                                   const std::filesystem::path& source_mask) {
  Choice masked;
  masked.mask = source_mask;
  return compare(source, target, masked, {});
}

Comparer::Result Comparer::compare(const std::filesystem::path& source,
                                   const std::filesystem::path& target, const Choice& in_source,
                                   const Choice& in_target) {
  state_->last.reset();
  return with_plain_errors([&] {
    return state_->compare({{path_text(source)}, {path_text(target)}}, {in_source, in_target});
  });
}

Comparer::Result Comparer::compare_pixels(const Pixels& source, const Pixels& target) {
  return compare_pixels(source, target, {}, {});
}

Comparer::Result Comparer::compare_pixels(const Pixels& source, const Pixels& target,
                                          const Pixels& source_mask) {
  Choice masked;
  masked.mask_pixels = source_mask;
  return compare_pixels(source, target, masked, {});
}

Comparer::Result Comparer::compare_pixels(const Pixels& source, const Pixels& target,
                                          const Choice& in_source, const Choice& in_target) {
  state_->last.reset();
  return with_plain_errors([&] {
    return state_->compare({image_of(source, "source"), image_of(target, "target")},
                           {in_source, in_target});
  });
}

}  // namespace ads
