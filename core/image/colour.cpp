#include "core/image/colour.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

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

using IccHandle = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

constexpr int kLinear = 8;
constexpr int kHlg = 18;

// H.273's curves, from the signal to linear light. Of a high dynamic range, 1 is the reference
// white of ITU-R BT.2408. HLG's light is the scene's.
std::optional<double> linear_light(int transfer, double v) {
  switch (transfer) {
    case 1:
    case 6:
    case 14:
    case 15:
      return v < 0.081 ? v / 4.5 : std::pow((v + 0.099) / 1.099, 1 / 0.45);
    case 2:  // Unspecified.
    case 4:  // A gamma of 2.2; see above.
    case 13:
      return v < 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
    case 5:
      return std::pow(v, 2.8);
    case kLinear:
      return v;
    case 16: {
      const double p = std::pow(v, 1 / 78.84375);
      const double ratio = std::max(p - 0.8359375, 0.0) / (18.8515625 - 18.6875 * p);
      return std::pow(ratio, 1 / 0.1593017578125) * 10'000 / 203;
    }
    case kHlg:
      return (v <= 0.5 ? v * v / 3 : (std::exp((v - 0.55991073) / 0.17883277) + 0.28466892) / 12) /
             0.26496256;
    default:
      return std::nullopt;
  }
}

double light_of(const ColourCode& code, double stored) {
  const double signal = code.full_range ? stored : (255 * stored - 16) / 219;
  return *linear_light(code.transfer, std::clamp(signal, 0.0, 1.0));
}

// Null for numbers that are not known here.
const cmsCIExyYTRIPLE* primaries_of(const ColourCode& code) {
  constexpr cmsCIExyYTRIPLE kBt709{{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
  constexpr cmsCIExyYTRIPLE kP3{{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
  static const std::map<int, cmsCIExyYTRIPLE> kPrimaries{
      {1, kBt709},
      {2, kBt709},
      {5, {{0.64, 0.33, 1}, {0.29, 0.6, 1}, {0.15, 0.06, 1}}},
      {6, {{0.63, 0.34, 1}, {0.31, 0.595, 1}, {0.155, 0.07, 1}}},
      {9, {{0.708, 0.292, 1}, {0.17, 0.797, 1}, {0.131, 0.046, 1}}},
      {11, kP3},
      {12, kP3}};
  return kPrimaries.contains(code.primaries) ? &kPrimaries.at(code.primaries) : nullptr;
}

cmsCIExyY white_point_of(const ColourCode& code) {
  return code.primaries == 11 ? cmsCIExyY{0.314, 0.351, 1} : cmsCIExyY{0.3127, 0.329, 1};
}

// Each primary's share in the luminance of white.
cv::Vec3d luminance_weights(const ColourCode& code) {
  const auto [r, g, b] = *primaries_of(code);
  const cmsCIExyY w = white_point_of(code);
  const cv::Matx33d columns(r.x / r.y, g.x / g.y, b.x / b.y, 1, 1, 1, 1 / r.y, 1 / g.y, 1 / b.y);
  return columns.inv() * cv::Vec3d(w.x / w.y, 1, 1 / w.y);
}

// The linear light that BT.2100's reference display shows. Its OOTF raises the luminance to the
// system gamma, which no curve for each channel can do.
cv::Mat shown_from_hlg(const cv::Mat& pixels, const ColourCode& code) {
  constexpr double kSystemGamma = 1.2;
  constexpr int kTop = 4095;
  std::array<float, kTop + 1> scene{};
  for (int i = 0; i <= kTop; ++i) scene[i] = light_of(code, static_cast<double>(i) / kTop);
  const cv::Vec3f weights = luminance_weights(code);
  cv::Mat_<cv::Vec3w> shown;
  pixels.convertTo(shown, CV_16U, kTop / (pixels.depth() == CV_8U ? 255.0 : 65535.0));
  for (cv::Vec3w& pixel : shown) {
    const cv::Vec3f light(scene[pixel[0]], scene[pixel[1]], scene[pixel[2]]);
    pixel = light * (65535 * std::pow(weights.dot(light), kSystemGamma - 1));
  }
  return shown;
}

// Null for numbers that are not known here.
cmsHPROFILE profile_of_code(const ColourCode& code) {
  if (primaries_of(code) == nullptr || !linear_light(code.transfer, 0)) return nullptr;
  std::vector<cmsUInt16Number> table(4096);
  for (size_t i = 0; i < table.size(); ++i) {
    const double stored = static_cast<double>(i) / static_cast<double>(table.size() - 1);
    table[i] = cv::saturate_cast<ushort>(65535 * light_of(code, stored));
  }
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data()), cmsFreeToneCurve);
  const std::array curves{curve.get(), curve.get(), curve.get()};
  const cmsCIExyY white = white_point_of(code);
  return cmsCreateRGBProfile(&white, primaries_of(code), curves.data());
}

bool means_srgb(const ColourProfile& profile) {
  if (const std::optional<ColourCode>& code = profile.code) {
    return code->primaries <= 2 && (code->transfer == 2 || code->transfer == 13) &&
           code->full_range;
  }
  return profile.icc.isEmpty() || stands_for_srgb(QColorSpace::fromIccProfile(profile.icc));
}

}  // namespace

SrgbConverter::SrgbConverter(const ColourProfile& profile, int type) {
  if (means_srgb(profile)) return;
  std::optional<ColourCode> code = profile.code;
  if (code && code->transfer == kHlg && primaries_of(*code) != nullptr && type != CV_8UC4) {
    hlg_ = code;
    code = ColourCode{code->primaries, kLinear};
    type = CV_16UC3;
  }
  // Little CMS, since Qt itself cannot apply profiles that hold tables.
  const IccHandle own(code ? profile_of_code(*code)
                           : cmsOpenProfileFromMem(profile.icc.constData(), profile.icc.size()),
                      cmsCloseProfile);
  const IccHandle srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  ignores_profile_ = true;
  if (!own) return;

  const cmsUInt32Number colours = cmsGetColorSpace(own.get()) == cmsSigGrayData
                                      ? COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(2)
                                      : COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3);
  const cmsUInt32Number format =
      type == CV_8UC4 ? TYPE_CMYK_8_REV : colours | BYTES_SH(CV_ELEM_SIZE1(type));
  // Little CMS's shortcut for 16 bits is a coarse grid, which spoils linear shadows.
  const cmsUInt32Number flags = type == CV_16UC3 ? cmsFLAGS_CLUT_PRE_LINEARIZATION : 0;
  if (auto* transform =
          cmsCreateTransform(own.get(), format, srgb.get(), TYPE_RGB_8, INTENT_PERCEPTUAL, flags)) {
    transform_ = {transform, cmsDeleteTransform};
    ignores_profile_ = false;
  }
}

cv::Mat3b SrgbConverter::operator()(const cv::Mat& pixels) const {
  if (!transform_ && pixels.type() == CV_8UC3) return pixels;
  cv::Mat3b rgb(pixels.size());
  if (transform_) {
    const cv::Mat input = hlg_ ? shown_from_hlg(pixels, *hlg_) : pixels;
    for (int y = 0; y < rgb.rows; ++y) {
      cmsDoTransform(transform_.get(), input.ptr(y), rgb.ptr(y), rgb.cols);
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

QString ignored_profile_text(const QString& name) {
  return QString("“%1” has a colour profile that is damaged or unknown, so it is read without it.")
      .arg(name);
}

}  // namespace ads
