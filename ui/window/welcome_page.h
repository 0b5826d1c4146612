#pragma once

#include "ui/view/input_slot.h"
#include "ui/window/opener.h"

namespace ads {

// What the window shows until it has a pair: two large drop areas and the sample.
QWidget* make_welcome_page(const Session& session, const ViewState& view, Opener& opener);

// The two slots, small, to stay in sight beside a comparison.
QWidget* make_inputs_panel(const Session& session, const ViewState& view, Opener& opener);

}  // namespace ads
