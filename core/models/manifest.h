#pragma once

#include <vector>

#include <QString>

namespace ads {

// A file on the model hub, pinned by its checksum.
struct HubModel {
  QString name;
  QString repository;
  QString revision;
  QString file;
  qint64 bytes = 0;
  QString sha256;
  QString licence;
};

// From models/manifest.json, which is built into the program.
const std::vector<HubModel>& hub_models();
const HubModel& hub_model(const QString& name);
const HubModel& dinov2_model();
const HubModel& sam_model();

// Such as "88 MB".
QString megabytes(qint64 bytes);

}  // namespace ads
