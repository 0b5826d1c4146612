#pragma once

#include <QWidget>

#include "core/analysis/search/search.h"

namespace ads {

struct Search {
  PairList list;
  Difference by;
  QStringList warnings;  // On what was left out.
};

// Asks for an image, a folder and the difference to rank by. Nothing if it is cancelled.
std::optional<Search> ask_for_search(QWidget* parent, const QString& suggested_query);

}  // namespace ads
