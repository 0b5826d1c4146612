#pragma once

#include "core/figure/pdf_report.h"
#include "ui/jobs/waiting.h"
#include "ui/run/run.h"

namespace ads {

// The work that writes a PDF of a list: a summary of `rows`, and then figures of the worst. Those
// are the reliable pairs that are largest in `worst_by`, or without it the first of `rows`,
// followed by a few unreliable ones. Throws an Error if none of the rows has been computed.
ExportWork list_report(const QString& path, const Run& run, const std::vector<size_t>& rows,
                       std::optional<Measure> worst_by, const FigureOptions& look);

}  // namespace ads
