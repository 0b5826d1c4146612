#include "core/figure/gif.h"

#include <memory>

#include <cgif.h>
#include <libimagequant.h>

#include "core/base/error.h"

namespace ads {
namespace {

void require_encoded(bool succeeded) {
  if (!succeeded) throw Error("The animation cannot be encoded as GIF.");
}

template <typename Thing>
std::unique_ptr<Thing, void (*)(Thing*)> owned(Thing* thing, void (*destroy)(Thing*)) {
  require_encoded(thing != nullptr);
  return {thing, destroy};
}

}  // namespace

QByteArray gif_of(const std::vector<GifFrame>& frames) {
  constexpr size_t kSampleEvery = 6;
  const QSize size = frames.front().picture.size();
  const auto settings = owned(liq_attr_create(), liq_attr_destroy);
  liq_set_speed(settings.get(), 8);
  const auto with_frame = [&](size_t index, const auto& use) {
    const QImage rgba = frames[index].picture.convertToFormat(QImage::Format_RGBA8888);
    const auto image = owned(
        liq_image_create_rgba(settings.get(), rgba.constBits(), size.width(), size.height(), 0),
        liq_image_destroy);
    require_encoded(use(image.get()) == LIQ_OK);
  };

  const auto colours = owned(liq_histogram_create(settings.get()), liq_histogram_destroy);
  for (size_t i = 0; i < frames.size(); ++i) {
    if (i % kSampleEvery != 0 && i + 1 < frames.size()) continue;
    with_frame(i, [&](liq_image* image) {
      return liq_histogram_add_image(colours.get(), settings.get(), image);
    });
  }
  liq_result* quantised = nullptr;
  require_encoded(liq_histogram_quantize(colours.get(), settings.get(), &quantised) == LIQ_OK);
  const auto mapping = owned(quantised, liq_result_destroy);
  liq_set_dithering_level(mapping.get(), 0.5F);

  QByteArray bytes;
  CGIF_Config config{};
  config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
  config.width = size.width();
  config.height = size.height();
  config.pContext = &bytes;
  config.pWriteFn = [](void* context, const uint8_t* data, size_t count) {
    static_cast<QByteArray*>(context)->append(reinterpret_cast<const char*>(data), count);
    return 0;
  };
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif(cgif_newgif(&config), cgif_close);
  require_encoded(gif != nullptr);
  std::vector<uint8_t> indices(size_t{config.width} * config.height);
  for (size_t i = 0; i < frames.size(); ++i) {
    with_frame(i, [&](liq_image* image) {
      return liq_write_remapped_image(mapping.get(), image, indices.data(), indices.size());
    });
    // Remapping tunes the colours a little, so each frame carries its own copy of them.
    const liq_palette& palette = *liq_get_palette(mapping.get());
    std::vector<uint8_t> table;
    for (unsigned k = 0; k < palette.count; ++k) {
      table.insert(table.end(), {palette.entries[k].r, palette.entries[k].g, palette.entries[k].b});
    }
    CGIF_FrameConfig frame{};
    frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    frame.pLocalPalette = table.data();
    frame.numLocalPaletteEntries = palette.count;
    frame.pImageData = indices.data();
    frame.delay = frames[i].hundredths;
    require_encoded(cgif_addframe(gif.get(), &frame) == CGIF_OK);
  }
  require_encoded(cgif_close(gif.release()) == CGIF_OK);
  return bytes;
}

}  // namespace ads
