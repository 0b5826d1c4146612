#pragma once

#include <QString>

namespace ads {

// A file of the installation or the build, such as "lib/ads/libads_nn.so". It is found from where
// this code is, so that an installation can be moved.
QString installed_path(const QString& within_prefix);

}  // namespace ads
