#include "core/models/networks.h"

#include <QLibrary>

#include "core/base/error.h"
#include "core/base/installation.h"

namespace ads {

const NetworkModule& networks() {
  QLibrary library(installed_path("lib/ads/libads_nn.so"));
  const QFunctionPointer entry = library.resolve("ads_network_module");
  if (entry == nullptr) throw Error("The networks cannot be loaded. " + library.errorString());
  return *reinterpret_cast<decltype(&ads_network_module)>(entry)();
}

}  // namespace ads
