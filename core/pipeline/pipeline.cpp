#include "core/pipeline/pipeline.h"

#include <future>

#include <QFileInfo>
#include <QJsonDocument>

#include "core/base/cancel.h"
#include "core/base/files.h"
#include "core/pipeline/stage_keys.h"
#include "core/store/alignment_json.h"

namespace ads {
namespace {

qsizetype share_of(int megabytes, int percent) {
  return (qsizetype{megabytes} << 20) * percent / 100;
}

size_t memory_of(const Image& image) {
  return 3 * image.rgb.total() + image.alpha.total();
}

size_t memory_of(const Alignment& alignment) {
  constexpr size_t kBytesPerKnot = 4 * sizeof(Point);
  return alignment.source_mask.pixels().total() + alignment.target_mask.pixels().total() +
         kBytesPerKnot * alignment.source_from_target.spline.knots().size();
}

size_t memory_of(const Comparison& comparison) {
  constexpr size_t kBytesPerPixelOfGrid = 27;
  return memory_of(comparison.inputs.source.image) + memory_of(comparison.inputs.target.image) +
         memory_of(comparison.alignment) +
         kBytesPerPixelOfGrid * comparison.pictures.target.total();
}

LoadedImage without_mask(const ImageSpec& spec, const ImageFile& file, const QString& sha256) {
  return {spec, file.image,       {},        sha256, {}, file.orientation, file.warnings,
          {},   file.least_white, file.white};
}

ImageFile file_of(const LoadedImage& loaded) {
  return {loaded.image, loaded.orientation, loaded.warnings, loaded.least_white, loaded.white};
}

void require_both(const LoadedPair& images) {
  for (const Side side : kSides) {
    if (images[side].image.empty()) throw Error("The pair names no " + side_name(side) + " image.");
  }
}

Corrections fitted_corrections(const PairSpec& pair, const LoadedPair& images) {
  return pair.corrections.fitted_to(sizes_of(images));
}

bool made_with_mask(const Alignment& found, Side side, const std::optional<Mask>& mask) {
  if (found.origin(side) != MaskOrigin::file || !mask)
    return found.origin(side) != MaskOrigin::file && !mask;
  const cv::Mat1b& then = found.mask(side).pixels();
  const cv::Mat1b& now = mask->pixels();
  return then.size() == now.size() &&
         (then.data == now.data || cv::norm(then, now, cv::NORM_INF) == 0);
}

bool saved_alignment_holds(const PairSpec& pair, const LoadedPair& images) {
  const SavedResult* saved = pair.saved.get();
  return saved && saved->sha256 == BySide<QString>{images.source.sha256, images.target.sha256} &&
         saved->corrections.sizes == sizes_of(images) && saved->method.aligns_as(pair.method) &&
         saved->corrections.prompts == fitted_corrections(pair, images).prompts &&
         made_with_mask(saved->found, Side::source, images.source.mask) &&
         made_with_mask(saved->found, Side::target, images.target.mask);
}

// A saved result is shown as it was, whatever this release would make of the same corrections.
bool stands_as_saved(const PairSpec& pair, const LoadedPair& images) {
  return saved_alignment_holds(pair, images) &&
         fitted_corrections(pair, images) == pair.saved->corrections;
}

}  // namespace

Pipeline::Pipeline(int megabytes, ResultStore store)
    : store_(std::move(store)),
      keeps_(megabytes > 0 || store_.keeps()),
      images_(share_of(megabytes, 25)),
      alignments_(share_of(megabytes, 35)),
      corrected_(share_of(megabytes, 5)),
      comparisons_(share_of(megabytes, 35)) {}

std::shared_ptr<const Comparison> Pipeline::run(const PairSpec& pair, const EngineSource& engines,
                                                const Control& control) {
  return run(pair, load(pair), engines, control);
}

std::shared_ptr<const Comparison> Pipeline::run(const PairSpec& pair, const LoadedPair& images,
                                                const EngineSource& engines,
                                                const Control& control) {
  const std::shared_ptr<const Aligned> aligned =
      realign(pair, images, align(pair, images, engines, control), engines, control);
  throw_if_stopped(control.stop);
  return measure(pair, images, *aligned);
}

LoadedPair Pipeline::load(const PairSpec& pair, const LoadedPair& at_hand) {
  const bool hashed = keeps_ || pair.saved;
  const auto first = [&](const ImageSpec& spec) {
    return load_side(spec, pair.method.white, at_hand, hashed);
  };
  // The source may be at hand, and then a second thread would gain nothing.
  const bool alone = at_hand.source.spec == pair.images.source;
  std::future<LoadedImage> target =
      std::async(alone ? std::launch::deferred : std::launch::async, first, pair.images.target);
  LoadedPair images{first(pair.images.source), target.get()};

  // Only now is it known which white they share. Mostly each has been read with it already.
  const White white =
      pair.method.white.value > 0
          ? pair.method.white
          : guessed_white(std::max(images.source.least_white, images.target.least_white));
  for (const Side side : kSides) {
    if (images[side].white != white_in_use(images[side].least_white, white)) {
      images[side] = load_side(pair.images[side], white, {}, hashed);
    }
  }
  return images;
}

LoadedImage Pipeline::load_side(const ImageSpec& spec, const White& white,
                                const LoadedPair& at_hand, bool hashed) {
  if (spec.empty()) return {};
  const LoadedImage* held = nullptr;
  for (const Side side : {Side::target, Side::source}) {
    if (at_hand[side].spec.same_image(spec)) held = &at_hand[side];
  }
  const auto needs_check = [hashed](const QString& path, bool is_file) {
    return hashed && is_file && QFileInfo::exists(path);
  };

  LoadedImage loaded;
  if (held && !needs_check(spec.path, spec.on_disk())) {
    loaded = without_mask(spec, file_of(*held), held->sha256);
  } else {
    loaded =
        hashed ? load_hashed(spec, white, held) : without_mask(spec, load_image(spec, white), {});
  }
  const bool mask_held = held && held->spec == spec && held->image.size() == loaded.image.size() &&
                         !needs_check(spec.mask.path, spec.mask.names_file());
  if (mask_held) {
    loaded.mask = held->mask;
    loaded.mask_warnings = held->mask_warnings;
  } else if (const auto file = load_mask(spec, loaded.image.size(), loaded.orientation)) {
    loaded.mask = file->mask;
    loaded.mask_warnings = file->warnings;
  }
  if (hashed && loaded.mask) loaded.mask_sha256 = sha256_of(*loaded.mask);
  return loaded;
}

// Pixels under another content's hash would stay wrong for as long as they are kept. So they count
// only if the file was the same before and after it was decoded.
LoadedImage Pipeline::load_hashed(const ImageSpec& spec, const White& white,
                                  const LoadedImage* held) {
  constexpr int kAttempts = 4;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const QString stamp = stamps_of_files({spec.path});
    const QString sha256 = sha256_of(spec);
    if (held && held->sha256 == sha256) return without_mask(spec, file_of(*held), sha256);
    const QString key = keeps_ ? image_key(spec, sha256, white) : QString();
    if (const auto known = images_.find(key)) return without_mask(spec, *known, sha256);

    const ImageFile file = load_image(spec, white);
    if (!spec.on_disk() ||
        (sha256_of_file(spec.path) == sha256 && stamps_of_files({spec.path}) == stamp)) {
      // Warnings name their file, so they must not pass to a copy under another name.
      if (file.warnings.isEmpty()) images_.keep(key, file, memory_of(file.image));
      return without_mask(spec, file, sha256);
    }
  }
  throw cannot_read(spec.path, "it keeps changing while it is read");
}

