#pragma once

#include "core/align/engine.h"
#include "core/run/pair_result.h"
#include "core/teapot/render.h"

namespace ads::test {

// A path within the checkout, such as "tests/data/x.csv".
QString project_path(const QString& relative);

// A path within the public data that may lie beside the checkout, or under ADS_DATA.
QString data_path(const QString& relative);
bool has_data();
bool has_model();

// The text of the exception that `work` throws; empty if it throws none.
QString failure_of(const std::function<void()>& work);

// The usual teapot on a random backdrop.
Rendering teapot_picture(const TeapotView& view, cv::Size size = {320, 240}, int backdrop_seed = 1);

// Scattered shapes at every scale, for local features to find.
cv::Mat3b textured_picture(cv::Size size, int seed);

// The first stage alone, for those who call an engine themselves.
inline Inputs read_inputs(const PairSpec& pair) {
  return inputs_of(Pipeline().load(pair));
}
inline Inputs read_inputs(const QString& source, const QString& target,
                          const QString& source_mask = {}) {
  return read_inputs({{{.path = source, .mask = {source_mask}}, {target}}});
}
inline Inputs read_inputs(const PairList& list, size_t row) {
  return read_inputs(pair_of(list, row));
}

inline Comparison compare(Engine& engine, const Inputs& inputs, const Control& control = {}) {
  return explain(inputs, align(engine, inputs, control));
}

// Answers with whatever a test decides, so that what follows an engine can be checked exactly.
class ScriptedEngine : public Engine {
 public:
  using Script = std::function<Estimate(const Image& source, const Image& target, const Guidance&,
                                        const Control&)>;
  explicit ScriptedEngine(Script script, EngineInfo info = {"scripted"})
      : script_(std::move(script)), info_(std::move(info)) {}

  EngineInfo info() const override { return info_; }
  Estimate estimate(const Image& source, const Image& target, const Guidance& guidance,
                    const Control& control) override {
    return script_(source, target, guidance, control);
  }

 private:
  Script script_;
  EngineInfo info_;
};

}  // namespace ads::test
