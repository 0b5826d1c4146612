#include "app/command_line.h"
#include "app/commands.h"

namespace ads {

int train_command(const QStringList& arguments) {
  if (arguments.value(0) == "features") return train_features_command(arguments.mid(1));
  if (arguments.value(0) == "rotation") return train_rotation_command(arguments.mid(1));
  if (arguments.value(0) == "mask") return train_mask_command(arguments.mid(1));
  if (arguments.value(0) == "cnngeo") return train_cnngeo_command(arguments.mid(1));
  CommandLine line("train features|rotation|mask|cnngeo DATA",
                   "Trains the features, their rotation head, a mask head or the cnngeo engine.\n"
                   "Each has a --help of its own.");
  line.parse(arguments.mid(0, 1), 1, 1);
  throw line.mistake("“" + arguments[0] + "” is not features, rotation, mask or cnngeo.");
}

}  // namespace ads
