#include "core/models/networks.h"

#include <QFileInfo>
#include <QLibrary>

#include <dlfcn.h>
#include <link.h>

#include "core/base/error.h"

namespace ads {
namespace {

// The folder of the file that holds this code: bin for a program, lib for the library.
QString own_folder() {
  Dl_info symbol{};
  link_map* file = nullptr;
  dladdr1(reinterpret_cast<void*>(own_folder), &symbol, reinterpret_cast<void**>(&file),
          RTLD_DL_LINKMAP);
  const bool is_program = *file->l_name == '\0';
  return QFileInfo(is_program ? "/proc/self/exe" : QFile::decodeName(file->l_name)).canonicalPath();
}

}  // namespace

const NetworkModule& networks() {
  // Found from here, so that an installation can be moved.
  QLibrary library(own_folder() + "/../lib/ads/libads_nn.so");
  const QFunctionPointer entry = library.resolve("ads_network_module");
  if (entry == nullptr) throw Error("The networks cannot be loaded. " + library.errorString());
  return *reinterpret_cast<decltype(&ads_network_module)>(entry)();
}

}  // namespace ads
