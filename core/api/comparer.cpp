#include <QCoreApplication>
#include <QJsonDocument>

#include <ads/ads.h>

#include "core/api/conversions.h"
#include "core/api/inspector_state.h"
#include "core/api/pixels.h"
#include "core/measure/flow_file.h"
#include "core/measure/result_json.h"
#include "core/measure/summary.h"
#include "core/measure/target_object.h"
#include "core/pipeline/arrays.h"
#include "core/pipeline/make_engine.h"
#include "core/pipeline/pipeline.h"

namespace ads {
namespace {

MaskSpec mask_of(const Comparer::Choice& choice, Side side) {
  if (!choice.mask_pixels) return {path_text(choice.mask)};
  const QString name = side_name(side) + " mask";
  return mask_of_array(array_of(*choice.mask_pixels, name), name);
}

Prompt prompt_of(const Comparer::Choice& choice, Side side) {
  Prompt prompt;
  if (const auto& box = choice.box)
    prompt.box = box_of_pixels({box->x, box->y, box->width, box->height}, side);
  for (const auto& [x, y, on_object] : choice.points) prompt.clicks.push_back({{x, y}, on_object});
  return prompt;
}

}  // namespace

struct Comparer::State {
  Convention convention;
  Method method;
  std::shared_ptr<Engine> engine = {};
  std::shared_ptr<const Comparison> last = {};
  QStringList notices = {};  // On the device. Every result has them among its warnings.

  // Each side has a path or an array.
  Result compare(const BySide<QString>& paths, const BySide<cv::Mat>& arrays,
                 const BySide<Choice>& choices) {
    PairSpec pair{.method = method};
    for (const Side side : kSides) {
      pair.images[side] = {.path = paths[side], .mask = mask_of(choices[side], side)};
      pair.corrections.prompts[side] = prompt_of(choices[side], side);
    }
    use_arrays(pair, arrays);
    last = Pipeline().run(pair, only(*engine));
    return result_of(*last);
  }

  Result result_of(const Comparison& comparison) const {
    const Measures& measures = comparison.measures[convention];
    const Pose& pose = measures.pose;
    Result result;
    result.s = pose.s;
    result.sx = pose.sx;
    result.sy = pose.sy;
    result.shear = pose.shear;
    result.theta = pose.theta;
    result.t = pose.t;
    result.tx = pose.tx;
    result.ty = pose.ty;
    result.mirrored = pose.mirrored;
    result.d = measures.d;
    result.a = measures.a;
    result.mse = measures.mse;
    result.turn_ = value_of(measures, Measure::turn).value_or(0);
    result.d_full_ = value_of(measures, Measure::d_full);
    result.a_light_ = value_of(measures, Measure::a_light);
    result.a_surface_ = value_of(measures, Measure::a_surface);
    result.worst_ = value_of(measures, Measure::worst);
    result.d_view_ = measures.d_view;
    result.d_shape_ = measures.d_shape;
    const auto& [turn, s, d, a] = measures.uncertainty.widths;
    result.uncertainty_ = {turn, s, d, a};
    result.same_object_ = comparison.same_object;
    if (comparison.seen_from)
      result.seen_from_ = seen_from_name(*comparison.seen_from).toStdString();
    for (const ads::Finding& found : comparison.findings) {
      result.findings_.push_back(public_finding(found));
    }
    result.coverage = comparison.coverage;
    result.confidence = comparison.confidence;
    result.reliable = comparison.reliable();
    result.summary = summary(comparison).toStdString();
    for (const QString& text : comparison.warnings() + notices) {
      result.warnings.push_back(text.toStdString());
    }
    result.json = QJsonDocument(to_json(comparison, convention)).toJson().toStdString();
    return result;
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
        const Method method{.engine = QString::fromStdString(options.engine),
                            .white = options.white == 0 ? White() : given_white(options.white)};
        auto state = std::make_unique<State>(*convention, method);
        const auto tell = [&](const std::string& text) {
          state->notices << QString::fromStdString(text);
        };
        state->engine = make_engine(method.engine, ModelStore(path_text(options.models)),
                                    {.threads = options.threads, .tell = tell});
        return state;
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

void Comparer::set_object(const std::string& object) {
  if (object != "auto" && object != "whole")
    throw std::runtime_error("The object is “auto” or “whole”, not “" + object + "”.");
  state_->method.assumptions.whole_picture = object == "whole";
}

void Comparer::set_no_mirror(bool no_mirror) {
  state_->method.assumptions.no_mirror = no_mirror;
}

void Comparer::set_findings(int most) {
  if (most < 1 || most > kMostFindings)
    throw std::runtime_error("From 1 to " + std::to_string(kMostFindings) +
                             " findings can be listed.");
  state_->method.findings = most;
}

Comparer::Inspector Comparer::inspector(const Setup& setup) {
  return Inspector(with_plain_errors([&] {
    return std::make_unique<Inspector::State>(state_->engine, setup, state_->method,
                                              state_->convention);
  }));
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
    return state_->compare({path_text(source), path_text(target)}, {}, {in_source, in_target});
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
    return state_->compare({}, {array_of(source, "source"), array_of(target, "target")},
                           {in_source, in_target});
  });
}

}  // namespace ads
