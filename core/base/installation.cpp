#include "core/base/installation.h"

#include <QDir>

#include <dlfcn.h>
#include <link.h>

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

QString installed_path(const QString& within_prefix) {
  return QDir::cleanPath(own_folder() + "/../" + within_prefix);
}

}  // namespace ads
