#include "ui/session/result_cache.h"

#include <QDataStream>
#include <QIODevice>

#include "core/base/files.h"

namespace ads {
namespace {

QByteArray key_of(const Question& question) {
  QByteArray key;
  QDataStream stream(&key, QIODevice::WriteOnly);
  stream << question.engine;
  for (const Side side : kSides) {
    const LoadedInput& input = question.pair[side];
    const cv::Rect2d box = question.boxes[side].value_or(cv::Rect2d());
    stream << input.sha256 << input.image.rgb.cols << input.file.mirrored << box.x << box.y
           << box.width << box.height;
  }
  if (const std::optional<Mask>& mask = question.pair.source.mask) {
    const cv::Mat1b pixels = mask->pixels().clone();  // Without gaps between its rows.
    stream << sha256(QByteArray::fromRawData(pixels.ptr<char>(), pixels.total()));
  }
  return key;
}

qsizetype bytes_of(const Comparison& comparison) {
  constexpr size_t kBytesPerPixelOfGrid = 20;
  const Inputs& inputs = comparison.inputs;
  return 5 * (inputs.source.image.rgb.total() + inputs.target.image.rgb.total()) +
         kBytesPerPixelOfGrid * comparison.pictures.target.total();
}

}  // namespace

std::optional<Alignment> ResultCache::find(const Question& question) {
  const QByteArray key = key_of(question);
  const std::scoped_lock lock(mutex_);
  const Alignment* alignment = alignments_.object(key);
  return alignment ? std::optional(*alignment) : std::nullopt;
}

void ResultCache::keep(const Question& question, const Alignment& alignment) {
  constexpr size_t kBytesBesideMasks = 8192;
  const QByteArray key = key_of(question);
  const size_t bytes = kBytesBesideMasks + alignment.source_mask.pixels().total() +
                       alignment.target_mask.pixels().total();
  const std::scoped_lock lock(mutex_);
  alignments_.insert(key, new Alignment(alignment), bytes);
}

std::shared_ptr<const Comparison> ResultCache::comparison(const Question& question,
                                                          const Alignment& found,
                                                          const Corrections& corrections) {
  const Inputs inputs = inputs_of(question.pair);
  const auto measure = [&] {
    return std::make_shared<const Comparison>(explain(inputs, corrected(found, corrections)));
  };
  if (!corrections.empty()) return measure();

  // A comparison also names its files.
  const QStringList names{inputs.source.name, inputs.target.name, inputs.mask_path};
  const QByteArray key = key_of(question) + names.join(QChar::Null).toUtf8();
  std::unique_lock lock(mutex_);
  if (const auto* kept = comparisons_.object(key)) return *kept;
  lock.unlock();
  std::shared_ptr<const Comparison> result = measure();
  lock.lock();
  constexpr int kMostKept = 6;  // The neighbours of the row on show.
  comparisons_.insert(key, new std::shared_ptr(result),
                      std::max(bytes_of(*result), kBytes / kMostKept));
  return result;
}

}  // namespace ads
