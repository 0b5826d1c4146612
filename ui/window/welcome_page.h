#pragma once

#include "ui/view/input_slot.h"
#include "ui/window/opener.h"

namespace ads {

// What the window shows until it has a pair: two large drop areas and the sample.
QWidget* make_welcome_page(const Session& session, Opener& opener);

}  // namespace ads
