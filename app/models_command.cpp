#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"

namespace ads {

int models_command(const QStringList& arguments) {
  CommandLine line("models fetch|list", "Downloads the models, or shows where they are.");
  line.add("models", "DIR", "Keep models in this folder, not in the cache");
  const QString action = line.parse(arguments, 1, 1)[0];
  const ModelStore store = line.store();

  if (action == "fetch") {
    for (const HubModel& model : hub_models()) print(fetch_on_console(store, model) + '\n');
    return kDone;
  }
  if (action != "list") throw line.mistake("“" + action + "” is neither fetch nor list.");
  std::vector<QStringList> rows{{"model", "size", "licence", "state", "file"}};
  for (const HubModel& model : hub_models()) {
    const std::optional<QString> path = store.find(model);
    rows.push_back({model.name, megabytes(model.bytes), model.licence,
                    path ? "installed" : "missing", path.value_or(store.path_for(model))});
  }
  const QString head = store.mask_head_path();
  rows.push_back(head.startsWith(':') ? QStringList{"mask-head", "", "", "built in"}
                                      : QStringList{"mask-head", "", "", "your own", head});
  print(table(rows, 5));
  return kDone;
}

}  // namespace ads
