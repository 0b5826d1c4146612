#pragma once

#include <optional>
#include <vector>

#include <QString>

#include "core/geometry/affine.h"

namespace ads {

// One specimen of a TPS file, as tpsDig writes them. Points are as the file has them: pixels, with
// y upwards from the bottom of the image. A missing one is NaN.
struct TpsRecord {
  int line = 0;  // Of its LM=, counted from 1.
  std::vector<Point> landmarks = {};
  std::vector<std::vector<Point>> curves = {};
  QString image = {};  // With forward slashes.
  QString id = {};
  std::optional<double> scale = {};  // Units per pixel.
  std::vector<std::vector<Point>> outlines = {};
  bool chain_coded = false;  // It has outlines that are not given as points.
  // The other landmark files are read as such records too, with y down from the top.
  QString file = {};
  bool y_down = false;
};

// NaN for what programs fill in for a missing point.
Point point_or_missing(Point p);

// Whether it places no point, as for a specimen that is not yet digitised.
bool is_blank(const TpsRecord& record);

// By its extension, or else its first line.
bool is_tps_file(const QString& path);

// At least one record. Comments, radii and variables are passed over. Throws an Error that names
// the line and the cause.
std::vector<TpsRecord> read_tps_file(const QString& path);

// As tpsDig writes them, with -1 -1 for a missing point. Whatever their names hold, they read
// rightly in geomorph too.
QByteArray tps_text(const std::vector<TpsRecord>& records);

// Turns a TPS file's points into an image's, and back.
std::vector<Point> with_y_flipped(std::vector<Point> points, int image_height);

}  // namespace ads
