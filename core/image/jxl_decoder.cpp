#include <jxl/decode_cxx.h>
#include <jxl/resizable_parallel_runner_cxx.h>
#include <jxl/version.h>

#include "core/base/files.h"
#include "core/image/decoder.h"

namespace ads {
namespace {

// libjxl gives the first frame, upright.
class JpegXlDecoder : public Decoder {
 public:
  JpegXlDecoder(QByteArray file, QString name) : file_(std::move(file)), name_(std::move(name)) {
    JxlDecoderSetParallelRunner(jxl_.get(), JxlResizableParallelRunner, runner_.get());
    JxlDecoderSubscribeEvents(jxl_.get(),
                              JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
    JxlDecoderSetInput(jxl_.get(), reinterpret_cast<const uint8_t*>(file_.constData()),
                       file_.size());
    advance_to(JXL_DEC_BASIC_INFO);
    check(JxlDecoderGetBasicInfo(jxl_.get(), &info_));
    size_ = checked_size(name_, info_.xsize, info_.ysize);
  }

  cv::Size size() const override { return size_; }
  bool may_leave_range_open() const override { return info_.bits_per_sample == 16; }

  RawImage read() override {
    JxlResizableParallelRunnerSetThreads(runner_.get(), cv::getNumThreads());
    advance_to(JXL_DEC_COLOR_ENCODING);
    const ColourProfile colours = profile();
    advance_to(JXL_DEC_NEED_IMAGE_OUT_BUFFER);
    // A lossy picture with a profile of its own comes out linear, for which 8 bits are too few.
    const bool deep = info_.bits_per_sample > 8 || info_.uses_original_profile == JXL_FALSE;
    const uint32_t channels = info_.num_color_channels + (info_.alpha_bits > 0 ? 1 : 0);
    const JxlPixelFormat format{channels, deep ? JXL_TYPE_UINT16 : JXL_TYPE_UINT8,
                                JXL_NATIVE_ENDIAN, 0};
    const cv::Mat pixels(size_, CV_MAKETYPE(deep ? CV_16U : CV_8U, channels));
    check(JxlDecoderSetImageOutBuffer(jxl_.get(), &format, pixels.data,
                                      pixels.total() * pixels.elemSize()));
    advance_to(JXL_DEC_FULL_IMAGE);
    jxl_.reset();

    RawImage raw = channels % 2 == 1 ? RawImage{pixels} : raw_image_of(pixels, deep ? 65535 : 255);
    if (deep && info_.bits_per_sample != 16) raw.white = 65535;
    raw.premultiplied = info_.alpha_premultiplied == JXL_TRUE;
    raw.profile = colours;
    return raw;
  }

 private:
  void check(JxlDecoderStatus status, JxlDecoderStatus wanted = JXL_DEC_SUCCESS) const {
    if (status != wanted) throw cannot_read(name_, "its JPEG XL data is damaged or cut short");
  }

  void advance_to(JxlDecoderStatus event) { check(JxlDecoderProcessInput(jxl_.get()), event); }

  ColourProfile profile() const {
    // Before version 0.9, these calls take one more argument, which they ignore.
    const auto ask = [this](auto call, auto... results) {
#if JPEGXL_NUMERIC_VERSION < JPEGXL_COMPUTE_NUMERIC_VERSION(0, 9, 0)
      return call(jxl_.get(), nullptr, JXL_COLOR_PROFILE_TARGET_DATA, results...);
#else
      return call(jxl_.get(), JXL_COLOR_PROFILE_TARGET_DATA, results...);
#endif
    };
    // An ICC profile would put the white of a high dynamic range at its very peak.
    JxlColorEncoding encoding{};
    if (ask(JxlDecoderGetColorAsEncodedProfile, &encoding) == JXL_DEC_SUCCESS) {
      const ColourCode code{info_.num_color_channels == 1 ? 1 : encoding.primaries,
                            encoding.transfer_function};
      if (code.high_dynamic_range()) return {.code = code};
    }
    size_t length = 0;
    check(ask(JxlDecoderGetICCProfileSize, &length));
    QByteArray icc(static_cast<qsizetype>(length), '\0');
    check(ask(JxlDecoderGetColorAsICCProfile, reinterpret_cast<uint8_t*>(icc.data()), length));
    return {icc};
  }

  QByteArray file_;
  QString name_;
  JxlResizableParallelRunnerPtr runner_ = JxlResizableParallelRunnerMake(nullptr);
  JxlDecoderPtr jxl_ = JxlDecoderMake(nullptr);
  JxlBasicInfo info_{};
  cv::Size size_;
};

}  // namespace

std::unique_ptr<Decoder> open_jxl(QIODevice& file, const QString& name) {
  const QByteArray start = file.peek(12);
  const JxlSignature kind =
      JxlSignatureCheck(reinterpret_cast<const uint8_t*>(start.constData()), start.size());
  if (kind != JXL_SIG_CODESTREAM && kind != JXL_SIG_CONTAINER) return nullptr;
  return std::make_unique<JpegXlDecoder>(file.readAll(), name);
}

}  // namespace ads
