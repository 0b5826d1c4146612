#include "app/command_line.h"
#include "app/commands.h"
#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/teapot/sample_pair.h"

namespace ads {

int sample_command(const QStringList& arguments) {
  CommandLine line("sample DIR", "Renders the sample pair: teapot-source.png, teapot-target.png.");
  const QString folder = line.parse(arguments, 1, 1)[0];
  make_folder(folder);
  write_png(folder + "/teapot-source.png", to_qimage(sample_source().rgb));
  write_png(folder + "/teapot-target.png", to_qimage(sample_target().rgb));
  return kDone;
}

}  // namespace ads
