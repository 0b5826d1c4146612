#pragma once

#include <QMainWindow>

namespace ads {

// Every shortcut of the window's menus, and the gestures.
void show_keys(QMainWindow& window);

void show_about(QWidget& window);

}  // namespace ads
