#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>

// Its list of messages depends on the configuration that jpeglib.h brings.
#include <jerror.h>

#include "core/base/files.h"
#include "core/image/decoder.h"
#include "core/image/strips.h"

namespace ads {
namespace {

// libjpeg reports a failure by a call that must not return, and no exception may pass through it.
struct Libjpeg {
  QString name;
  jpeg_decompress_struct jpeg{};
  jpeg_error_mgr errors{};
  std::jmp_buf on_failure{};
  bool ran_out = false;

  explicit Libjpeg(QString file_name) : name(std::move(file_name)) {
    jpeg.err = jpeg_std_error(&errors);
    jpeg.client_data = this;
    errors.error_exit = [](j_common_ptr of) {
      std::longjmp(static_cast<Libjpeg*>(of->client_data)->on_failure, 1);
    };
    // After these warnings libjpeg would go on with made-up pixels. The others are harmless.
    errors.emit_message = [](j_common_ptr of, int /*level*/) {
      if (of->err->msg_code == JWRN_JPEG_EOF)
        static_cast<Libjpeg*>(of->client_data)->ran_out = true;
      for (const int code :
           {JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_ARITH_BAD_CODE, JWRN_MUST_RESYNC}) {
        if (of->err->msg_code == code) of->err->error_exit(of);
      }
    };
  }
  ~Libjpeg() { jpeg_destroy_decompress(&jpeg); }

  // `calls` must hold nothing that has a destructor.
  template <typename Calls>
  void run(const Calls& calls) {
    if (setjmp(on_failure) != 0) throw cannot_read(name, cause());
    calls();
  }

  QString cause() {
    if (ran_out) return "its JPEG data is cut short";
    if (errors.msg_code == JERR_OUT_OF_MEMORY) return "there is not enough memory";
    if (errors.msg_code == JERR_BAD_PRECISION) {
      return QString("%1-bit JPEG is not supported. Save it as PNG").arg(errors.msg_parm.i[0]);
    }
    std::array<char, JMSG_LENGTH_MAX> text{};
    errors.format_message(reinterpret_cast<j_common_ptr>(&jpeg), text.data());
    return QString("its JPEG data is damaged or of an unsupported kind (%1)").arg(text.data());
  }

  QByteArray icc() {
    JOCTET* profile = nullptr;
    unsigned int length = 0;
    run([&] { jpeg_read_icc_profile(&jpeg, &profile, &length); });
    const std::unique_ptr<JOCTET, decltype(&std::free)> owner(profile, std::free);
    if (length == 0) return {};
    return {reinterpret_cast<const char*>(profile), length};
  }

  // Once every row is read. A file may lack its end marker and nothing else, or whole scans too.
  bool lacks_data() const {
    if (!ran_out) return false;
    if (jpeg.arith_code != FALSE) return true;  // That coding cannot tell where its data ends.
    for (int i = 0; i < jpeg.num_components; ++i) {
      const auto unfinished = [](int bits) { return bits != 0; };
      if (jpeg.comp_info[i].quant_table == nullptr ||
          (jpeg.progressive_mode != FALSE && std::ranges::any_of(jpeg.coef_bits[i], unfinished))) {
        return true;
      }
    }
    return false;
  }
};

// Qt's reader would ignore a CMYK profile, paint a damaged part grey without a word, and hold the
// picture twice.
class JpegDecoder : public Decoder {
 public:
  JpegDecoder(QByteArray file, QString name) : file_(std::move(file)), library_(std::move(name)) {
    jpeg_decompress_struct* jpeg = &library_.jpeg;
    library_.run([&] {
      jpeg_create_decompress(jpeg);
      jpeg_mem_src(jpeg, reinterpret_cast<const uchar*>(file_.constData()), file_.size());
      jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);  // Where EXIF data is.
      jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xFFFF);  // Where a profile is.
      jpeg_read_header(jpeg, TRUE);
    });
    stored_ = checked_size(library_.name, jpeg->image_width, jpeg->image_height);
    for (jpeg_saved_marker_ptr at = jpeg->marker_list; at != nullptr; at = at->next) {
      const QByteArrayView block(at->data, at->data_length);
      if (block.startsWith("Exif") && !orientation_.changes_anything()) {
        orientation_ = exif_orientation(block);
      }
    }
  }

  cv::Size size() const override { return orientation_.upright(stored_); }

  // In sRGB already, so that CMYK is never held whole.
  RawImage read() override {
    jpeg_decompress_struct* jpeg = &library_.jpeg;
    const bool cmyk = jpeg->num_components == 4;
    jpeg->out_color_space = cmyk ? JCS_CMYK : JCS_RGB;
    cv::Mat strip(kStripRows, stored_.width, cmyk ? CV_8UC4 : CV_8UC3);
    const SrgbConverter to_srgb({library_.icc()}, strip.type());

    RawImage raw{.values = cv::Mat3b(size()), .orientation = orientation_};
    raw.density = cv::Size2d(jpeg->X_density, jpeg->Y_density);
    if (to_srgb.ignores_profile()) raw.warnings << ignored_profile_text(library_.name);
    library_.run([&] { jpeg_start_decompress(jpeg); });
    for (int top = 0; top < stored_.height; top += kStripRows) {
      const int rows = std::min(kStripRows, stored_.height - top);
      for (int y = 0; y < rows; ++y) {
        uchar* row = strip.ptr(y);
        library_.run([&] { jpeg_read_scanlines(jpeg, &row, 1); });
      }
      orientation_.place(to_srgb(strip.rowRange(0, rows)), top, raw.values);
    }
    if (library_.lacks_data()) throw cannot_read(library_.name, library_.cause());
    return raw;
  }

 private:
  QByteArray file_;
  Libjpeg library_;
  cv::Size stored_;
  Orientation orientation_;
};

}  // namespace

std::unique_ptr<Decoder> open_jpeg(QIODevice& file, const QString& name) {
  if (file.peek(3) != "\xFF\xD8\xFF") return nullptr;
  return std::make_unique<JpegDecoder>(file.readAll(), name);
}

}  // namespace ads
