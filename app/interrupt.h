#pragma once

class QWidget;

namespace ads {

// Ctrl+C or SIGTERM then says what is kept, and ends the program by that signal, as a shell
// expects. After either of these calls, a file size limit is an error like a full disk.
void explain_interrupts();

// Ctrl+C then closes `window`, which asks about unsaved work. A second one ends the program.
void close_on_interrupt(QWidget& window);

}  // namespace ads
