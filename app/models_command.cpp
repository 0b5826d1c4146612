#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"

namespace ads {
namespace {

QString models_table(const ModelStore& store) {
  std::vector<QStringList> rows{{"model", "size", "licence", "state", "file"}};
  for (const HubModel& model : hub_models()) {
    const std::optional<QString> path = store.find(model);
    rows.push_back({model.name, megabytes(model.bytes), model.licence,
                    path ? "installed" : "missing", path.value_or(store.path_for(model))});
  }
  for (const OwnModel model : {OwnModel::features, OwnModel::mask_head, OwnModel::cnngeo}) {
    const QString path = store.path_in_use(model);
    QStringList row{own_model_name(model), "", ""};
    rows.push_back(path == store.own_path(model) ? row << "your own" << path : row << "built in");
  }
  return table(rows, 5);
}

}  // namespace

int models_command(const QStringList& arguments) {
  if (arguments.value(0) == "import") return models_import_command(arguments.mid(1));
  CommandLine line("models fetch [MODEL] | list | import CHECKPOINT...",
                   "Downloads the models, shows where they are, or installs the paper's networks.");
  line.add("models", "DIR", "Keep models in this folder, not in the cache");
  const QStringList words = line.parse(arguments, 1, 2);
  const ModelStore store = line.store();

  if (words == QStringList("list")) {
    print(models_table(store));
  } else if (words[0] == "fetch") {
    for (const HubModel& model :
         words.size() > 1 ? std::vector{hub_model(words[1])} : hub_models()) {
      print(fetch_on_console(store, model) + '\n');
    }
  } else {
    throw line.mistake("“" + words.join(' ') + "” is not fetch, list or import.");
  }
  return kDone;
}

}  // namespace ads
