#pragma once

#include "core/analysis/inspection/inspector.h"
#include "core/formats/image_folder.h"

namespace ads {

// The table of `ads inspect`; docs/inspection.md describes it.
QByteArray inspection_header();
QByteArray inspection_line(const Judgement& judgement, const Method& method, Convention convention);

// Such as "40 parts: 31 pass, 8 fail, 1 unsure."
QString tally_text(const std::vector<Judgement>& judgements);
// Likewise, of `parts` that may not all have been judged.
QString tally_text(const std::vector<Verdict>& verdicts, size_t parts);

// Such as "a limit of 1.00, set for 5% false alarms".
QString limit_text(const Inspector& inspector);

// Images, and those under folders. Throws an Error for a path that is missing, or a folder with
// none.
ImageFolder parts_at(const QStringList& paths);

}  // namespace ads
