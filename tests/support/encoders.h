#pragma once

#include <functional>

#include <QTemporaryFile>
#include <QtEndian>

#include <jxl/encode_cxx.h>
#include <libheif/heif.h>
#include <opencv2/core.hpp>
#include <tiffio.h>
#include <zlib.h>

// Image files of the kinds that Qt cannot write.
namespace ads::test {

struct TiffLayout {
  int model = -1;  // Its PhotometricInterpretation; by default grey or RGB.
  int format = SAMPLEFORMAT_UINT;
  int tile = 0;
  bool planes = false;
  std::vector<uint16_t> extra = {};
  std::function<void(TIFF*)> more = {};  // Sets other tags.
};

inline void write_tiff_page(TIFF* tiff, const cv::Mat& pixels, const TiffLayout& layout) {
  const int usual = pixels.channels() < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, pixels.cols);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, pixels.rows);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, pixels.channels());
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * pixels.elemSize1()));
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, layout.format);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, layout.model < 0 ? usual : layout.model);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
               layout.planes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  if (!layout.extra.empty()) {
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, static_cast<int>(layout.extra.size()),
                 layout.extra.data());
  }
  const int side = layout.tile;
  if (side > 0) {
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, side);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, side);
  } else {
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 7);
  }
  if (layout.more) layout.more(tiff);

  std::vector<cv::Mat> planes;
  cv::split(pixels, planes);
  if (!layout.planes) planes = {pixels};
  for (size_t plane = 0; plane < planes.size(); ++plane) {
    cv::Mat padded;
    cv::copyMakeBorder(planes[plane], padded, 0, side, 0, side, cv::BORDER_REPLICATE);
    for (int y = 0; y < pixels.rows; y += std::max(side, 1)) {
      if (side == 0) TIFFWriteScanline(tiff, padded.ptr(y), y, plane);
      for (int x = 0; side > 0 && x < pixels.cols; x += side) {
        TIFFWriteTile(tiff, padded(cv::Rect(x, y, side, side)).clone().data, x, y, 0, plane);
      }
    }
  }
  TIFFWriteDirectory(tiff);
}

inline QByteArray tiff_pages(const std::vector<cv::Mat>& pages, const TiffLayout& layout = {}) {
  QTemporaryFile file;
  file.open();
  TIFF* tiff = TIFFOpen(qPrintable(file.fileName()), "w");
  for (const cv::Mat& page : pages) write_tiff_page(tiff, page, layout);
  TIFFClose(tiff);
  return file.readAll();
}

inline QByteArray tiff_file(const cv::Mat& pixels, const TiffLayout& layout = {}) {
  return tiff_pages({pixels}, layout);
}

inline TiffLayout described_as(const QByteArray& text) {
  return {
      .more = [text](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, text.data()); }};
}

// As ImageJ writes a large stack of channels: with one page, whose pixels the other planes follow.
inline QByteArray imagej_stack(const std::vector<cv::Mat>& planes) {
  cv::Mat tall;
  cv::vconcat(planes, tall);
  const auto height = [](int rows) {
    return QByteArray::fromHex("0101 0300 01000000") + char(rows % 256) + char(rows / 256);
  };
  const QString text = QString("ImageJ=1.54\nimages=%1\nchannels=%1\n").arg(planes.size());
  return tiff_file(tall, described_as(text.toLatin1()))
      .replace(height(tall.rows), height(planes[0].rows));
}

