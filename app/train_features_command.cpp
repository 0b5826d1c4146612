#include <QFile>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/outputs.h"
#include "app/training_data.h"
#include "core/base/files.h"
#include "core/models/networks.h"
#include "core/models/safetensors.h"
#include "core/output/own_files.h"
#include "core/training/feature_batches.h"

namespace ads {

int train_features_command(const QStringList& arguments) {
  CommandLine line(
      "train features SPAIR DATA...",
      "Tunes DINOv2's last blocks for matching, and their mask heads, on the training\n"
      "keypoints of an SPair-71k folder and the outlines or source masks in DATA.");
  line.add("out", "FILE", "Write the weights here (default: features.safetensors)");
  line.add("from", "FILE", "Go on from these features, not from DINOv2's own");
  line.add("without", "CLASS", "Leave out this class; it may be given more than once");
  line.add("steps", "N", "Take this many steps (default: 1000)");
  line.add("scenes", "N", "Draw this many scenes from DATA (default: 700)");
  line.add("seed", "N", "Draw everything from this seed (default: 1)");
  line.add_runtime_options();
  const QStringList sources = line.parse(arguments, 2, INT_MAX);
  const QString out = line.has("out") ? line.text("out") : "features.safetensors";
  const QStringList without = line.all("without");

  FeatureTraining training;
  training.steps = line.integer("steps", training.steps, 1, 1'000'000);
  training.runtime = line.runtime();
  FeatureData data;
  data.seed = line.integer("seed", data.seed, 0, INT_MAX);
  data.scenes = line.integer("scenes", data.scenes, 1, 20'000);

  data.keypoint_photos = spair_training_photos(sources[0]);
  std::erase_if(data.keypoint_photos,
                [&](const KeypointPhoto& photo) { return without.contains(photo.category); });
  if (data.keypoint_photos.empty())
    throw cannot_read(sources[0], "--without leaves none of its photographs");
  tell(QString("Training on the keypoints of %1 photographs.").arg(data.keypoint_photos.size()));
  data.outlined_photos = outlined_photos(sources.mid(1), without);
  ProtectedFiles inputs = files_of(sources, data.outlined_photos);
  for (const KeypointPhoto& photo : data.keypoint_photos) {
    for (const QString& path : {photo.path, photo.labels_path}) inputs.add(path);
  }
  Weights start;
  if (line.has("from")) {
    inputs.add(line.text("from"));
    start = read_weights(line.text("from"));
    training.start = &start;
  }
  inputs.prepare(out);
  keep_foreign_output(out);
  const Weights dinov2 = read_weights(fetch_on_console(line.store(), dinov2_model()));

  // An interrupted run leaves its last report's weights beside `out`, and `out` as it was.
  constexpr int kStepsInReport = 50;
  const QString partial = out + ".partial";
  check_replaceable(partial);
  ProgressBar bar("Training", training.steps);
  FeatureLosses mean;
  training.batch = [&](int step) { return feature_batch(data, step); };
  training.step_done = [&](int step, const FeatureLosses& losses, const auto& features) {
    bar.show(step);
    mean.matching += losses.matching / kStepsInReport;
    mean.masks += losses.masks / kStepsInReport;
    mean.drift += losses.drift / kStepsInReport;
    if (step % kStepsInReport != 0) return;
    write_file(partial, to_safetensors(features()));
    tell(QString::asprintf("Step %d of %d. Loss: matching %.3f, masks %.3f, drift %.3f.", step,
                           training.steps, mean.matching, mean.masks, mean.drift));
    mean = {};
  };
  const Weights head = read_weights(line.store().path_in_use(OwnModel::mask_head));
  write_file(out, to_safetensors(networks().train_features(dinov2, head, training)));
  QFile::remove(partial);
  print(out + '\n');
  return kDone;
}

}  // namespace ads
