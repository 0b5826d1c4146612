#include <algorithm>
#include <array>

#include <QApplication>
#include <QLoggingCategory>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/interrupt.h"
#include "core/base/memory.h"
#include "core/base/version.h"

namespace ads {
namespace {

struct Command {
  const char* name;
  int (*run)(const QStringList&);
  const char* usage;
  const char* purpose;
};

constexpr auto kCommands = std::to_array<Command>({
    {"compare", compare_command, "SOURCE TARGET | FILE.ads",
     "Measure how two images' objects differ"},
    {"batch", batch_command, "LIST --out F.csv", "Compare every pair of a list"},
    {"evaluate", evaluate_command, "LIST", "Score the results against a list's ground truth"},
    {"find", find_command, "QUERY FOLDER --by WHAT", "Rank images by pose, shape or appearance"},
    {"inspect", inspect_command, "PARTS... --good FOLDER", "Judge parts against good ones"},
    {"collection", collection_command, "FOLDER --out DIR",
     "Find a mean shape, a shape space and landmarks"},
    {"teapots", teapots_command, "DIR", "Render the teapot experiment"},
    {"sample", sample_command, "DIR", "Render the sample pair"},
    {"models", models_command, "fetch|list|import", "Download, list or import models"},
    {"train", train_command, "features|rotation|mask|cnngeo", "Train one of the networks"},
    {"serve", serve_command, "--protocol 1", "Answer the Python package over pipes"},
});

QString overview() {
  std::vector<QStringList> rows{{"  ads [SOURCE TARGET | LIST | FILE.ads]", "Open the window"}};
  for (const Command& command : kCommands) {
    rows.push_back({QString("  ads %1 %2").arg(command.name, command.usage), command.purpose});
  }
  return "Explains how the objects in two images differ: in pose, shape and appearance.\n\n" +
         table(rows, 2) + "\n`ads COMMAND --help` lists a command's options.\n";
}

bool has_display() {
  return !qEnvironmentVariableIsEmpty("DISPLAY") ||
         !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

int run(const QStringList& arguments, char** argv) {
  const QString first = arguments.value(0);
  if (first == "--version") {
    print(QString("ads %1\n").arg(kVersion));
    return kDone;
  }
  const auto command = std::ranges::find(kCommands, first, &Command::name);
  const bool wants_help = first == "--help" || first == "-h";
  const bool windowed = command == kCommands.end() && !wants_help;
  if (wants_help) print(overview() + '\n');
  if (windowed && !has_display()) {
    throw Error("There is no display for the window. Subcommands need none:\n\n" + overview());
  }
  if (!windowed) {
    // Figures and plots need fonts and widgets, but no screen and no XDG runtime folder.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_QPA_PLATFORMTHEME", "");
    // Qt's own warnings, of that folder or of a file's odd colour profile, are not the user's.
    QLoggingCategory::setFilterRules("*.warning=false");
    explain_interrupts();
  }
  // Qt gets no arguments, so that it takes none of ours for its own.
  int argc = 1;
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("ads");
  QApplication::setApplicationName("ads");
  QApplication::setApplicationVersion(kVersion);
  QApplication::setDesktopFileName("org.align_deform_subtract.ads");
  return command == kCommands.end() ? window_command(arguments) : command->run(arguments.mid(1));
}

}  // namespace
}  // namespace ads

int main(int argc, char** argv) {
  using namespace ads;
  keep_freed_memory();
  try {
    QStringList arguments;
    for (int i = 1; i < argc; ++i) arguments << QString::fromLocal8Bit(argv[i]);
    return run(arguments, argv);
  } catch (const HelpShown&) {
    return kDone;
  } catch (const std::exception& error) {
    tell(message_of(error));
  }
  return kFailed;
}
