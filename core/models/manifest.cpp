#include "core/models/manifest.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/files.h"

namespace ads {

const std::vector<HubModel>& hub_models() {
  static const std::vector<HubModel> models = [] {
    std::vector<HubModel> result;
    const QJsonDocument manifest = QJsonDocument::fromJson(read_file(":/models/manifest.json"));
    const QJsonArray entries = manifest["models"].toArray();
    for (const QJsonValue entry : entries) {
      result.push_back({entry["name"].toString(), entry["repository"].toString(),
                        entry["revision"].toString(), entry["file"].toString(),
                        entry["bytes"].toInteger(), entry["sha256"].toString(),
                        entry["licence"].toString()});
    }
    return result;
  }();
  return models;
}

const HubModel& hub_model(const QString& name) {
  for (const HubModel& model : hub_models()) {
    if (model.name == name) return model;
  }
  throw Error(QString("There is no model “%1”. `ads models list` shows them all.").arg(name));
}

const HubModel& dinov2_model() {
  return hub_model("dinov2-small");
}

const HubModel& sam_model() {
  return hub_model("sam2.1-hiera-tiny");
}

QString megabytes(qint64 bytes) {
  return QString("%1 MB").arg(qRound64(static_cast<double>(bytes) / 1e6));
}

}  // namespace ads
