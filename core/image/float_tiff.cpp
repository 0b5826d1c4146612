#include "core/image/float_tiff.h"

#include <memory>

#include <QBuffer>

#include <tiffio.h>

namespace ads {
namespace {

QBuffer& tiff_buffer(thandle_t handle) {
  return *static_cast<QBuffer*>(handle);
}

TIFF* tiff_into(QBuffer& buffer) {
  const auto read = [](thandle_t handle, void* data, tmsize_t size) -> tmsize_t {
    return tiff_buffer(handle).read(static_cast<char*>(data), size);
  };
  const auto write = [](thandle_t handle, void* data, tmsize_t size) -> tmsize_t {
    return tiff_buffer(handle).write(static_cast<const char*>(data), size);
  };
  const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
    QBuffer& file = tiff_buffer(handle);
    const qint64 from = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? file.pos() : file.size());
    return file.seek(from + static_cast<qint64>(offset)) ? file.pos() : -1;
  };
  const auto close = [](thandle_t) { return 0; };
  const auto size = [](thandle_t handle) -> toff_t { return tiff_buffer(handle).size(); };
  return TIFFClientOpen("", "w", &buffer, read, write, seek, close, size, nullptr, nullptr);
}

}  // namespace

void write_float_tiff(FileWriter& file, const cv::Mat1f& values) {
  QBuffer buffer;
  buffer.open(QIODevice::ReadWrite);
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(tiff_into(buffer), TIFFClose);
  if (!tiff) throw std::bad_alloc();
  for (const auto& [tag, value] : {std::pair{TIFFTAG_IMAGEWIDTH, values.cols},
                                   {TIFFTAG_IMAGELENGTH, values.rows},
                                   {TIFFTAG_ROWSPERSTRIP, values.rows},
                                   {TIFFTAG_SAMPLESPERPIXEL, 1},
                                   {TIFFTAG_BITSPERSAMPLE, 32},
                                   {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
                                   {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK}}) {
    TIFFSetField(tiff.get(), tag, value);
  }
  const cv::Mat1f packed = values.clone();
  const auto bytes = static_cast<tmsize_t>(packed.total() * sizeof(float));
  if (TIFFWriteRawStrip(tiff.get(), 0, packed.data, bytes) != bytes || TIFFFlush(tiff.get()) == 0) {
    throw std::bad_alloc();
  }
  file.write(buffer.data());
}

}  // namespace ads
