#include "core/training/cnngeo_run.h"

#include <cmath>

#include <QFileInfo>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/models/model_store.h"
#include "core/models/networks.h"
#include "core/models/safetensors.h"
#include "core/training/random.h"
#include "core/training/warp_views.h"

namespace ads {
namespace {

constexpr auto kCheckpointVersion = "1";
constexpr int kLeastPhotos = 4;
constexpr int kMostValidationPhotos = 48;
constexpr int kStepsPerPhoto = 4;  // In time.

QStringList shuffled(QStringList paths, cv::RNG random) {
  for (int i = static_cast<int>(paths.size()) - 1; i > 0; --i) {
    paths.swapItemsAt(i, random.uniform(0, i + 1));
  }
  return paths;
}

// Everything that decides the weights. Files count by name and size, so a folder may be moved.
std::string identity_of(const CnngeoRun& run) {
  QStringList facts{
      QString("%1 %2 %3 %4").arg(run.rounds).arg(run.steps).arg(run.photos_at_once).arg(run.seed),
      sha256(to_safetensors(run.backbone))};
  for (const QString& path : run.photos) {
    const QFileInfo file(path);
    facts << file.fileName() << QString::number(file.size());
  }
  return sha256(facts.join('\n').toUtf8()).toStdString();
}

Weights read_checkpoint(const QString& path, const std::string& identity) {
  Weights checkpoint = read_weights(path);
  if (checkpoint.says("course") != identity) {
    throw cannot_read(path,
                      "it is the checkpoint of a run with other photographs or settings. Repeat "
                      "that run's command to finish it, or delete the file");
  }
  if (checkpoint.says("version") != kCheckpointVersion) {
    throw cannot_read(path, "it needs a newer ads");
  }
  return checkpoint;
}

QString losses_text(const WarpLosses& losses) {
  return QString("affine %1, TPS %2").arg(losses.affine, 0, 'f', 4).arg(losses.tps, 0, 'f', 4);
}

}  // namespace

Weights train_cnngeo(const CnngeoRun& run) {
  if (run.photos.size() < kLeastPhotos) {
    throw Error(QString("Training needs at least %1 photographs, and there are %2.")
                    .arg(kLeastPhotos)
                    .arg(run.photos.size()));
  }
  cv::RNG random = generator(run.seed, 0);
  const QStringList all = shuffled(run.photos, random);
  const int held = std::clamp(static_cast<int>(all.size()) / 10, 2, kMostValidationPhotos);
  const QStringList photos = all.mid(held);
  run.tell(QString("Training on %1 photographs; %2 more are for validation.")
               .arg(photos.size())
               .arg(held));

  TrainerSetup setup{
      .backbone = run.backbone,
      .checkpoint = {},
      .validation = {held,
                     [&](int i) { return random_warp_views(read_image(all[i]).rgb, random); }},
      .cells_from_knots = cells_from_knots(),
      .seed = run.seed,
      .runtime = run.runtime};
  const std::string identity = identity_of(run);
  int first = 0;
  if (QFileInfo::exists(run.checkpoint_path)) {
    setup.checkpoint = read_checkpoint(run.checkpoint_path, identity);
    first = QString::fromStdString(setup.checkpoint->says("rounds_done")).toInt();
    run.tell(QString("Going on after round %1.").arg(first));
  }
  const std::unique_ptr<CnngeoTrainer> trainer = networks().make_cnngeo_trainer(setup);

  const int count = run.photos_at_once;
  const qint64 work = qint64{count} * kStepsPerPhoto + 2 * qint64{run.steps};
  for (int round = first; round < run.rounds; ++round) {
    random = generator(run.seed, round + 1);
    const auto advance = [&](qint64 done) {
      run.progress((round - first) * work + done, (run.rounds - first) * work);
    };
    // A small folder is gone through several times, under new warps.
    const auto views = [&](int i) {
      advance(qint64{i} * kStepsPerPhoto);
      return random_warp_views(read_image(photos[(qint64{round} * count + i) % photos.size()]).rgb,
                               random);
    };
    const WarpLosses losses = trainer->train(
        {.source = {count, views},
         .steps = run.steps,
         .seed = static_cast<int>(random.next() / 2),
         .from = static_cast<double>(round) / run.rounds,
         .to = (round + 1.0) / run.rounds,
         .step_done = [&](int step) { advance(qint64{count} * kStepsPerPhoto + step); }});
    if (!std::isfinite(losses.affine + losses.tps)) throw Error("Training has diverged.");

    Weights checkpoint = trainer->checkpoint();
    checkpoint.metadata = {{"format", "ads-cnngeo-checkpoint"},
                           {"version", kCheckpointVersion},
                           {"course", identity},
                           {"rounds_done", std::to_string(round + 1)}};
    write_file(run.checkpoint_path, to_safetensors(checkpoint, Stored::fp32));
    run.tell(QString("Round %1 of %2. Loss: %3. Validation loss: %4.")
                 .arg(round + 1)
                 .arg(run.rounds)
                 .arg(losses_text(losses), losses_text(trainer->validation_losses())));
  }
  return trainer->regressors();
}

}  // namespace ads
