#include <QApplication>
#include <QFileInfo>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/interrupt.h"
#include "core/base/parallel.h"
#include "core/pipeline/make_engine.h"
#include "ui/window/main_window.h"

namespace ads {

int window_command(const QStringList& arguments) {
  CommandLine line("[SOURCE TARGET | LIST | FOLDER | SOURCES TARGETS | FILE.ads]",
                   "Opens the window.");
  line.add("sample", {}, "Open the sample pair");
  line.add_object_options();
  line.add("root", "DIR", "The folder that a list's paths start from (default: the list's)");
  line.add("split", "test|val|trn", "The split of a published set (default: the first of these)");
  line.add_findings_option();
  line.add_engine_options();
  const QStringList paths = line.parse(arguments, 0, 2);
  const bool list = paths.size() == 1 && is_list_path(paths[0]);
  const bool images =
      !paths.isEmpty() && !list && !is_document_path(paths[0]) && !QFileInfo(paths[0]).isDir();
  if (line.has("sample") && !paths.isEmpty()) throw line.mistake("--sample takes no files.");
  if (line.has("root") && !list) throw line.mistake("--root needs a list.");
  if (line.has("split") && !list) throw line.mistake("--split needs a set's folder.");
  for (const QString& option : object_option_names()) {
    const bool of_source = option.startsWith("source");
    const bool has_image = images && (of_source || paths.size() == 2);
    if (line.has(option) && !has_image) {
      throw line.mistake("--" + option +
                         (of_source ? " needs a source image." : " needs a target image."));
    }
  }
  const std::optional<int> label = line.mask_label(list || images);
  const PairSpec pair = images ? line.pair(paths[0], paths.value(1)) : PairSpec();

  const auto factory = [store = line.store(), runtime = line.runtime()](
                           const QString& name, const DownloadProgress& progress,
                           std::stop_token stop) {
    return make_engine(name, store, runtime, progress, std::move(stop));
  };
  limit_threads(line.runtime().threads);
  choose_fallback_font();
  MainWindow window(factory, line.method(), ResultStore::of_user());
  Workspace& workspace = window.current().workspace();
  workspace.view.change([&](ViewOptions& options) { options.convention = line.convention(); });
  window.show();
  close_on_interrupt(window);

  Opener& opener = window.current().opener();
  if (line.has("sample")) {
    opener.open_sample();
  } else if (list) {
    opener.open_list(paths[0], line.text("root"), label, line.text("split"));
  } else if (images) {
    workspace.session.open({pair});
  } else {
    opener.open_paths(paths);
  }
  return QApplication::exec();
}

}  // namespace ads
