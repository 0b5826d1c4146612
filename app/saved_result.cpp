#include "app/saved_result.h"

#include <QDir>
#include <QJsonDocument>

#include "core/figure/heatmap.h"
#include "core/image/float_tiff.h"
#include "core/image/image_file.h"
#include "core/measure/flow_file.h"
#include "core/measure/result_json.h"
#include "core/measure/target_object.h"
#include "core/output/file_set.h"

namespace ads {

namespace {

QStringList saved_names() {
  return {"aligned.png", "deformed.png",     "heatmap.png", "source-mask.png", "target-mask.png",
          "error.tif",   "inverse-flow.flo", "flow.flo",    "result.json"};
}

}  // namespace

void save_result(const QString& folder, const Comparison& comparison, Convention convention) {
  FileSet files(folder, saved_names());
  const auto save = [&](const char* name, const cv::Mat& pixels) {
    files.add(name).write(png_of(to_qimage(pixels)));
  };
  const auto black_beyond_edge = [&](Stage stage) {
    const Image& image = comparison.pictures.source[stage];
    return image.rgb.clone().setTo(0, ~image.alpha);
  };
  save("aligned.png", black_beyond_edge(Stage::aligned));
  save("deformed.png", black_beyond_edge(Stage::deformed));
  save("heatmap.png", heatmap(comparison, heatmap_range(comparison)));
  save("source-mask.png", comparison.alignment.source_mask.at_image_size());
  save("target-mask.png", target_object(comparison).at_image_size());
  write_float_tiff(files.add("error.tif"), comparison.pictures.error);
  write_inverse_flow(files.add("inverse-flow.flo"), comparison.source_from_target,
                     comparison.inputs.source.image.size());
  write_flow(files.add("flow.flo"), comparison.source_from_target,
             comparison.inputs.target.image.size());
  files.add("result.json").write(QJsonDocument(to_json(comparison, convention)).toJson());
  files.commit();
}

QStringList saved_files(const QString& folder) {
  QStringList paths = saved_names();
  for (QString& path : paths) path = QDir(folder).filePath(path);
  return paths;
}

}  // namespace ads
