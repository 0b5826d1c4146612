#pragma once

#include <QMenuBar>

namespace ads {

// Every shortcut of the window's menus, and the gestures.
void show_keys(QWidget& window, const QMenuBar& menus);

void show_about(QWidget& window);

}  // namespace ads
