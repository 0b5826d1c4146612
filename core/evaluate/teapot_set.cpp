#include "core/evaluate/teapot_set.h"

#include <QDir>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/lists/csv.h"
#include "core/lists/pair_list.h"
#include "core/teapot/experiment.h"

namespace ads {

QString write_teapot_set(const QString& folder, const TeapotSet& set,
                         const std::function<void(int)>& progress) {
  const QDir root(folder);
  make_folder(root.filePath("images"));
  // An older list must not describe newer pictures if this run is interrupted.
  QString list_path = root.filePath("pairs.csv");
  QStringList header{"source", "target", "source_mask"};
  for (const Measure measure : kTrueMeasures) header << "true_" + measure_name(measure);
  QByteArray list = csv_line(header);
  if (QFileInfo::exists(list_path) && !read_file(list_path).startsWith(list)) {
    throw cannot_write(list_path, "another list is there. Choose another folder");
  }
  QFile::remove(list_path);

  const ShapeSpace shapes;
  cv::RNG random(static_cast<uint64_t>(set.seed) * 0x9E3779B97F4A7C15 + 1);
  for (int pair = 1; pair <= set.pairs; ++pair) {
    const TeapotTraits from = random_traits(random);
    const TeapotTraits to = random_traits(random);
    const Rendering source = render_traits(shapes, set.component, from);
    QStringList cells;
    const auto save = [&](const char* role, const cv::Mat& pixels) {
      cells << QString("images/%1-%2.png").arg(pair, 4, 10, QChar('0')).arg(role);
      write_png(root.filePath(cells.back()), to_qimage(pixels));
    };
    save("source", source.rgb);
    save("target", render_traits(shapes, set.component, to).rgb);
    save("mask", source.mask);
    for (const double truth :
         {std::abs(to.shape - from.shape), to.scale / from.scale, to.scale / from.scale,
          to.degrees - from.degrees, to.place.x - from.place.x, to.place.y - from.place.y,
          std::abs(to.blend - from.blend)}) {
      cells << QString::number(truth, 'f', 6);
    }
    list += csv_line(cells);
    if (progress) progress(pair);
  }
  write_file(list_path, list);
  return list_path;
}

}  // namespace ads
