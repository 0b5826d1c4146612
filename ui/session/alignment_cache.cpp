#include "ui/session/alignment_cache.h"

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

}  // namespace

std::optional<Alignment> AlignmentCache::find(const Question& question) {
  const QByteArray key = key_of(question);
  const std::scoped_lock lock(mutex_);
  const Alignment* alignment = alignments_.object(key);
  return alignment ? std::optional(*alignment) : std::nullopt;
}

void AlignmentCache::keep(const Question& question, const Alignment& alignment) {
  constexpr size_t kBytesBesideMasks = 8192;
  const QByteArray key = key_of(question);
  const size_t bytes = kBytesBesideMasks + alignment.source_mask.pixels().total() +
                       alignment.target_mask.pixels().total();
  const std::scoped_lock lock(mutex_);
  alignments_.insert(key, new Alignment(alignment), bytes);
}

}  // namespace ads
