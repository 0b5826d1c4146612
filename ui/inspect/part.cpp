#include "ui/inspect/part.h"

#include <QJsonDocument>

#include "core/base/files.h"
#include "core/figure/framing.h"
#include "core/figure/inspection_report.h"
#include "core/image/resample.h"
#include "core/store/alignment_json.h"

namespace ads {
namespace {

QImage part_thumbnail(const std::shared_ptr<const Comparison>& comparison) {
  constexpr int kSide = 88;  // Sharp at scale factor 2.
  const cv::Mat3b& rgb = comparison->inputs.target.image.rgb;
  Scene scene;
  scene.target = Photo(rgb);
  scene.comparison = comparison;
  const cv::Rect2d box = comparison->findings.empty() ? object_frame(scene, Side::target)
                                                      : finding_frame(scene, 0, Side::target);
  const cv::Mat3b part =
      rgb(cv::Rect(cv::Point(box.tl()), cv::Size(cvCeil(box.width), cvCeil(box.height))) &
          cv::Rect({}, rgb.size()));
  return part.empty() ? QImage() : to_qimage(resized(part, reduced(part.size(), kSide))).copy();
}

}  // namespace

Part judge_part(const Inspector& inspector, const QString& path, const std::stop_token& stop) {
  Part part{.judgement = {path}, .stamp = stamp_of(path)};
  try {
    // First, so that a file that changes meanwhile does not pass for the one that was judged.
    part.sha256.target = sha256_of_file(path);
    const auto [judgement, comparison] = inspector.inspect(path, stop);
    if (comparison) {
      const Inputs& inputs = comparison->inputs;
      part.template_path = inputs.source.name;
      part.sha256.source = sha256_of_file(part.template_path);
      part.sizes = {inputs.source.image.size(), inputs.target.image.size()};
      part.thumbnail = part_thumbnail(comparison);
      part.alignment = alignment_json(comparison->alignment);
    }
    part.judgement = judgement;
  } catch (const Error& error) {
    part.judgement.reason = message_of(error);
  }
  return part;
}

PairRequest request_for(const Part& part, const Method& method, const QString& against) {
  PairRequest request{.pair = {.method = method}, .keeps_method = true};
  request.judged = {part.judgement.image, verdict_sentence(part.judgement), against,
                    part.judgement.findings};
  if (part.alignment.isEmpty()) return request;
  const Alignment alignment = read_alignment(Field(part.alignment), part.sizes);
  request.pair.images = {{part.template_path}, {part.judgement.image}};
  request.pair.saved = std::make_shared<const SavedResult>(
      SavedResult{part.sha256,
                  method,
                  {part.sizes},
                  alignment,
                  alignment,
                  sha256(QJsonDocument(part.alignment).toJson() + part.sha256.target.toLatin1())});
  return request;
}

}  // namespace ads
