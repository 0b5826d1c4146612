#pragma once

#include <QStringList>

namespace ads {

struct ImageFolder {
  QStringList paths;     // Relative to the folder, in order.
  QStringList warnings;  // They account for everything else that it holds.

  QStringList whole_paths(const QString& folder) const;
};

// The images in `folder` and below, through links too: the files that are named as images, whether
// or not they can be read, and any others whose content is one.
// Files that match `expected`, such as "*.tps", get no warning.
ImageFolder scan_for_images(const QString& folder, const QStringList& expected = {});

// Only the paths.
QStringList images_under(const QString& folder);

}  // namespace ads
