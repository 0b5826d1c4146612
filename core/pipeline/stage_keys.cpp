#include "core/pipeline/stage_keys.h"

#include <QDataStream>
#include <QIODevice>

#include "core/base/files.h"
#include "core/base/version.h"

namespace ads {
namespace {

template <typename Write>
QString key_after(const QString& before, const Write& write_choices) {
  if (before.isEmpty()) return {};
  QByteArray bytes;
  QDataStream stream(&bytes, QIODevice::WriteOnly);
  stream << before;
  write_choices(stream);
  return sha256(bytes);
}

}  // namespace

QString image_key(const ImageSpec& spec, const QString& sha256, const White& white) {
  return key_after(sha256, [&](QDataStream& key) {
    key << spec.picture.width() << spec.mirrored << white.value << white.guessed;
  });
}

QString alignment_key(const LoadedPair& images, const Method& method,
                      const Corrections& corrections) {
  const LoadedImage& source = images.source;
  if (images.target.sha256.isEmpty()) return {};
  return key_after(image_key(source.spec, source.sha256, source.white), [&](QDataStream& key) {
    key << image_key(images.target.spec, images.target.sha256, images.target.white) << method.engine
        << method.quality_given() << method.assumptions.text();
    for (const Side side : kSides) {
      const std::optional<Mask>& mask = images[side].mask;
      key << images[side].mask_sha256 << (mask ? mask->pixels().cols : 0)
          << images[side].spec.mask.automatic << prompt_bytes(corrections.prompts[side]);
    }
  });
}

QString realignment_key(const QString& of_alignment, const Corrections& corrections) {
  return key_after(correction_key(of_alignment, {.strokes = corrections.strokes}),
                   [](QDataStream&) {});
}

QString correction_key(const QString& of_alignment, const Corrections& corrections) {
  return key_after(of_alignment, [&](QDataStream& key) {
    key << quint64{corrections.strokes.size()};
    for (const auto& [points, radius, adds, side] : corrections.strokes) {
      key << radius << adds << side << quint64{points.size()};
      for (const Point& p : points) key << p.x << p.y;
    }
    for (const auto& [source, target] : corrections.landmarks) {
      key << source.x << source.y << target.x << target.y;
    }
  });
}

QString comparison_key(const QString& of_correction, const LoadedPair& images,
                       const Method& method) {
  return key_after(of_correction, [&](QDataStream& key) {
    key << images.source.spec.path << images.target.spec.path << images.source.spec.mask.path
        << images.target.spec.mask.path;
    key << inputs_of(images).warnings << method.pose << method.findings;
  });
}

QString maker_key(const EngineInfo& engine) {
  return key_after(kSourceChecksum,
                   [&](QDataStream& key) {
                     key << cv::getVersionString().c_str() << engine.name << engine.model
                         << engine.revision << engine.mask_head << engine.regressors
                         << engine.device << engine.precision << engine.features << engine.settings;
                   })
      .left(16);
}

QString choices_key(const PairSpec& pair) {
  const Method& method = pair.method;
  return key_after(correction_key(method.engine, pair.corrections), [&](QDataStream& key) {
    key << method.quality_given() << method.pose << method.white.value << method.white.guessed
        << method.findings << method.assumptions.text();
    for (const Side side : kSides) {
      const ImageSpec& image = pair.images[side];
      const cv::Size size = pair.corrections.sizes[side];
      key << size.width << size.height << prompt_bytes(pair.corrections.prompts[side])
          << image.mirrored << image.mask.label.value_or(-1) << image.mask.automatic;
      if (!image.picture.isNull()) key << image.picture.width() << sha256_of(image);
      if (!image.mask.saved.empty()) key << sha256_of(image.mask.saved);
    }
  });
}

}  // namespace ads
