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
#include "core/training/mask_views.h"

namespace ads {

int train_mask_command(const QStringList& arguments) {
  CommandLine line("train mask DATA...",
                   "Trains the mask head on the outlines or source masks of the lists in DATA.");
  line.add("out", "FILE", "Write the weights here (default: mask-head.safetensors)");
  line.add("from", "FILE", "Go on from this head (default: from nothing)");
  line.add("without", "CLASS", "Leave out this class; it may be given more than once");
  line.add("examples", "N", "Train on this many random views (default: 4000)");
  line.add("epochs", "N", "Go through them this often (default: 12)");
  line.add("seed", "N", "Draw them from this seed (default: 1)");
  line.add_runtime_options();
  const QStringList sources = line.parse(arguments, 1, INT_MAX);
  const QString out = line.has("out") ? line.text("out") : "mask-head.safetensors";
  MaskTraining training;
  training.examples = line.integer("examples", 4000, 1, 100'000);
  training.epochs = line.integer("epochs", training.epochs, 1, 10'000);
  training.seed = line.integer("seed", training.seed, 0, INT_MAX);
  training.runtime = line.runtime();

  if (line.has("from")) training.start = read_weights(line.text("from"));
  const Collections photos = outlined_photos(sources, line.all("without"));
  files_of(sources, photos).prepare(out);
  keep_foreign_output(out);
  const Weights dinov2 = read_weights(fetch_on_console(line.store(), dinov2_model()));

  cv::RNG random(training.seed);
  ProgressBar bar("Preparing views", training.examples);
  training.example = [&](int index) {
    bar.show(index);
    const LabelledPixels view = random_mask_view(photos, random);
    return MaskExample{view.rgb, view.object};
  };
  // An interrupted run leaves its last epoch beside `out`, and `out` as it was.
  const QString checkpoint = out + ".partial";
  check_replaceable(checkpoint);
  training.epoch_done = [&](int epoch, double loss, const Weights& head) {
    write_file(checkpoint, to_safetensors(head));
    tell(QString("Epoch %1 of %2: loss %3.").arg(epoch).arg(training.epochs).arg(loss, 0, 'f', 4));
  };
  write_file(out, to_safetensors(networks().train_mask_head(dinov2, training)));
  QFile::remove(checkpoint);
  print(out + '\n');
  return kDone;
}

}  // namespace ads
