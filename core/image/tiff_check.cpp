#include "core/image/tiff_check.h"

#include <memory>

#include <QFile>

#include <tiffio.h>

#include "core/base/files.h"

namespace ads {
namespace {

QString unsupported_kind(TIFF* tiff) {
  const auto field = [tiff](uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
  };
  const int bits = field(TIFFTAG_BITSPERSAMPLE);
  const int channels = field(TIFFTAG_SAMPLESPERPIXEL);
  const int format = field(TIFFTAG_SAMPLEFORMAT);
  if (format == SAMPLEFORMAT_INT) return "signed values";
  if (format == SAMPLEFORMAT_IEEEFP && (channels < 3 || bits > 32)) {
    return "grey or 64-bit floating-point values";
  }
  if (format != SAMPLEFORMAT_IEEEFP && bits > 8 && bits != 16) {
    return QString("%1-bit values").arg(bits);
  }
  if (bits <= 8) return {};
  if (field(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_SEPARATED) {
    return QString("%1-bit CMYK").arg(bits);
  }
  if (channels > 1 && field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) {
    return QString("%1-bit channels stored one after another").arg(bits);
  }
  uint32_t rows = 0;
  TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &rows);
  // Qt holds RGB in four channels, and refuses a tile that is larger than its picture.
  const tmsize_t picture_bytes =
      TIFFScanlineSize(tiff) * (channels == 3 ? 4 : 3) / 3 * static_cast<tmsize_t>(rows);
  if (TIFFIsTiled(tiff) != 0 && TIFFTileSize(tiff) > picture_bytes) {
    return QString("%1-bit tiles larger than the image").arg(bits);
  }
  return {};
}

}  // namespace

void check_tiff(const QString& path) {
  // libtiff would print every unknown tag, here and under Qt.
  [[maybe_unused]] static const bool kSilenced =
      (TIFFSetWarningHandler(nullptr), TIFFSetErrorHandler(nullptr), true);
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(
      TIFFOpen(QFile::encodeName(path).constData(), "rm"), TIFFClose);
  if (!tiff) throw cannot_read(path, "its TIFF data is damaged or cut short");
  if (const QString kind = unsupported_kind(tiff.get()); !kind.isEmpty()) {
    throw cannot_read(path, "TIFF with " + kind + " is not supported. Save it as PNG");
  }
}

}  // namespace ads
