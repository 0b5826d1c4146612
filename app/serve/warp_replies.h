#pragma once

#include <QJsonArray>

#include "app/serve/channel.h"
#include "core/measure/comparison.h"

// What follows from a result's warp alone. A client asks for it only when it is wanted, by sending
// back the result's geometry, so that nothing need be kept here and no network runs.
namespace ads {

// What that needs besides the result's JSON.
QJsonArray fitted_linear_json(const Comparison& comparison);

Message flow_reply(const Message& request);
Message inverse_flow_reply(const Message& request);
// How explain() takes each image onto the measuring grid.
Message sampling_reply(const Message& request);

}  // namespace ads
