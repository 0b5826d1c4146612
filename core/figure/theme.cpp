#include "core/figure/theme.h"

#include <array>

namespace ads {

Theme theme_on(const QColor& paper) {
  const bool dark = paper.lightness() < 128;
  const auto pick = [dark](QRgb on_light, QRgb on_dark) {
    return QColor(dark ? on_dark : on_light);
  };
  const QColor ink = pick(0x1b1e23, 0xe9ebee);
  return {.paper = paper,
          .well = blend(paper, Qt::black, dark ? 0.3 : 0.06),
          .ink = ink,
          .muted = blend(paper, ink, 0.66),
          .rule = blend(paper, ink, 0.14),
          .pose = pick(0x2160cf, 0x78aeff),
          .shape = pick(0x087a5c, 0x4ad3a4),
          .appearance = pick(0xb94a06, 0xffa566),
          .warning = pick(0x8f6200, 0xf0c552),
          .error = pick(0xc22a32, 0xff8a8a)};
}

QColor blend(const QColor& from, const QColor& to, double share) {
  const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
  return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor series_colour(size_t index) {
  constexpr std::array<QRgb, 10> kColours{0x3d8bf2, 0xf2892c, 0x2fb872, 0xe8505b, 0xa070e8,
                                          0x22b8cf, 0xe86fc0, 0xb0b52a, 0xb07a50, 0x8793a6};
  return kColours.at(index % kColours.size());
}

}  // namespace ads
