#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "core/align/cnngeo/warp_network.h"
#include "core/base/files.h"
#include "core/models/cnngeo_weights.h"
#include "core/models/networks.h"
#include "core/models/safetensors.h"

namespace ads {
namespace {

Weights converted(const QString& path, const QString& python) {
  QFile checkpoint(path);
  open_for_reading(checkpoint);
  // Python looks for modules beside its script, so that goes in a folder of its own.
  const QTemporaryDir folder;
  if (!folder.isValid()) throw cannot_write(folder.path(), folder.errorString());
  const QString script = folder.filePath("convert_checkpoint.py");
  const QString out = folder.filePath("checkpoint.safetensors");
  write_file(script, read_file(":/models/convert_checkpoint.py"));

  QProcess process;
  process.start(python, {script, QFileInfo(path).absoluteFilePath(), out});
  if (!process.waitForFinished(-1)) {
    throw cannot_read(path,
                      "converting it needs Python, and “" + python + "” did not run; see --python");
  }
  if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
    const QString said = QString::fromLocal8Bit(process.readAllStandardError());
    throw cannot_read(path, said.trimmed().section('\n', -1));
  }
  return read_weights(out);
}

}  // namespace

int models_import_command(const QStringList& arguments) {
  CommandLine line(
      "models import CHECKPOINT [CHECKPOINT]",
      "Installs CNNGeometric's affine and TPS checkpoints, or WeakAlign's one, for the "
      "cnngeo engine.");
  line.add("models", "DIR", "Install them in this folder, not in the cache");
  line.add("python", "FILE", "Convert .pth.tar files with this Python (default: python3)");
  line.add("replace", "", "Replace the cnngeo weights that are installed there");
  const QStringList paths = line.parse(arguments, 1, 2);
  const QString out = line.store().own_path(OwnModel::cnngeo);
  if (QFileInfo::exists(out) && !line.has("replace")) {
    throw cannot_write(out, "other weights are there; use --replace, or another --models folder");
  }

  const QString python = line.has("python") ? line.text("python") : "python3";
  std::vector<Checkpoint> checkpoints;
  for (const QString& path : paths) {
    checkpoints.push_back(
        {path, path.endsWith(".safetensors") ? read_weights(path) : converted(path, python)});
  }
  const Weights weights = weights_from_checkpoints(checkpoints);
  // Nothing is installed that does not run.
  const cv::Mat3b grey(kWarpPictureSide, kWarpPictureSide, cv::Vec3b::all(128));
  networks().make_cnngeo_network(weights, {})->regress(grey, grey, {});

  make_folder(QFileInfo(out).path());
  write_file(out, to_safetensors(weights, Stored::fp32));
  tell(
      "`--engine cnngeo` now uses these weights. Delete the file to go back to the built-in ones.");
  print(out + '\n');
  return kDone;
}

}  // namespace ads
