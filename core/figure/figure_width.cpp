#include "core/figure/figure_width.h"

#include <QMap>
#include <QRegularExpression>

#include "core/base/error.h"

namespace ads {

int figure_width(const QString& text, int dpi) {
  const QMap<QString, double> per_inch{{"mm", kMillimetresPerInch},
                                       {"cm", kMillimetresPerInch / 10},
                                       {"in", 1},
                                       {"pt", 72},
                                       {"px", dpi}};
  const QRegularExpressionMatch match =
      QRegularExpression(R"(^\s*(\d+|\d*[.,]\d{1,2}|\d*\.\d+)\s*([a-z]+)\s*$)")
          .match(text.toLower());
  if (!per_inch.contains(match.captured(2))) {
    throw Error(
        QString("A figure’s width is a number with mm, cm, in, pt or px, such as 85mm, not “%1”.")
            .arg(text));
  }
  const double inches =
      match.captured(1).replace(',', '.').toDouble() / per_inch[match.captured(2)];
  const double millimetres = std::round(inches * kMillimetresPerInch);
  if (millimetres < kNarrowestFigure || millimetres > kWidestFigure) {
    throw Error(QString("A figure is %1 to %2 mm wide, and “%4” is %3 mm.")
                    .arg(kNarrowestFigure)
                    .arg(kWidestFigure)
                    .arg(millimetres)
                    .arg(text));
  }
  return qRound(inches * dpi);
}

}  // namespace ads
