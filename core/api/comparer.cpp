#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>

#include <ads/ads.h>

#include "core/measure/result_json.h"
#include "core/measure/summary.h"
#include "core/pipeline/make_engine.h"

namespace ads {
namespace {

QString path_text(const std::filesystem::path& path) {
  return QFile::decodeName(path.c_str());
}

Comparer::Result public_result(const Comparison& comparison, Convention convention) {
  const Measures& measures = comparison.measures[convention];
  const Pose& pose = measures.pose;
  std::vector<std::string> warnings;
  warnings.reserve(comparison.doubts.size());
  for (const Doubt doubt : comparison.doubts) warnings.push_back(doubt_text(doubt).toStdString());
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

struct Comparer::State {
  Convention convention;
  std::unique_ptr<Engine> engine;
};

Comparer::Comparer(const Options& options)
    : state_(with_plain_errors([&] {
        const QString name = QString::fromStdString(options.convention);
        const std::optional<Convention> convention = convention_named(name);
        if (!convention) throw Error(QString("There is no convention “%1”.").arg(name));

        // A download needs Qt's event loop, which the caller may not have.
        int argc = 0;
        std::optional<QCoreApplication> application;
        if (QCoreApplication::instance() == nullptr) application.emplace(argc, nullptr);
        return std::make_unique<State>(
            *convention,
            make_engine(QString::fromStdString(options.engine),
                        ModelStore(path_text(options.models)), {.threads = options.threads}));
      })) {}

Comparer::Comparer(Comparer&&) noexcept = default;
Comparer& Comparer::operator=(Comparer&&) noexcept = default;
Comparer::~Comparer() = default;

Comparer::Result Comparer::compare(const std::filesystem::path& source,
                                   const std::filesystem::path& target,
                                   const std::filesystem::path& source_mask) {
  return with_plain_errors([&] {
    const Inputs inputs = read_inputs(path_text(source), path_text(target), path_text(source_mask));
    return public_result(ads::compare(*state_->engine, inputs), state_->convention);
  });
}

}  // namespace ads
