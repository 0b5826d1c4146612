#include "core/models/model_store.h"

#include <array>

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/models/safetensors.h"

namespace ads {
namespace {

QString variable(const char* name, const QString& fallback) {
  return qEnvironmentVariableIsEmpty(name) ? fallback : qEnvironmentVariable(name);
}

// As the hub's client does, since no shell expands what a container's or a service's file sets.
QString expanded(QString path) {
  if (path == "~" || path.startsWith("~/")) path.replace(0, 1, QDir::homePath());
  static const QRegularExpression kVariable(R"(\$(?|(\w+)|\{(\w+)\}))");
  for (const QRegularExpressionMatch& use : kVariable.globalMatch(QString(path))) {
    path.replace(use.captured(), variable(qPrintable(use.captured(1)), use.captured()));
  }
  return path;
}

QString hub_cache() {
  const QString cache = variable("XDG_CACHE_HOME", QDir::home().filePath(".cache"));
  const QString home = variable("HF_HOME", cache + "/huggingface");
  return expanded(variable("HF_HUB_CACHE", variable("HUGGINGFACE_HUB_CACHE", home + "/hub")));
}

// The variable that forbids downloads, if one does. As in the hub's client, the first one that is
// set decides.
std::optional<QString> offline_variable() {
  for (const char* name : {"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"}) {
    const QString value = variable(name, {}).toLower();
    if (QStringList{"1", "on", "yes", "true"}.contains(value)) return name;
    if (!value.isEmpty()) break;
  }
  return std::nullopt;
}

QString url_of(const HubModel& model, const QString& revision) {
  QString endpoint = variable("HF_ENDPOINT", "https://huggingface.co");
  while (endpoint.endsWith('/')) endpoint.chop(1);
  return QStringList{endpoint, model.repository, "resolve", revision, model.file}.join('/');
}

QStringList snapshots_in(const QString& cache, const HubModel& model) {
  const QDir snapshots(cache + "/models--" + QString(model.repository).replace('/', "--") +
                       "/snapshots");
  QStringList paths;
  for (const QString& revision : snapshots.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    paths << snapshots.filePath(revision + '/' + model.file);
  }
  return paths;
}

}  // namespace

ModelStore::ModelStore(const QString& folder)
    : chosen_(!folder.isEmpty()),
      folder_(chosen_ ? QDir(folder).absolutePath()
                      : QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
                            "/ads/models") {}

QString ModelStore::path_for(const HubModel& model) const {
  return folder_ + '/' + model.name + '/' + model.file;
}

QStringList ModelStore::candidates(const HubModel& model) const {
  return QStringList{path_for(model), folder_ + '/' + model.repository + '/' + model.file,
                     folder_ + '/' + model.file} +
         snapshots_in(chosen_ ? folder_ : hub_cache(), model);
}

std::optional<QString> ModelStore::find(const HubModel& model) const {
  for (const QString& path : candidates(model)) {
    const QFileInfo info(path);
    if (info.isReadable() && info.size() == model.bytes && sha256_of_file(path) == model.sha256) {
      return path;
    }
  }
  return std::nullopt;
}

QString ModelStore::fetch(const HubModel& model, const DownloadProgress& progress,
                          std::stop_token stop) const {
  if (const std::optional<QString> found = find(model)) return *found;
  QString path = path_for(model);
  // A wrong file in our own cache is replaced; one in the user's folder may be their work.
  if (chosen_ && QFileInfo::exists(path)) throw unavailable(model, "that file is left as it is");
  if (const auto name = offline_variable()) throw unavailable(model, *name + " forbids a download");

  make_folder(QFileInfo(path).path());
  if (progress) progress(0, model.bytes);
  Download request{.url = {}, .path = path, .bytes = model.bytes, .sha256 = model.sha256};
  request.token = variable("HF_TOKEN", {});
  const int patience = qEnvironmentVariableIntValue("HF_HUB_DOWNLOAD_TIMEOUT");
  if (patience > 0) request.stall_milliseconds = 1000 * std::min(patience, 86'400);
  // A mirror may serve only `main`; the checksum pins the file either way.
  for (QString revision = model.revision;; revision = "main") {
    try {
      request.url = url_of(model, revision);
      download(request, progress, stop);
      return path;
    } catch (const DownloadError& error) {
      const bool busy = error.status == 429 || error.status == 503;
      if (error.status >= 400 && !busy && revision != "main") continue;
      throw unavailable(model, "the download failed: " + message_of(error));
    }
  }
}

ModelUnavailable ModelStore::unavailable(const HubModel& model, const QString& cause) const {
  QString state = "is not installed";
  for (const QString& path : candidates(model)) {
    if (!QFileInfo::exists(path)) continue;
    state = QString("in “%1” is damaged or another version (its checksum is wrong)").arg(path);
    break;
  }
  return ModelUnavailable(QString("The model %1 %2, and %3.\nDownload %4 (%5) and save it as “%6”.")
                              .arg(model.name, state, cause, url_of(model, model.revision),
                                   megabytes(model.bytes), path_for(model)));
}

QString ModelStore::own_path(OwnModel model) const {
  return folder_ + '/' + own_model_name(model) + ".safetensors";
}

QString ModelStore::path_in_use(OwnModel model) const {
  QString own = own_path(model);
  if (QFileInfo::exists(own)) return own;
  // The features are too large to compile into the program.
  const QString name = QFileInfo(own).fileName();
  return model == OwnModel::features ? installed_path("share/ads/" + name) : ":/models/" + name;
}

QString own_model_name(OwnModel model) {
  return std::array{"features", "mask-head", "cnngeo"}.at(static_cast<size_t>(model));
}

Weights read_weights(const QString& path) {
  return parse_safetensors(read_file(path), path);
}

}  // namespace ads
