#include "core/image/colour.h"

#include <cmath>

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

SrgbConverter::SrgbConverter(const QColorSpace& space, int type) {
  const QByteArray icc = stands_for_srgb(space) ? QByteArray() : space.iccProfile();
  if (icc.isEmpty()) return;
  // Little CMS, since Qt itself cannot apply profiles that hold tables.
  using Handle = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
  const Handle own(cmsOpenProfileFromMem(icc.constData(), icc.size()), cmsCloseProfile);
  const Handle srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  if (!own) return;

  const cmsUInt32Number colours = cmsGetColorSpace(own.get()) == cmsSigGrayData
                                      ? COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(2)
                                      : COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3);
  const cmsUInt32Number format =
      type == CV_8UC4 ? TYPE_CMYK_8_REV : colours | BYTES_SH(CV_ELEM_SIZE1(type));
  // There is none where the profile does not fit the pixels, as when Qt has made CMYK into RGB.
  if (auto* transform =
          cmsCreateTransform(own.get(), format, srgb.get(), TYPE_RGB_8, INTENT_PERCEPTUAL, 0)) {
    transform_ = {transform, cmsDeleteTransform};
  }
}

cv::Mat3b SrgbConverter::operator()(const cv::Mat& pixels) const {
  if (!transform_ && pixels.type() == CV_8UC3) return pixels;
  cv::Mat3b rgb(pixels.size());
  if (transform_) {
    for (int y = 0; y < rgb.rows; ++y) {
      cmsDoTransform(transform_.get(), pixels.ptr(y), rgb.ptr(y), rgb.cols);
    }
  } else if (pixels.type() == CV_16UC3) {
    pixels.convertTo(rgb, CV_8U, 1.0 / 257);
  } else {
    cv::Mat3b black(pixels.size());
    cv::mixChannels(pixels, std::vector<cv::Mat>{rgb, black}, {0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 3, 5});
    cv::multiply(rgb, black, rgb, 1.0 / 255);
  }
  return rgb;
}

}  // namespace ads
