#include <mutex>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/outputs.h"
#include "app/training_data.h"
#include "core/base/files.h"
#include "core/models/networks.h"
#include "core/models/safetensors.h"
#include "core/training/keypoint_photos.h"
#include "core/training/rotation_views.h"

namespace ads {

int train_rotation_command(const QStringList& arguments) {
  CommandLine line("train rotation DATA...",
                   "Gives features a head that tells which way is up. It learns from the upright\n"
                   "photographs of the lists in DATA, which have outlines or source masks.");
  line.add("out", "FILE", "Write the features here (default: features.safetensors)");
  line.add("from", "FILE", "Give it to these features (default: those in use)");
  line.add("spair", "DIR", "Learn from this SPair-71k folder's training photographs too");
  line.add("views", "N", "Take this many views of each photograph (default: 2)");
  line.add_runtime_options();
  const QStringList sources = line.parse(arguments, 1, INT_MAX);
  const QString out = line.has("out") ? line.text("out") : "features.safetensors";
  const QString from =
      line.has("from") ? line.text("from") : line.store().path_in_use(OwnModel::features);

  Collections collections = outlined_photos(sources, {});
  if (line.has("spair")) {
    collections.emplace_back();
    for (const KeypointPhoto& photo : spair_training_photos(line.text("spair"))) {
      const auto& [x, y, width, height] = photo.box;
      collections.back().push_back(
          {photo.path, photo.category, {{x, y}, {x + width, y}, photo.box.br(), {x, y + height}}});
    }
  }
  std::vector<LabelledPhoto> photos;
  for (const auto& collection : collections)
    std::ranges::copy(collection, std::back_inserter(photos));
  RotationTraining training{
      .examples = line.integer("views", 2, 1, 16) * static_cast<int>(photos.size()),
      .runtime = line.runtime()};
  files_of(sources + QStringList(from), collections).prepare(out);
  keep_foreign_output(out);
  const Weights features = read_weights(from);
  const Weights dinov2 = read_weights(fetch_on_console(line.store(), dinov2_model()));

  ProgressBar bar("Preparing views", training.examples);
  std::mutex showing;
  int done = 0;
  training.example = [&](int index) {
    RotationExample example = rotation_view(photos, index);
    const std::scoped_lock lock(showing);
    bar.show(++done);
    return example;
  };
  training.epoch_done = [&](int epoch, double loss) {
    tell(QString("Epoch %1 of %2: loss %3.").arg(epoch).arg(training.epochs).arg(loss, 0, 'f', 4));
  };
  write_file(out, to_safetensors(networks().train_rotation_head(dinov2, features, training)));
  print(out + '\n');
  return kDone;
}

}  // namespace ads
