#pragma once

#include <QByteArray>

#include <opencv2/core.hpp>

// What libheif does not do with the boxes of a HEIF file (ISO/IEC 23008-12).
namespace ads {

// libheif before 1.19 refuses a file in which a gain map, a matte or metadata describes more than
// one item, or one that is no image; iOS 18 writes both. This leaves only what describes the main
// picture or its tiles. All else in `file` keeps its place, and a damaged one is left as it is.
void drop_references_to_other_items(QByteArray& file);

// Whether no picture in `file` is coded with chroma.
bool heif_is_monochrome(const QByteArray& file);

// As RawImage has it, from the `pasp` property.
cv::Size2d heif_density(const QByteArray& file);

}  // namespace ads
