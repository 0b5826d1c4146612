#pragma once

#include <QImage>

#include "core/analysis/inspection/escapes.h"
#include "core/figure/figure_width.h"
#include "core/figure/theme.h"

namespace ads {

// Such as "Fails, at 2.31 times the limit. A dark mark, upper right."
QString verdict_sentence(const Judgement& judgement);
// Such as "2.31", or a dash without one.
QString score_text(const Judgement& judgement);
QColor Theme::* verdict_colour(Verdict verdict);

// The good part that is most like it, the part with its first `most_findings`, and the map that was
// judged. The part has pictures. With `headed`, the verdict stands above them.
QImage verdict_figure(const Inspected& part, int most_findings, int width = kFigureWidth,
                      bool headed = true);

// The shares of faulty parts that escape and of good parts that fail, against the limit.
QImage escape_plot(const EscapeCheck& check, int width = kFigureWidth);

}  // namespace ads
