#include "app/interrupt.h"

#include <csignal>
#include <string_view>

#include <QSocketNotifier>
#include <QWidget>

#include <sys/eventfd.h>
#include <unistd.h>

namespace ads {
namespace {

// A program that was started with the signal ignored, as in the background, goes on ignoring it.
void on_next(int signal, void (*handler)(int)) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(signal, &action, nullptr);
}

void explain_and_end(int signal) {
  constexpr std::string_view kMessage =
      "\nads: Interrupted. Finished files are kept, and the same command goes on from there.\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  std::raise(signal);
}

// A write past the file size limit then fails and is reported, and does not end the program.
void survive_file_size_limit() {
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

void explain_interrupts() {
  survive_file_size_limit();
  on_next(SIGINT, explain_and_end);
  on_next(SIGTERM, explain_and_end);
}

void close_on_interrupt(QWidget& window) {
  // A signal's handler may not call Qt, so it wakes the event loop through a descriptor.
  static const int kWake = eventfd(0, EFD_CLOEXEC);
  auto* notifier = new QSocketNotifier(kWake, QSocketNotifier::Read, &window);
  QObject::connect(notifier, &QSocketNotifier::activated, &window, [notifier, &window] {
    notifier->setEnabled(false);
    window.close();
  });
  survive_file_size_limit();
  on_next(SIGINT, [](int) { eventfd_write(kWake, 1); });
}

}  // namespace ads
