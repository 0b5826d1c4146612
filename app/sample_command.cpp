#include "app/command_line.h"
#include "app/commands.h"
#include "core/image/image_file.h"
#include "core/output/file_set.h"
#include "core/teapot/sample_pair.h"

namespace ads {

int sample_command(const QStringList& arguments) {
  CommandLine line("sample DIR", "Renders the sample pair: teapot-source.png, teapot-target.png.");
  const QString folder = line.parse(arguments, 1, 1)[0];
  const QStringList names{"teapot-source.png", "teapot-target.png"};
  FileSet files(folder, names);
  files.add(names[0]).write(png_of(to_qimage(sample_source().rgb)));
  files.add(names[1]).write(png_of(to_qimage(sample_target().rgb)));
  files.commit();
  return kDone;
}

}  // namespace ads
