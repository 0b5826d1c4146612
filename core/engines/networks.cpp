#include "core/engines/networks.h"

#include <QCoreApplication>
#include <QLibrary>

#include "core/base/error.h"

namespace ads {

const NetworkModule& networks() {
  // Found from the executable, so that an installation can be moved.
  QLibrary library(QCoreApplication::applicationDirPath() + "/../lib/ads/libads_nn.so");
  const QFunctionPointer entry = library.resolve("ads_network_module");
  if (entry == nullptr) throw Error("The networks cannot be loaded. " + library.errorString());
  return *reinterpret_cast<decltype(&ads_network_module)>(entry)();
}

}  // namespace ads
