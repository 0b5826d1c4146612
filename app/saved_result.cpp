#include "app/saved_result.h"

#include <QDir>
#include <QJsonDocument>

#include "core/base/files.h"
#include "core/figure/heatmap.h"
#include "core/image/image_file.h"
#include "core/measure/flow_file.h"
#include "core/measure/result_json.h"

namespace ads {

void save_result(const QString& folder, const Comparison& comparison, Convention convention) {
  make_folder(folder);
  QDir dir(folder);
  dir.remove("result.json");
  const auto save = [&](const char* name, const cv::Mat& pixels) {
    write_png(dir.filePath(name), to_qimage(pixels));
  };
  const auto black_beyond_edge = [&](Stage stage) {
    const Image& image = comparison.pictures.source[stage];
    return image.rgb.clone().setTo(0, ~image.alpha);
  };
  save("aligned.png", black_beyond_edge(Stage::aligned));
  save("deformed.png", black_beyond_edge(Stage::deformed));
  save("heatmap.png", heatmap(comparison, heatmap_range(comparison)));
  save("source-mask.png", comparison.alignment.source_mask.at_image_size());
  write_flow(dir.filePath("flow.flo"), comparison.source_from_target,
             comparison.inputs.target.image.size());
  write_file(dir.filePath("result.json"), QJsonDocument(to_json(comparison, convention)).toJson());
}

bool has_saved_result(const QString& folder) {
  return QDir(folder).exists("result.json");
}

}  // namespace ads
