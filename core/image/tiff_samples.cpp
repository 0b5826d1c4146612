#include "core/image/tiff_samples.h"

#include <QFloat16>
#include <QtEndian>

#include <tiff.h>

namespace ads {
namespace {

template <typename Number>
cv::Mat samples_as_floats(const uchar* bytes, int count) {
  cv::Mat1f row(1, count);
  for (int i = 0; i < count; ++i) {
    row(i) = static_cast<float>(qFromUnaligned<Number>(bytes + i * sizeof(Number)));
  }
  return row;
}

// They follow one another without gaps, the highest bit first.
cv::Mat1w packed_samples(const uchar* bytes, int count, int bits) {
  cv::Mat1w row(1, count);
  uint32_t pending = 0;
  int held = 0;
  for (ushort& sample : row) {
    for (; held < bits; held += 8) pending = pending << 8 | *bytes++;
    held -= bits;
    sample = pending >> held & ((1 << bits) - 1);
  }
  return row;
}

}  // namespace

int SampleType::depth() const {
  const bool is_unsigned = format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID;
  if (is_unsigned && bits >= 1 && bits <= 16) return bits <= 8 ? CV_8U : CV_16U;
  if (format == SAMPLEFORMAT_INT && bits == 8) return CV_32F;
  const bool real = is_unsigned || format == SAMPLEFORMAT_INT || format == SAMPLEFORMAT_IEEEFP;
  return real && (bits == 16 || bits == 32 || bits == 64) ? CV_32F : -1;
}

cv::Mat SampleType::unpack(uchar* bytes, int count) const {
  if (depth() != CV_32F) {
    if (bits % 8 == 0) return {1, count, depth(), bytes};
    cv::Mat row;
    packed_samples(bytes, count, bits).convertTo(row, depth());
    return row;
  }
  if (format == SAMPLEFORMAT_IEEEFP) {
    if (bits == 16) return samples_as_floats<qfloat16>(bytes, count);
    return (bits == 32 ? samples_as_floats<float> : samples_as_floats<double>)(bytes, count);
  }
  if (format != SAMPLEFORMAT_INT) {
    return (bits == 32 ? samples_as_floats<uint32_t> : samples_as_floats<uint64_t>)(bytes, count);
  }
  if (bits <= 16) {
    return (bits == 8 ? samples_as_floats<int8_t> : samples_as_floats<int16_t>)(bytes, count);
  }
  return (bits == 32 ? samples_as_floats<int32_t> : samples_as_floats<int64_t>)(bytes, count);
}

}  // namespace ads
