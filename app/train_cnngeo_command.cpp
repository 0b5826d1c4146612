#include <QFileInfo>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/outputs.h"
#include "core/base/files.h"
#include "core/base/protected_files.h"
#include "core/formats/image_folder.h"
#include "core/models/cnngeo_weights.h"
#include "core/models/safetensors.h"
#include "core/training/cnngeo_run.h"

namespace ads {

int train_cnngeo_command(const QStringList& arguments) {
  CommandLine line(
      "train cnngeo FOLDER...",
      "Trains the cnngeo engine on warps of the photographs in each FOLDER and below.\n"
      "After an interruption, the same command goes on from the last whole round.");
  line.add("out", "FILE", "Write the weights here (default: cnngeo.safetensors)");
  line.add("backbone", "FILE", "Use this ResNet or VGG-16, in safetensors (default: ResNet-18)");
  line.add("rounds", "N", "Train for this many rounds (default: 4)");
  line.add("photos", "N", "Warp this many photographs in a round (default: 400)");
  line.add("steps", "N", "Take this many steps in a round, for each network (default: 1000)");
  line.add("seed", "N", "Draw everything from this seed (default: 1)");
  line.add_runtime_options();
  const QStringList folders = line.parse(arguments, 1, INT_MAX);
  const QString out = line.has("out") ? line.text("out") : "cnngeo.safetensors";
  CnngeoRun run;
  run.rounds = line.integer("rounds", run.rounds, 1, 10'000);
  run.photos_at_once = line.integer("photos", run.photos_at_once, 2, 4000);
  run.steps = line.integer("steps", run.steps, 1, 1'000'000);
  run.seed = line.integer("seed", run.seed, 0, INT_MAX);
  run.runtime = line.runtime();
  run.checkpoint_path = out + ".checkpoint";
  for (const QString& folder : folders) {
    for (const QString& path : images_under(folder)) run.photos << folder + '/' + path;
  }
  ProtectedFiles(run.photos + QStringList(line.text("backbone"))).prepare(out);
  keep_foreign_output(out);

  const bool own = line.has("backbone");
  const HubModel& standard = hub_model("resnet18");
  run.backbone = backbone_part(
      read_weights(own ? line.text("backbone") : fetch_on_console(line.store(), standard)));

  std::optional<ProgressBar> bar;
  run.tell = tell;
  run.progress = [&](qint64 done, qint64 total) {
    if (!bar) bar.emplace("Training", total);
    bar->show(done);
  };
  Weights weights = train_cnngeo(run);
  bar.reset();
  // The user's backbone goes into the file, which then stands alone.
  if (own) copy_arrays(run.backbone, "", weights, "backbone.");
  const QString name = own ? QFileInfo(line.text("backbone")).fileName() : standard.name;
  write_file(out, to_safetensors(as_cnngeo_weights(std::move(weights), name),
                                 own ? Stored::fp32 : Stored::fp16));
  QFile::remove(run.checkpoint_path);
  print(out + '\n');
  return kDone;
}

}  // namespace ads
