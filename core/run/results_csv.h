#pragma once

#include "core/run/pair_result.h"

// The table that `ads batch` writes and the window exports; docs/formats.md describes it.
namespace ads {

// Columns that only one writer has, each as its heading and a row's value.
using OwnCells = std::vector<std::pair<QString, QString>>;

QString number_cell(std::optional<double> value);

QStringList results_headings(const PairList& list, const OwnCells& own = {});
QByteArray results_header(const PairList& list, const OwnCells& own = {});
QByteArray results_line(const PairList& list, size_t row, const PairResult& result,
                        Convention convention, const OwnCells& own = {});

}  // namespace ads
