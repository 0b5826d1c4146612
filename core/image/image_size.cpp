#include "core/image/image_size.h"

#include <QFile>
#include <QFileInfo>
#include <QImageReader>

#include "core/image/orientation.h"

namespace ads {

std::optional<cv::Size> upright_size(const QString& path) {
  QFile file(path);
  if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) return std::nullopt;
  QImageReader reader(&file);
  reader.setDecideFormatFromContent(true);
  const QSize stored = reader.size();
  if (stored.isEmpty()) return std::nullopt;
  Orientation orientation;
  if (reader.format() == "tiff") {
    orientation.transposes = reader.transformation() & QImageIOHandler::TransformationRotate90;
  } else if (const uchar* bytes = file.map(0, file.size())) {
    orientation =
        orientation_of(QByteArray::fromRawData(reinterpret_cast<const char*>(bytes), file.size()));
  }
  return orientation.upright(cv::Size(stored.width(), stored.height()));
}

}  // namespace ads
