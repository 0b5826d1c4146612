#pragma once

#include <QImage>

namespace ads {

// `picture` as 8-bit RGBA in sRGB, through its RGB or grey profile if it has one.
QImage in_srgb(QImage picture);

}  // namespace ads
