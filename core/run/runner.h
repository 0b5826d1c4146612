#pragma once

#include "core/base/files.h"
#include "core/base/in_order.h"
#include "core/pipeline/stage_keys.h"
#include "core/run/memory_permit.h"
#include "core/run/pair_result.h"
#include "core/store/packing.h"

namespace ads {

// Does any work on many pairs or images: it shares out the threads, reports the progress, stops,
// and keeps results in the pipeline's store, so that work which is begun again goes on where it
// was. Any thread may call it. Every call may throw Cancelled, or what making the engine throws.
struct Runner {
  // Is given a comparison while its pictures are in memory.
  using Use = std::function<void(const Comparison&)>;

  Pipeline& pipeline;
  EngineSource engines;
  Progress progress = {};
  bool owns_cores = false;  // The process has nothing else to do.
  std::stop_token download_stop = {};

  Control control() const { return {.stop = progress.stop, .download_stop = download_stop}; }
  QString made_by(const Method& method) const { return maker_key(engines(method.engine).info()); }

  // See in_order().
  template <typename Work, typename Take>
  void each(const QString& step, size_t count, const Work& work, const Take& take) const {
    // With enough calls to fill the cores, their own loops only add threads that get in each
    // other's way. OpenCV runs loops serially for as long as another is under way.
    const auto all = [&](int) { in_order(progress, step, count, work, take); };
    owns_cores&& count >= 2 * static_cast<size_t>(cv::getNumThreads()) ? in_parallel(1, all)
                                                                       : all(0);
  }

  // What make() gives, or has given before. `what` is all that decides it but for the program, the
  // method with its models, and the contents of `files`. It is not kept if `lasts` says no.
  template <typename Make, typename Value = std::invoke_result_t<Make>>
  Value kept(const QString& what, const Method& method, const QStringList& files, const Make& make,
             const std::type_identity_t<std::function<bool(const Value&)>>& lasts = {}) const {
    const QString stamps = stamps_of_files(files);
    const QString key = key_of(what, method, files);
    if (const std::optional<QByteArray> bytes = pipeline.store().find(key))
      return Packing::value_of<Value>(*bytes);
    Value value = make();
    // A file that was replaced meanwhile must not leave its result under the other's content.
    if ((!lasts || lasts(value)) && stamps_of_files(files) == stamps)
      pipeline.store().keep(key, Packing::bytes_of(value));
    return value;
  }
  QString key_of(const QString& what, const Method& method, const QStringList& files) const;

  // Gives what use(images) does. A `source` that is at hand is not read again.
  template <typename UseImages>
  auto with_images(const PairSpec& pair, const std::optional<LoadedImage>& source,
                   const UseImages& use) const {
    const MemoryPermit permit({source ? "" : pair.images.source.path, pair.images.target.path});
    return use(pipeline.load(pair, {source.value_or(LoadedImage())}));
  }
  // One image with its mask, to be the source of many pairs.
  LoadedImage load(const ImageSpec& image, const Method& method) const {
    return pipeline.load({.images = {image}, .method = method}).source;
  }
  Alignment align(const PairSpec& pair, const LoadedPair& images) const {
    return pipeline.align(pair, images, engines, control())->found;
  }
  std::shared_ptr<const Comparison> compare(const PairSpec& pair, const LoadedPair& images) const {
    return pipeline.run(pair, images, engines, control());
  }

  // The numbers of a row that `pair` stands for. It is a failed result if that cannot be read or
  // compared; what `use` throws reaches the caller.
  PairResult result(const PairList& list, size_t row, const PairSpec& pair,
                    const Use& use = {}) const;

  // The white for files that are all held against each other: `given` if there is one, else a
  // guess from them all. Those that cannot be read have no say.
  White white_of(const QStringList& paths, const White& given) const;
};

// One source against each of `targets`, which are paths from the folder `root`. `name` is the
// source as rows call it, and a target's subfolder is its class.
PairList one_against_many(PairList::Kind kind, const QString& name, const QString& root,
                          const QStringList& targets);

}  // namespace ads
