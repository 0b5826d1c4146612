#pragma once

#include <optional>

#include "core/models/download.h"
#include "core/models/manifest.h"
#include "core/nn/weights.h"

namespace ads {

// A model is missing and cannot be downloaded. The text says what to get and where to put it.
class ModelUnavailable : public Error {
 public:
  using Error::Error;
};

// Weights that come with the program, and that users can replace.
enum class OwnModel { features, mask_head, cnngeo };
QString own_model_name(OwnModel model);

// Finds, downloads and verifies models. docs/engines.md lists the places and the variables.
class ModelStore {
 public:
  // With a `folder`, only that is used. Without, it is the user's cache and then the hub's.
  explicit ModelStore(const QString& folder = {});

  // Where a download goes.
  QString path_for(const HubModel& model) const;

  // A copy with the right checksum.
  std::optional<QString> find(const HubModel& model) const;

  // find(), or else a download. Throws ModelUnavailable or Cancelled.
  QString fetch(const HubModel& model, const DownloadProgress& progress = {},
                std::stop_token stop = {}) const;

  // Where the user's own weights go.
  QString own_path(OwnModel model) const;
  // That path if there is such a file, else the built-in one's.
  QString path_in_use(OwnModel model) const;

 private:
  QStringList candidates(const HubModel& model) const;
  ModelUnavailable unavailable(const HubModel& model, const QString& cause) const;

  bool chosen_;
  QString folder_;
};

Weights read_weights(const QString& path);

}  // namespace ads