std::shared_ptr<const Aligned> Pipeline::known_alignment(const PairSpec& pair,
                                                         const LoadedPair& images) {
  if (saved_alignment_holds(pair, images)) {
    return std::make_shared<const Aligned>(Aligned{pair.saved->identity, pair.saved->found});
  }
  return alignments_.find(alignment_key(images, pair.method, fitted_corrections(pair, images)));
}

std::shared_ptr<const Aligned> Pipeline::align(const PairSpec& pair, const LoadedPair& images,
                                               const EngineSource& engines,
                                               const Control& control) {
  require_both(images);
  if (auto known = known_alignment(pair, images)) return known;
  throw_if_stopped(control.stop);
  Engine& engine = engines(pair.method.engine);
  throw_if_stopped(control.stop);

  const Corrections corrections = fitted_corrections(pair, images);
  const QString key = alignment_key(images, pair.method, corrections);
  const Alignment found = stored(engine, key, images, [&] {
    return ads::align(engine, inputs_of(images), control, corrections.prompts,
                      pair.method.quality_given(), pair.method.assumptions);
  });
  return alignments_.keep(key, {key, found}, memory_of(found));
}

std::shared_ptr<const Aligned> Pipeline::known_realignment(
    const PairSpec& pair, const LoadedPair& images, const std::shared_ptr<const Aligned>& aligned) {
  if (!aligned || pair.corrections.strokes.empty()) return aligned;
  if (saved_alignment_holds(pair, images) &&
      fitted_corrections(pair, images).strokes == pair.saved->corrections.strokes) {
    const std::optional<Alignment>& saved = pair.saved->realigned;
    return saved
               ? std::make_shared<const Aligned>(Aligned{aligned->key + " realigned", *saved, true})
               : aligned;
  }
  return alignments_.find(realignment_key(aligned->key, fitted_corrections(pair, images)));
}

