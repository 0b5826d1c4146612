#pragma once

#include "core/figure/inspection_figure.h"

namespace ads {

// A PDF: the tally, the scores against the limit and the parts that did not pass, and then figures
// of the worst. Those parts are measured again, so that no caller need keep their pictures.
// Atomic. Throws Cancelled, or an Error, also where such a part's verdict is no longer the same.
void write_inspection_report(const QString& path, const Runner& runner, const Inspector& inspector,
                             std::vector<Judgement> judgements,
                             const std::optional<EscapeCheck>& escapes = {});

}  // namespace ads