// `pixels` are 8-bit RGB or RGBA, or grey of limited range. `turn` is as in EXIF.
inline QByteArray heif_file(const cv::Mat& pixels, heif_compression_format codec, int turn = 1,
                            const QByteArray& icc = {}) {
  [[maybe_unused]] static const heif_error kStarted = heif_init(nullptr);
  heif_image* image = nullptr;
  const bool grey = pixels.channels() == 1;
  const heif_channel channel = grey ? heif_channel_Y : heif_channel_interleaved;
  const heif_chroma colours =
      pixels.channels() == 3 ? heif_chroma_interleaved_RGB : heif_chroma_interleaved_RGBA;
  heif_image_create(pixels.cols, pixels.rows,
                    grey ? heif_colorspace_monochrome : heif_colorspace_RGB,
                    grey ? heif_chroma_monochrome : colours, &image);
  heif_image_add_plane(image, channel, pixels.cols, pixels.rows, 8);
  int stride = 0;
  uint8_t* plane = heif_image_get_plane(image, channel, &stride);
  pixels.copyTo(cv::Mat(pixels.size(), pixels.type(), plane, stride));
  if (!icc.isEmpty()) heif_image_set_raw_color_profile(image, "prof", icc.data(), icc.size());

  heif_context* context = heif_context_alloc();
  heif_encoder* encoder = nullptr;
  heif_context_get_encoder_for_format(context, codec, &encoder);
  heif_encoder_set_lossy_quality(encoder, 95);
  heif_encoder_set_parameter(encoder, "speed", "8");
  heif_encoder_set_parameter(encoder, "preset", "ultrafast");
  heif_encoding_options* options = heif_encoding_options_alloc();
  options->image_orientation = static_cast<heif_orientation>(turn);
  heif_color_profile_nclx* limited = heif_nclx_color_profile_alloc();
  limited->full_range_flag = 0;
  if (grey) {
    heif_image_set_nclx_color_profile(image, limited);
    options->output_nclx_profile = limited;
    options->macOS_compatibility_workaround_no_nclx_profile = 0;
  }
  heif_context_encode_image(context, image, encoder, options, nullptr);
  heif_nclx_color_profile_free(limited);
  QTemporaryFile file;
  file.open();
  heif_context_write_to_file(context, qPrintable(file.fileName()));
  heif_encoding_options_free(options);
  heif_encoder_release(encoder);
  heif_context_free(context);
  heif_image_release(image);
  return file.readAll();
}

// Changes the boxes of what heif_file() gives. Bytes are in hexadecimal.
class HeifEditor {
 public:
  explicit HeifEditor(QByteArray file) : file_(std::move(file)) {
    const qsizetype start = file_.indexOf("meta") - 4;
    meta_ = file_.mid(start, qFromBigEndian<quint32>(file_.constData() + start));
    file_.replace(start + 4, 4, "free");
  }

  // Within the last of `boxes`, which are nested. `at` counts from the end of its type.
  void replace(std::initializer_list<const char*> boxes, int at, int count, const QByteArray& hex) {
    const QByteArray bytes = QByteArray::fromHex(hex);
    meta_.replace(meta_.indexOf(*std::rbegin(boxes)) + 4 + at, count, bytes);
    for (const char* box : boxes) {
      char* size = meta_.data() + meta_.indexOf(box) - 4;
      qToBigEndian<quint32>(qFromBigEndian<quint32>(size) + bytes.size() - count, size);
    }
  }

  // Items are numbered in order, so `id` is also their count.
  void add_item(const QByteArray& id, const QByteArray& type, const QByteArray& data) {
    const auto hex = [](qsizetype n) { return QByteArray::number(n, 16).rightJustified(8, '0'); };
    const QByteArray bytes = QByteArray::fromHex(data);
    replace({"meta", "iinf"}, 4, 2,
            id + "00000015 696e6665 02000000" + id + "0000" + type.toHex() + "00");
    replace({"meta", "iloc"}, 6, 2,
            id + id + "0000" + hex(file_.size() + 8) + "0001 00000000" + hex(bytes.size()));
    file_ += QByteArray::fromHex(hex(8 + bytes.size())) + "mdat" + bytes;
  }

  // The new boxes come last, so that the pictures' offsets hold.
  QByteArray file() const { return file_ + meta_; }

 private:
  QByteArray file_;
  QByteArray meta_;
};

