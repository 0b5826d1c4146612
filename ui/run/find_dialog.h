#pragma once

#include <QWidget>

#include "core/analysis/search/shortlist.h"

namespace ads {

struct Search {
  PairList list;
  SearchOptions options;
};

// Asks for an image, a folder and the difference to rank by. Nothing if it is cancelled.
std::optional<Search> ask_for_search(QWidget* parent, const QString& suggested_query);

}  // namespace ads
