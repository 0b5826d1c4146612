#include "core/evaluate/teapot_set.h"

#include <QDir>

#include "core/base/files.h"
#include "core/formats/csv.h"
#include "core/formats/pair_list.h"
#include "core/image/image_file.h"
#include "core/output/own_files.h"
#include "core/teapot/experiment.h"

namespace ads {
namespace {

QString teapot_picture_name(int pair, const char* role) {
  return QString("images/%1-%2.png").arg(pair, 4, 10, QChar('0')).arg(role);
}

// An older set goes whole, so that no list or picture of it stands among the new ones, even if this
// run is interrupted.
void clear_teapot_folder(const QDir& root, int pairs) {
  check_replaceable(root.filePath("pairs.csv"));
  QStringList older{"pairs.csv"};
  for (int pair = 1; pair <= pairs || root.exists(teapot_picture_name(pair, "source")); ++pair) {
    for (const char* role : {"source", "target", "mask"}) {
      const QString name = teapot_picture_name(pair, role);
      if (pair <= pairs) check_replaceable(root.filePath(name));
      if (is_own_file(root.filePath(name))) older << name;
    }
  }
  for (const QString& name : older) QFile::remove(root.filePath(name));
}

}  // namespace

QString write_teapot_set(const QString& folder, const TeapotSet& set,
                         const std::function<void(int)>& progress) {
  const QDir root(folder);
  clear_teapot_folder(root, set.pairs);
  make_folder(root.filePath("images"));
  QString list_path = root.filePath("pairs.csv");
  QStringList header{"source", "target", "source_mask"};
  for (const Measure measure : kTrueMeasures) header << "true_" + measure_name(measure);
  QByteArray list = csv_line(header);

  const ShapeSpace shapes;
  cv::RNG random(static_cast<uint64_t>(set.seed) * 0x9E3779B97F4A7C15 + 1);
  for (int pair = 1; pair <= set.pairs; ++pair) {
    const TeapotTraits from = random_traits(random);
    const TeapotTraits to = random_traits(random);
    const Rendering source = render_traits(shapes, set.component, from);
    QStringList cells;
    const auto save = [&](const char* role, const cv::Mat& pixels) {
      cells << teapot_picture_name(pair, role);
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
