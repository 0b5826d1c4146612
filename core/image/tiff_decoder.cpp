#include <algorithm>
#include <array>

#include <tiffio.h>

#include "core/base/files.h"
#include "core/image/decoder.h"
#include "core/image/image_file.h"
#include "core/image/tiff_samples.h"
#include "core/image/tiff_stack.h"
#include "core/image/value_range.h"

namespace ads {
namespace {

struct TiffSource {
  QIODevice& device;
  qint64 shift = 0;  // Added to the offsets that libtiff follows.
};

TIFF* tiff_on(TiffSource& source) {
  // libtiff would print every unknown tag.
  [[maybe_unused]] static const bool kSilenced =
      (TIFFSetWarningHandler(nullptr), TIFFSetErrorHandler(nullptr), true);
  const auto read = [](thandle_t handle, void* bytes, tmsize_t count) -> tmsize_t {
    return static_cast<TiffSource*>(handle)->device.read(static_cast<char*>(bytes), count);
  };
  const auto seek = [](thandle_t handle, toff_t offset, int from) -> toff_t {
    auto& [device, shift] = *static_cast<TiffSource*>(handle);
    offset += from == SEEK_SET ? 0 : from == SEEK_CUR ? device.pos() : device.size();
    const bool within =
        shift <= device.size() && std::cmp_less_equal(offset, device.size() - shift);
    return within && device.seek(static_cast<qint64>(offset) + shift) ? offset : -1;
  };
  const auto size = [](thandle_t of) -> toff_t {
    return static_cast<TiffSource*>(of)->device.size();
  };
  return TIFFClientOpen(
      "", "rm", &source, read, read, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr);
}

// Reads the first picture through libtiff. Qt's reader would guess at extra channels, and lose the
// numbers of a label map.
class TiffDecoder : public Decoder {
 public:
  TiffDecoder(QIODevice& file, QString name)
      : name_(std::move(name)), source_{file}, tiff_(tiff_on(source_), TIFFClose) {
    if (!tiff_) throw damaged();
    if (is_camera_raw()) throw cannot_read(name_, kCameraRaw);
    if ((field<uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0) {
      throw cannot_read(name_,
                        "it begins with a preview, as a camera's raw file does. Export the "
                        "picture as TIFF, PNG or JPEG");
    }
    stored_ = checked_size(name_, field<uint32_t>(TIFFTAG_IMAGEWIDTH),
                           field<uint32_t>(TIFFTAG_IMAGELENGTH));
    orientation_ = {field(TIFFTAG_ORIENTATION)};
    type_ = {field(TIFFTAG_BITSPERSAMPLE), field(TIFFTAG_SAMPLEFORMAT)};
    if (type_.depth() < 0) throw unsupported(QString("such %1-bit values").arg(type_.bits));
    samples_ = field(TIFFTAG_SAMPLESPERPIXEL);
    if (TIFFGetField(tiff_.get(), TIFFTAG_PHOTOMETRIC, &model_) == 0) {
      model_ = samples_ >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
    }
  }

  cv::Size size() const override { return orientation_.upright(stored_); }
  bool may_leave_range_open() const override { return type_.depth() != CV_8U; }

  RawImage read() override {
    if (model_ == PHOTOMETRIC_YCBCR && field(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
        field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG) {
      TIFFSetField(tiff_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
      model_ = PHOTOMETRIC_RGB;
    }
    const int colours = model_ == PHOTOMETRIC_RGB ? 3 : model_ == PHOTOMETRIC_SEPARATED ? 4 : 1;
    const bool plain = model_ <= PHOTOMETRIC_PALETTE || model_ == PHOTOMETRIC_SEPARATED;
    RawImage raw = plain ? read_samples(colours) : read_converted();
    raw.density = {field<float>(TIFFTAG_XRESOLUTION), field<float>(TIFFTAG_YRESOLUTION)};
    uint32_t length = 0;
    const char* icc = nullptr;
    if (model_ != PHOTOMETRIC_CIELAB &&
        TIFFGetField(tiff_.get(), TIFFTAG_ICCPROFILE, &length, &icc) != 0) {
      raw.profile.icc = {icc, length};
    }
    read_stack(stack_described(field<const char*>(TIFFTAG_IMAGEDESCRIPTION)), raw);
    raw.values = orientation_.upright(raw.values);
    raw.alpha = orientation_.upright(raw.alpha);
    raw.orientation = orientation_;
    return raw;
  }

 private:
  template <typename Value = uint16_t>
  Value field(uint32_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(tiff_.get(), tag, &value);
    return value;
  }

  Error damaged() const { return cannot_read(name_, "its TIFF data is damaged or cut short"); }

  Error unsupported(const QString& kind) const {
    return cannot_read(name_, "TIFF with " + kind + " is not supported. Save it as PNG");
  }

  bool is_camera_raw() const {
    constexpr int kLinearRaw = 34892;
    const int model = field(TIFFTAG_PHOTOMETRIC);
    return model == PHOTOMETRIC_CFA || model == kLinearRaw ||
           field<const uint8_t*>(TIFFTAG_DNGVERSION) != nullptr ||
           (source_.device.seek(8) && source_.device.read(3) == "CR\2");
  }

  // Adds to the first page what the file's other planes and its description hold.
  void read_stack(const TiffStack& stack, RawImage& raw) {
    const bool has_channels = stack.channels > samples_;
    if (has_channels) read_channels(stack, raw);
    // A smaller page is only a preview.
    if (stack.has_slices || (!has_channels && TIFFReadDirectory(tiff_.get()) != 0 &&
                             std::cmp_equal(field<uint32_t>(TIFFTAG_IMAGEWIDTH), stored_.width))) {
      raw.warnings << QString("“%1” has several pages, and only the first is read.").arg(name_);
    }
    // Some programs state the sensor's bits, but shift its values to the top of the 16.
    if (const int bits = stack.significant_bits; type_.bits == 16 && bits >= 8 && bits < 16) {
      const double white = (1 << bits) - 1;
      if (!leaves_range(raw.values, 0, white)) raw.white = white;
    }
  }

  // Microscopes keep each channel as a grey page.
  void read_channels(const TiffStack& stack, RawImage& raw) {
    const auto warn = [&](const char* reading) {
      raw.warnings << QString("“%3” has %1 channels, %2.").arg(stack.channels).arg(reading, name_);
    };
    if (samples_ > 1 || model_ != PHOTOMETRIC_MINISBLACK || stack.pages.empty()) {
      return warn("of which only that on its first page is compared");
    }
    const bool one_page = stack.contiguous && TIFFLastDirectory(tiff_.get()) != 0 &&
                          field(TIFFTAG_COMPRESSION) == COMPRESSION_NONE;
    raw.values = cv::Mat::zeros(stored_, CV_MAKETYPE(type_.depth(), 3));
    raw.profile = {};
    for (int channel = 0; channel < std::ssize(stack.pages); ++channel) {
      if (one_page) {
        source_.shift = channel * TIFFScanlineSize(tiff_.get()) * stored_.height;
      } else {
        turn_to(stack.pages[channel]);
      }
      read_plane(0, 1, {0, channel}, raw.values, {});
    }
    warn(stack.channels == 2 ? "which are read as red and green"
         : stack.channels == 3
             ? "which are read as red, green and blue"
             : "of which only the first three are compared, as red, green and blue");
  }

  // To a page that is like the first.
  void turn_to(int page) {
    if (page < 0 || TIFFSetDirectory(tiff_.get(), page) == 0 ||
        std::cmp_not_equal(field<uint32_t>(TIFFTAG_IMAGEWIDTH), stored_.width) ||
        std::cmp_not_equal(field<uint32_t>(TIFFTAG_IMAGELENGTH), stored_.height) ||
        field(TIFFTAG_BITSPERSAMPLE) != type_.bits || field(TIFFTAG_SAMPLEFORMAT) != type_.format ||
        field(TIFFTAG_SAMPLESPERPIXEL) != 1) {
      throw damaged();
    }
  }

  // For YCbCr, Lab and the like, which libtiff turns into 8-bit RGBA.
  RawImage read_converted() {
    std::array<char, 1024> why{};
    if (TIFFRGBAImageOK(tiff_.get(), why.data()) == 0) throw unsupported("this kind of colour");
    block_size();
    cv::Mat4b rgba(stored_);
    if (TIFFReadRGBAImageOriented(tiff_.get(), stored_.width, stored_.height, rgba.ptr<uint32_t>(),
                                  orientation_.exif, 1) == 0) {
      throw damaged();
    }
    RawImage raw = raw_image_of(rgba, 255);
    if (model_ != PHOTOMETRIC_YCBCR) {
      raw.warnings << QString(
                          "“%1” is in Lab or a like space, which is converted only roughly. "
                          "Save it as RGB to measure its colours.")
                          .arg(name_);
    }
    return raw;
  }

  RawImage read_samples(int colours) {
    if (samples_ < colours || samples_ > CV_CN_MAX) {
      throw unsupported(QString("%1 channels of this kind").arg(samples_));
    }
    RawImage raw{cv::Mat(stored_, CV_MAKETYPE(type_.depth(), colours))};
    const int alpha_at = find_alpha(colours, raw);
    cv::Mat opacity = alpha_at < 0 ? cv::Mat() : cv::Mat(stored_, type_.depth());
    const bool planes = field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    std::vector<int> pairs;
    for (int channel = 0; channel < colours + (alpha_at < 0 ? 0 : 1); ++channel) {
      const int sample = channel < colours ? channel : alpha_at;
      if (planes) read_plane(sample, 1, {0, channel}, raw.values, opacity);
      pairs.insert(pairs.end(), {sample, channel});
    }
    if (!planes) read_plane(0, samples_, pairs, raw.values, opacity);

    const double full = type_.depth() == CV_32F ? 1 : (1 << type_.bits) - 1;
    if (!opacity.empty()) opacity.convertTo(raw.alpha, CV_8U, 255 / full);
    // Sixteen bits and more often hold fewer, unless the file says how many.
    if (type_.depth() != CV_32F && (type_.bits != 16 || colours == 4)) raw.white = full;
    if (type_.bits == 8 && type_.format == SAMPLEFORMAT_INT) {
      raw.black = INT8_MIN;
      raw.white = INT8_MAX;
    }
    if (colours == 4) cv::subtract(cv::Scalar::all(full), raw.values, raw.values);
    raw.inverted = model_ == PHOTOMETRIC_MINISWHITE;
    if (model_ == PHOTOMETRIC_PALETTE) raw.palette = palette();
    return raw;
  }

  // Which sample is alpha, or -1. One that is not declared as alpha is some other band.
  int find_alpha(int colours, RawImage& raw) const {
    uint16_t count = 0;
    const uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    int found = -1;
    for (int i = 0; i < count && found < 0; ++i) {
      if (kinds[i] == EXTRASAMPLE_UNSPECIFIED || samples_ - count + i < colours) continue;
      found = samples_ - count + i;
      raw.premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
    }
    if (samples_ > colours + (found < 0 ? 0 : 1)) {
      raw.warnings << QString(
                          "“%3” has %1 channels, of which only the first %2 are compared: "
                          "it does not declare the others as colour or alpha.")
                          .arg(samples_)
                          .arg(colours)
                          .arg(name_);
    }
    return found;
  }

  std::vector<cv::Vec3b> palette() const {
    std::array<const uint16_t*, 3> map{};
    if (type_.depth() == CV_32F ||
        TIFFGetField(tiff_.get(), TIFFTAG_COLORMAP, map.data(), &map[1], &map[2]) == 0) {
      throw damaged();
    }
    std::vector<cv::Vec3b> colours(1 << type_.bits);
    // Some programs write 8-bit entries, not 16-bit ones.
    const bool wide = std::ranges::any_of(map, [&](const uint16_t* channel) {
      return *std::max_element(channel, channel + colours.size()) > 255;
    });
    for (size_t i = 0; i < colours.size(); ++i) {
      for (int c = 0; c < 3; ++c) colours[i][c] = map[c][i] >> (wide ? 8 : 0);
    }
    return colours;
  }

  // Of a tile, or of a strip.
  cv::Size block_size() const {
    if (TIFFIsCODECConfigured(field(TIFFTAG_COMPRESSION)) == 0) {
      throw unsupported("this compression");
    }
    const bool tiled = TIFFIsTiled(tiff_.get()) != 0;
    const tmsize_t bytes = tiled ? TIFFTileSize(tiff_.get()) : TIFFStripSize(tiff_.get());
    if (bytes <= 0 || bytes > kMaxMegapixels * 16'000'000) throw damaged();
    if (tiled) {
      return checked_size(name_, field<uint32_t>(TIFFTAG_TILEWIDTH),
                          field<uint32_t>(TIFFTAG_TILELENGTH));
    }
    return {stored_.width, static_cast<int>(std::clamp<uint32_t>(
                               field<uint32_t>(TIFFTAG_ROWSPERSTRIP), 1, stored_.height))};
  }

  // `pairs` says which of a pixel's `samples` goes to which channel; `opacity` follows the last.
  void read_plane(int plane, int samples, const std::vector<int>& pairs, const cv::Mat& values,
                  const cv::Mat& opacity) {
    TIFF* tiff = tiff_.get();
    const cv::Size block = block_size();
    const qsizetype row_bytes = (qsizetype{block.width} * samples * type_.bits + 7) / 8;
    QByteArray buffer(row_bytes * block.height, Qt::Uninitialized);
    auto* bytes = reinterpret_cast<uchar*>(buffer.data());
    for (int top = 0; top < stored_.height; top += block.height) {
      for (int left = 0; left < stored_.width; left += block.width) {
        const cv::Rect part = cv::Rect({left, top}, block) & cv::Rect({}, stored_);
        const tmsize_t got =
            TIFFIsTiled(tiff) != 0
                ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), bytes,
                                      buffer.size())
                : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), bytes,
                                       buffer.size());
        if (got < row_bytes * part.height) throw damaged();
        for (int y = 0; y < part.height; ++y) {
          const cv::Mat row = type_.unpack(bytes + y * row_bytes, part.width * samples);
          const cv::Rect place(left, top + y, part.width, 1);
          std::vector<cv::Mat> targets{values(place)};
          if (!opacity.empty()) targets.push_back(opacity(place));
          cv::mixChannels(row.reshape(samples), targets, pairs);
        }
      }
    }
  }

  QString name_;
  TiffSource source_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_;
  cv::Size stored_;
  Orientation orientation_;
  SampleType type_;
  int samples_ = 1;
  uint16_t model_ = 0;
};

}  // namespace

std::unique_ptr<Decoder> open_tiff(QIODevice& file, const QString& name) {
  const QByteArrayList starts{{"II*\0", 4}, {"MM\0*", 4}, {"II+\0", 4}, {"MM\0+", 4}};
  return starts.contains(file.peek(4)) ? std::make_unique<TiffDecoder>(file, name) : nullptr;
}

}  // namespace ads
