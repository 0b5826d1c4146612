#include "core/image/jpeg_reader.h"

#include <array>
#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>

// Its list of messages depends on the configuration that jpeglib.h brings.
#include <jerror.h>

#include "core/base/files.h"
#include "core/image/colour.h"
#include "core/image/orientation.h"
#include "core/image/strips.h"

namespace ads {

// libjpeg reports a failure by a call that must not return, and no exception may pass through it.
struct JpegReader::Library {
  QString name;
  jpeg_decompress_struct jpeg{};
  jpeg_error_mgr errors{};
  std::jmp_buf on_failure{};

  explicit Library(QString file_name) : name(std::move(file_name)) {
    jpeg.err = jpeg_std_error(&errors);
    jpeg.client_data = this;
    errors.error_exit = [](j_common_ptr of) {
      std::longjmp(static_cast<Library*>(of->client_data)->on_failure, 1);
    };
    // After these warnings libjpeg would go on with made-up pixels. The others are harmless.
    errors.emit_message = [](j_common_ptr of, int /*level*/) {
      for (const int code : {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE,
                             JWRN_ARITH_BAD_CODE, JWRN_MUST_RESYNC}) {
        if (of->err->msg_code == code) of->err->error_exit(of);
      }
    };
  }
  ~Library() { jpeg_destroy_decompress(&jpeg); }

  // `calls` must hold nothing that has a destructor.
  template <typename Calls>
  void run(const Calls& calls) {
    if (setjmp(on_failure) != 0) throw cannot_read(name, cause());
    calls();
  }

  QString cause() {
    if (errors.msg_code == JWRN_JPEG_EOF) return "its JPEG data is cut short";
    if (errors.msg_code == JERR_OUT_OF_MEMORY) return "there is not enough memory";
    if (errors.msg_code == JERR_BAD_PRECISION) {
      return QString("%1-bit JPEG is not supported. Save it as PNG").arg(errors.msg_parm.i[0]);
    }
    std::array<char, JMSG_LENGTH_MAX> text{};
    errors.format_message(reinterpret_cast<j_common_ptr>(&jpeg), text.data());
    return QString("its JPEG data is damaged or of an unsupported kind (%1)").arg(text.data());
  }

  QColorSpace colour_space() {
    JOCTET* profile = nullptr;
    unsigned int length = 0;
    run([&] { jpeg_read_icc_profile(&jpeg, &profile, &length); });
    const std::unique_ptr<JOCTET, decltype(&std::free)> owner(profile, std::free);
    if (length == 0) return {};
    return QColorSpace::fromIccProfile({reinterpret_cast<const char*>(profile), length});
  }
};

JpegReader::JpegReader(QByteArray file, QString name)
    : file_(std::move(file)), library_(std::make_unique<Library>(std::move(name))) {
  jpeg_decompress_struct* jpeg = &library_->jpeg;
  library_->run([&] {
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, reinterpret_cast<const uchar*>(file_.constData()), file_.size());
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xFFFF);  // Where a profile is.
    jpeg_read_header(jpeg, TRUE);
  });
}

JpegReader::~JpegReader() = default;

cv::Size JpegReader::size() const {
  return cv::Size_<JDIMENSION>(library_->jpeg.image_width, library_->jpeg.image_height);
}

cv::Mat3b JpegReader::read() {
  jpeg_decompress_struct* jpeg = &library_->jpeg;
  const bool cmyk = jpeg->num_components == 4;
  jpeg->out_color_space = cmyk ? JCS_CMYK : JCS_RGB;
  cv::Mat strip(kStripRows, size().width, cmyk ? CV_8UC4 : CV_8UC3);
  const SrgbConverter to_srgb(library_->colour_space(), strip.type());
  const Orientation orientation = orientation_of(file_);

  cv::Mat3b rgb(orientation.upright(size()));
  library_->run([&] { jpeg_start_decompress(jpeg); });
  for (int top = 0; top < size().height; top += kStripRows) {
    const int rows = std::min(kStripRows, size().height - top);
    for (int y = 0; y < rows; ++y) {
      uchar* row = strip.ptr(y);
      library_->run([&] { jpeg_read_scanlines(jpeg, &row, 1); });
    }
    orientation.place(to_srgb(strip.rowRange(0, rows)), top, rgb);
  }
  return rgb;
}

}  // namespace ads
