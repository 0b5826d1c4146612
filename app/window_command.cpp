#include "app/command_line.h"
#include "app/commands.h"

namespace ads {

int window_command(const QStringList& arguments) {
  CommandLine line("[SOURCE TARGET | LIST | FOLDER | FILE.ads]", "Opens the window.");
  line.add_engine_options();
  line.parse(arguments, 0, 2);
  throw Error("This build has no window.");
}

}  // namespace ads
