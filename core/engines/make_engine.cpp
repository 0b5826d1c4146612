#include "core/engines/make_engine.h"

namespace ads {

std::unique_ptr<Engine> make_engine(const QString& name, const ModelStore&, const Runtime&,
                                    const DownloadProgress&, std::stop_token) {
  throw Error(QString("There is no engine “%1”.").arg(name));
}

}  // namespace ads
