#include "core/image/colour.h"

#include <cmath>
#include <memory>

#include <QColorSpace>

#include <lcms2.h>

namespace ads {
namespace {

// Many programs mark plain sRGB PNGs with a gamma of 2.2. Taking that literally would darken their
// shadows, and a picture would differ from its own JPEG.
bool stands_for_srgb(const QColorSpace& space) {
  return space == QColorSpace::SRgb ||
         (space.transferFunction() == QColorSpace::TransferFunction::Gamma &&
          std::abs(space.gamma() - 2.2F) < 0.01F &&
          space.withTransferFunction(QColorSpace::TransferFunction::SRgb) == QColorSpace::SRgb);
}

}  // namespace

QImage in_srgb(QImage picture) {
  const QColorSpace space = picture.colorSpace();
  const QByteArray icc = stands_for_srgb(space) ? QByteArray() : space.iccProfile();
  // Little CMS, since Qt itself cannot apply profiles that hold tables.
  using Handle = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
  const Handle own(cmsOpenProfileFromMem(icc.constData(), icc.size()), cmsCloseProfile);
  const Handle srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  // Linear 16-bit values would lose their shadows if they were cut to 8 bits first.
  const bool deep = own && (picture.depth() > 32 || picture.format() == QImage::Format_Grayscale16);
  picture.convertTo(deep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
  if (!own || picture.isNull()) return picture;

  const cmsUInt32Number rgba = deep ? TYPE_RGBA_16 : TYPE_RGBA_8;
  const cmsUInt32Number grey =
      COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(deep ? 2 : 1);
  const bool is_grey = cmsGetColorSpace(own.get()) == cmsSigGrayData;
  // There is none for a CMYK profile, whose pixels the decoder has already made RGB.
  if (auto* transform = cmsCreateTransform(own.get(), is_grey ? grey : rgba, srgb.get(), rgba,
                                           INTENT_PERCEPTUAL, 0)) {
    cmsDoTransform(transform, picture.bits(), picture.bits(), picture.width() * picture.height());
    cmsDeleteTransform(transform);
  }
  picture.convertTo(QImage::Format_RGBA8888);
  return picture;
}

}  // namespace ads
