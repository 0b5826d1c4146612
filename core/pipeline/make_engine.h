#pragma once

#include <memory>

#include "core/align/engine.h"
#include "core/models/model_store.h"
#include "core/nn/runtime.h"

namespace ads {

// Makes one of engine_names(), downloading its model if need be. The engine keeps
// `progress` for the model that prompts need. `settings` are for dino; see DinoOptions::with().
// Throws ModelUnavailable, Cancelled, or another std::exception with a plain text.
std::unique_ptr<Engine> make_engine(const QString& name, const ModelStore& store,
                                    const Runtime& runtime, const DownloadProgress& progress = {},
                                    std::stop_token stop = {}, const QStringList& settings = {});

}  // namespace ads
