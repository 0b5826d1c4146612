#pragma once

#include "app/serve/channel.h"
#include "core/pipeline/pair_spec.h"

namespace ads {

// The images and choices of object that a request holds. Throws an Error that names what is wrong.
PairSpec requested_pair(const Message& request, const Method& method);

// Which of some headings means what, as in a pair list.
Message columns_reply(const Message& request);

}  // namespace ads
