#pragma once

#include "core/analysis/inspection/inspector.h"
#include "core/figure/figure.h"

namespace ads {

// Such as "Fails, at 2.31 times the limit. A dark mark, upper right."
QString verdict_sentence(const Judgement& judgement);
// Such as "2.31", or a dash without one.
QString score_text(const Judgement& judgement);
QColor Theme::* verdict_colour(Verdict verdict);

// A PDF: the tally, the scores against the limit and the parts that did not pass, and then figures
// of the worst. Those parts are measured again, so that no caller need keep their pictures.
// Atomic. Throws Cancelled, or an Error, also where such a part's verdict is no longer the same.
void write_inspection_report(const QString& path, const Runner& runner, const Inspector& inspector,
                             std::vector<Judgement> judgements, Convention convention);

}  // namespace ads
