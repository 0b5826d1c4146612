#pragma once

#include <QWidget>

namespace ads {

// Opens the pages of docs/, which are built into the program, in a window of their own.
void show_manual(QWidget& parent);

}  // namespace ads
