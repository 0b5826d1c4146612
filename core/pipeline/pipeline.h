#pragma once

#include "core/measure/comparison.h"
#include "core/pipeline/loading.h"
#include "core/pipeline/stage_cache.h"
#include "core/store/result_store.h"

namespace ads {

// Gives the engine of that name. It is called only when one has to run, on the caller's thread.
using EngineSource = std::function<Engine&(const QString& name)>;

// An engine's answer.
struct Aligned {
  QString key;
  Alignment found;
  bool has_strokes = false;  // Whether it was given the masks as the user has painted them.
};

// Takes a pair through its stages:
//
//     PairSpec ─ load ─▶ LoadedPair ─ align, realign ─▶ Aligned ─ correct, measure ─▶ Comparison
//
// Each stage's result is kept under the content that it was made from, so a change redoes only what
// depends on it. Any thread may call it. Failures are an Error that names the thing and the cause.
class Pipeline {
 public:
  // Alignments also go to the store. With nowhere to keep results, it hashes nothing either.
  explicit Pipeline(int megabytes = 0, ResultStore store = {});

  const ResultStore& store() const { return store_; }

  // All the stages. Throws Cancelled.
  std::shared_ptr<const Comparison> run(const PairSpec& pair, const EngineSource& engines,
                                        const Control& control = {});
  // Those after loading.
  std::shared_ptr<const Comparison> run(const PairSpec& pair, const LoadedPair& images,
                                        const EngineSource& engines, const Control& control = {});

  // Either image may be empty. What is `at_hand` serves again, even if its file has gone. Only a
  // pipeline that keeps results checks whether that file has changed.
  LoadedPair load(const PairSpec& pair, const LoadedPair& at_hand = {});
  std::shared_ptr<const Aligned> align(const PairSpec& pair, const LoadedPair& images,
                                       const EngineSource& engines, const Control& control = {});
  // Fits the warp again to masks that have been painted on, and else gives `aligned` itself.
  // Measuring without this stage shows the strokes at once, under the warp from before them.
  std::shared_ptr<const Aligned> realign(const PairSpec& pair, const LoadedPair& images,
                                         const std::shared_ptr<const Aligned>& aligned,
                                         const EngineSource& engines, const Control& control = {});
  std::shared_ptr<const Comparison> measure(const PairSpec& pair, const LoadedPair& images,
                                            const Aligned& aligned);

  // These take no time, and give null where the stage would have to run.
  std::shared_ptr<const Aligned> known_alignment(const PairSpec& pair, const LoadedPair& images);
  std::shared_ptr<const Aligned> known_realignment(const PairSpec& pair, const LoadedPair& images,
                                                   const std::shared_ptr<const Aligned>& aligned);
  std::shared_ptr<const Comparison> known_comparison(const PairSpec& pair, const LoadedPair& images,
                                                     const Aligned& aligned);

 private:
  LoadedImage load_side(const ImageSpec& spec, const White& white, const LoadedPair& at_hand,
                        bool hashed);
  LoadedImage load_hashed(const ImageSpec& spec, const White& white, const LoadedImage* held);
  Alignment correct(const Aligned& aligned, const Corrections& corrections);
  Alignment stored(const Engine& engine, const QString& key, const LoadedPair& images,
                   const std::function<Alignment()>& make) const;

  ResultStore store_;
  bool keeps_;
  StageCache<ImageFile> images_;
  StageCache<Aligned> alignments_;
  StageCache<Alignment> corrected_;  // Apart, so that a drag does not push out the engine's work.
  StageCache<Comparison> comparisons_;
};

// For a caller that has made its engine.
inline EngineSource only(Engine& engine) {
  return [&engine](const QString&) -> Engine& { return engine; };
}

}  // namespace ads
