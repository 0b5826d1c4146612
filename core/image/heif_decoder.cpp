#include <libheif/heif.h>

#include "core/base/files.h"
#include "core/image/decoder.h"
#include "core/image/heif_boxes.h"

namespace ads {
namespace {

template <typename Thing, auto kRelease>
using HeifPointer = std::unique_ptr<Thing, decltype([](Thing* thing) { kRelease(thing); })>;

// libheif applies the file's own crop, turn and mirror. Its EXIF data only repeats them.
class HeifDecoder : public Decoder {
 public:
  HeifDecoder(QByteArray file, QString name) : file_(std::move(file)), name_(std::move(name)) {
    [[maybe_unused]] static const heif_error kStarted = heif_init(nullptr);
    if (heif_get_version_number() < 0x01130000) drop_references_to_other_items(file_);
    context_.reset(heif_context_alloc());
    heif_context_set_max_decoding_threads(context_.get(), cv::getNumThreads());
    check(heif_context_read_from_memory_without_copy(context_.get(), file_.constData(),
                                                     file_.size(), nullptr));
    heif_image_handle* handle = nullptr;
    check(heif_context_get_primary_image_handle(context_.get(), &handle));
    handle_.reset(handle);
    size_ = checked_size(name_, heif_image_handle_get_width(handle),
                         heif_image_handle_get_height(handle));
  }

  cv::Size size() const override { return size_; }

  RawImage read() override {
    const bool alpha = heif_image_handle_has_alpha_channel(handle_.get()) != 0;
    const bool deep = heif_image_handle_get_luma_bits_per_pixel(handle_.get()) > 8;
    const heif_chroma layout =
        deep ? (alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE)
             : (alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB);
    heif_image* decoded = nullptr;
    const heif_error status =
        heif_decode_image(handle_.get(), &decoded, heif_colorspace_RGB, layout, nullptr);
    const HeifPointer<heif_image, heif_image_release> image(decoded);
    check(status);

    constexpr heif_channel kAll = heif_channel_interleaved;
    int stride = 0;
    uint8_t* pixels = heif_image_get_plane(decoded, kAll, &stride);
    const cv::Size size = checked_size(name_, heif_image_get_width(decoded, kAll),
                                       heif_image_get_height(decoded, kAll));
    const double white = (1 << heif_image_get_bits_per_pixel_range(decoded, kAll)) - 1;
    RawImage raw = raw_image_of(
        cv::Mat(size, CV_MAKETYPE(deep ? CV_16U : CV_8U, alpha ? 4 : 3), pixels, stride), white);
    raw.white = white;
    raw.density = heif_density(file_);
    if (heif_is_monochrome(file_)) expand_limited_grey(raw);
    raw.premultiplied = heif_image_handle_is_premultiplied_alpha(handle_.get()) != 0;
    raw.profile = profile(decoded);
    if (const Orientation turn = unapplied_orientation(); turn.changes_anything()) {
      raw.warnings << QString(
                          "“%2” has EXIF orientation %1, but no turn of its own. Only that "
                          "counts in this format, so it is read as it is stored.")
                          .arg(turn.exif)
                          .arg(name_);
    }
    return raw;
  }

 private:
  void check(const heif_error& error) const {
    if (error.code == heif_error_Ok) return;
    throw cannot_read(name_,
                      QString("its HEIC or AVIF data is damaged, cut short or of an unsupported "
                              "kind (%1)")
                          .arg(QString::fromUtf8(error.message).simplified()));
  }

  // libheif expands a limited range only where there is chroma, so a picture without any is taken
  // as it is stored.
  void expand_limited_grey(RawImage& raw) const {
    heif_image* stored = nullptr;
    const heif_error status = heif_decode_image(handle_.get(), &stored, heif_colorspace_undefined,
                                                heif_chroma_undefined, nullptr);
    const HeifPointer<heif_image, heif_image_release> image(stored);
    check(status);
    // Tiles come joined as RGB, each channel with the stored values.
    const bool tiled = heif_image_get_colorspace(stored) == heif_colorspace_RGB;
    if (!tiled && heif_image_get_chroma_format(stored) != heif_chroma_monochrome) return;
    const heif_channel grey = tiled ? heif_channel_R : heif_channel_Y;
    heif_color_profile_nclx* stated = nullptr;
    heif_image_handle_get_nclx_color_profile(handle_.get(), &stated);
    if (stated == nullptr) heif_image_get_nclx_color_profile(stored, &stated);
    const HeifPointer<heif_color_profile_nclx, heif_nclx_color_profile_free> owner(stated);
    const cv::Size size(heif_image_get_width(stored, grey), heif_image_get_height(stored, grey));
    if (stated == nullptr || stated->full_range_flag != 0 || size != raw.values.size()) return;

    const int bits = heif_image_get_bits_per_pixel_range(stored, grey);
    int stride = 0;
    uint8_t* luma = heif_image_get_plane(stored, grey, &stride);
    raw.values = cv::Mat(size, bits > 8 ? CV_16U : CV_8U, luma, stride).clone();
    raw.black = std::ldexp(16, bits - 8);
    raw.white = std::ldexp(235, bits - 8);
  }

  // Some converters copy a JPEG's EXIF data, and may or may not have turned the pixels.
  Orientation unapplied_orientation() const {
    const QByteArrayView boxes =
        QByteArrayView(file_).first(std::max<qsizetype>(0, file_.indexOf("mdat")));
    heif_item_id id = 0;
    if (boxes.contains("irot") || boxes.contains("imir") ||
        heif_image_handle_get_list_of_metadata_block_IDs(handle_.get(), "Exif", &id, 1) < 1) {
      return {};
    }
    QByteArray block(static_cast<qsizetype>(heif_image_handle_get_metadata_size(handle_.get(), id)),
                     '\0');
    check(heif_image_handle_get_metadata(handle_.get(), id, block.data()));
    return exif_orientation(block.mid(4));  // After an offset.
  }

  ColourProfile profile(const heif_image* decoded) const {
    QByteArray icc(
        static_cast<qsizetype>(heif_image_handle_get_raw_color_profile_size(handle_.get())), '\0');
    if (!icc.isEmpty()) {
      check(heif_image_handle_get_raw_color_profile(handle_.get(), icc.data()));
      return {icc};
    }
    // A picture in tiles may state its colours only on those.
    icc.resize(static_cast<qsizetype>(heif_image_get_raw_color_profile_size(decoded)));
    if (!icc.isEmpty()) {
      check(heif_image_get_raw_color_profile(decoded, icc.data()));
      return {icc};
    }
    heif_color_profile_nclx* stated = nullptr;
    heif_image_handle_get_nclx_color_profile(handle_.get(), &stated);
    const HeifPointer<heif_color_profile_nclx, heif_nclx_color_profile_free> owner(stated);
    if (stated == nullptr) return {};
    return {.code = ColourCode{stated->color_primaries, stated->transfer_characteristics}};
  }

  QByteArray file_;
  QString name_;
  HeifPointer<heif_context, heif_context_free> context_;
  HeifPointer<heif_image_handle, heif_image_handle_release> handle_;
  cv::Size size_;
};

}  // namespace

std::unique_ptr<Decoder> open_heif(QIODevice& file, const QString& name) {
  // Films have the same container, and other brands.
  const QByteArray start = file.peek(64);
  const bool still = start.contains("mif1") || start.contains("heic") || start.contains("avif");
  if (start.mid(4, 4) != "ftyp" || !still) return nullptr;
  return std::make_unique<HeifDecoder>(file.readAll(), name);
}

}  // namespace ads