// Of a picture (item 1) with alpha (2). As in a phone's files, the alpha and some metadata then
// describe a tone map, which is no image.
inline QByteArray with_shared_references(const QByteArray& heif) {
  HeifEditor editor(heif);
  editor.add_item("0003", "tmap", "00");
  editor.add_item("0004", "Exif", "00000000");
  editor.replace({"meta", "iref"}, 4, 14,
                 "00000010 6175786c 0002 0002 0003 0001  00000010 64696d67 0003 0002 0001 0002"
                 "0000000e 63647363 0004 0001 0003");
  return editor.file();
}

// Of a picture without alpha, which becomes the one tile of a grid. The grid has the properties 2
// and 3, its size and its colours.
inline QByteArray as_grid(const QByteArray& heif, cv::Size size) {
  HeifEditor editor(heif);
  editor.add_item("0002", "grid",
                  QString::asprintf("00000000 %04x %04x", size.width, size.height).toLatin1());
  editor.replace({"meta", "iprp", "ipma"}, 4, 4, "00000002 0002 02 02 03");
  editor.replace({"meta", "pitm"}, 4, 2, "0002");
  editor.replace({"meta"}, 4, 0, "0000001a 69726566 00000000 0000000e 64696d67 0002 0001 0001");
  return editor.file();
}

// Without loss.
inline QByteArray jxl_file(const cv::Mat& pixels, int turn = 1, const QByteArray& icc = {}) {
  const JxlEncoderPtr encoder = JxlEncoderMake(nullptr);
  JxlBasicInfo info;
  JxlEncoderInitBasicInfo(&info);
  info.xsize = pixels.cols;
  info.ysize = pixels.rows;
  info.uses_original_profile = JXL_TRUE;
  info.orientation = static_cast<JxlOrientation>(turn);
  info.num_extra_channels = pixels.channels() - 3;
  info.alpha_bits = 8 * info.num_extra_channels;
  JxlEncoderSetBasicInfo(encoder.get(), &info);
  if (icc.isEmpty()) {
    JxlColorEncoding srgb;
    JxlColorEncodingSetToSRGB(&srgb, JXL_FALSE);
    JxlEncoderSetColorEncoding(encoder.get(), &srgb);
  } else {
    JxlEncoderSetICCProfile(encoder.get(), reinterpret_cast<const uint8_t*>(icc.data()),
                            icc.size());
  }
  JxlEncoderFrameSettings* settings = JxlEncoderFrameSettingsCreate(encoder.get(), nullptr);
  JxlEncoderSetFrameLossless(settings, JXL_TRUE);
  JxlEncoderFrameSettingsSetOption(settings, JXL_ENC_FRAME_SETTING_EFFORT, 2);
  const JxlPixelFormat format{static_cast<uint32_t>(pixels.channels()), JXL_TYPE_UINT8,
                              JXL_NATIVE_ENDIAN, 0};
  const size_t bytes = pixels.total() * pixels.elemSize();
  JxlEncoderAddImageFrame(settings, &format, pixels.clone().data, bytes);
  JxlEncoderCloseInput(encoder.get());
  size_t room = 2 * bytes + icc.size() + 4096;
  QByteArray file(static_cast<qsizetype>(room), '\0');
  auto* next = reinterpret_cast<uint8_t*>(file.data());
  JxlEncoderProcessOutput(encoder.get(), &next, &room);
  return file.chopped(static_cast<qsizetype>(room));
}

// `png` with another chunk after its header.
inline QByteArray with_chunk(QByteArray png, const char* name, const QByteArray& data) {
  const auto number = [](size_t value) {
    QByteArray bytes(4, '\0');
    qToBigEndian<quint32>(value, bytes.data());
    return bytes;
  };
  const QByteArray body = name + data;
  const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return png.insert(33, number(data.size()) + body + number(sum));
}

}  // namespace ads::test
