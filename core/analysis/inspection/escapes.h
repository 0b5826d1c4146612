#pragma once

#include "core/analysis/inspection/inspector.h"

namespace ads {

// How a set-up does on parts that are known to be faulty. They teach it nothing.
struct EscapeCheck {
  struct Row {
    double limit = 1;
    size_t escapes = 0;      // The faulty parts that would pass.
    size_t good_failed = 0;  // The good parts that would fail, each with itself left out.
    QString note = {};       // Such as "in use".
  };

  std::vector<double> good;    // Anomalies. There are none for one good part.
  std::vector<double> faulty;  // Of those that have a verdict of pass or fail.
  size_t unsure = 0;
  double limit = 1;
  QStringList escaped;    // At that limit.
  std::vector<Row> rows;  // By limit.

  Row at(double other_limit) const;
  // Such as "2 of 20 known faulty parts escape at the limit of 1.00."
  QString sentence() const;
  std::vector<QStringList> table() const;  // With its headings.
};

EscapeCheck check_escapes(const Inspector& inspector, const std::vector<Judgement>& faulty);

}  // namespace ads
