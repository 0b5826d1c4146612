#pragma once

#include <QIcon>

namespace ads {

// resources/icons/NAME.svg, in the colour of the palette's text, sharp at any scale.
QIcon line_icon(const QString& name);

}  // namespace ads