std::shared_ptr<const Aligned> Pipeline::realign(const PairSpec& pair, const LoadedPair& images,
                                                 const std::shared_ptr<const Aligned>& aligned,
                                                 const EngineSource& engines,
                                                 const Control& control) {
  if (auto known = known_realignment(pair, images, aligned)) return known;
  const Corrections corrections = fitted_corrections(pair, images);
  Engine& engine = engines(pair.method.engine);
  const QString key = realignment_key(aligned->key, corrections);
  const Alignment found = stored(engine, key, images, [&] {
    return ads::realign(engine, inputs_of(images), painted(aligned->found, corrections),
                        corrections.prompts, control);
  });
  return alignments_.keep(key, {key, found, true}, memory_of(found));
}

Alignment Pipeline::stored(const Engine& engine, const QString& key, const LoadedPair& images,
                           const std::function<Alignment()>& make) const {
  if (key.isEmpty() || !store_.keeps()) return make();
  const QString whole_key = "alignment " + maker_key(engine.info()) + key;
  if (const std::optional<QByteArray> json = store_.find(whole_key)) {
    try {
      return read_alignment(Field(QJsonDocument::fromJson(*json).object()), sizes_of(images));
    } catch (const Error&) {
      return make();  // A file may not hold a warp as wild as one that an engine has given.
    }
  }
  Alignment found = make();
  // Another time, the model that outlines a selection may be at hand.
  if (!found.doubts.contains(Doubt::rough_selection))
    store_.keep(whole_key, QJsonDocument(alignment_json(found)).toJson(QJsonDocument::Compact));
  return found;
}

Alignment Pipeline::correct(const Aligned& aligned, const Corrections& corrections) {
  if (corrections.empty()) return aligned.found;
  const QString key = correction_key(aligned.key, corrections);
  if (const auto known = corrected_.find(key)) return *known;
  const Alignment result =
      with_landmarks(aligned.has_strokes ? aligned.found : painted(aligned.found, corrections),
                     corrections.landmarks);
  return *corrected_.keep(key, result, memory_of(result));
}

std::shared_ptr<const Comparison> Pipeline::known_comparison(const PairSpec& pair,
                                                             const LoadedPair& images,
                                                             const Aligned& aligned) {
  return comparisons_.find(comparison_key(
      correction_key(aligned.key, fitted_corrections(pair, images)), images, pair.method));
}

std::shared_ptr<const Comparison> Pipeline::measure(const PairSpec& pair, const LoadedPair& images,
                                                    const Aligned& aligned) {
  const Corrections corrections = fitted_corrections(pair, images);
  const QString key = comparison_key(correction_key(aligned.key, corrections), images, pair.method);
  if (auto known = comparisons_.find(key)) return known;
  Comparison result =
      explain(inputs_of(images),
              stands_as_saved(pair, images) ? pair.saved->shown : correct(aligned, corrections),
              pair.method.pose, pair.method.findings);
  const size_t bytes = memory_of(result);
  return comparisons_.keep(key, std::move(result), bytes);
}

}  // namespace ads
