#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>

#include <ads/ads.h>

#include "core/api/pixels.h"
#include "core/measure/result_json.h"
#include "core/measure/summary.h"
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

QJsonValue measure_in(const std::string& json, Measure measure) {
  const QJsonDocument result = QJsonDocument::fromJson(QByteArray::fromStdString(json));
  return result["measures"][measure_name(measure)];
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
  return measure_in(json, Measure::turn).toDouble();
}

std::optional<double> Comparer::Result::d_full() const {
  const QJsonValue value = measure_in(json, Measure::d_full);
  return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
}

struct Comparer::State {
  Convention convention;
  Method method;
  std::unique_ptr<Engine> engine;

  Result compare(const BySide<ImageSpec>& images, const BySide<Choice>& choices) const {
    PairSpec pair{.images = images, .method = method};
    for (const Side side : kSides) {
      pair.images[side].mask = mask_of(choices[side], side);
      pair.corrections.prompts[side] = prompt_of(choices[side], side);
    }
    return public_result(*Pipeline().run(pair, only(*engine)), convention);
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
  return with_plain_errors([&] {
    return state_->compare({image_of(source, "source"), image_of(target, "target")},
                           {in_source, in_target});
  });
}

}  // namespace ads
