#pragma once

#include <QStringList>

namespace ads {

// The first five in quotes, such as “a”, “b”, and then how many more there are.
inline QString quoted_names(const QStringList& names) {
  constexpr qsizetype kMostNamed = 5;
  const qsizetype more = names.size() - kMostNamed;
  return "“" + names.mid(0, kMostNamed).join("”, “") + "”" +
         (more > 0 ? QString(" and %1 more").arg(more) : "");
}

}  // namespace ads
