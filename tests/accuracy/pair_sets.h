#pragma once

#include <map>

#include "core/align/engine.h"

// The sets of pairs on which the engine is scored.
namespace ads::test {

// What came of one case, by name. A value that does not apply is left out.
using CaseRecord = std::map<QString, double>;
using CaseRecords = std::vector<CaseRecord>;

struct SetFigure {
  QString name;
  std::function<double(const CaseRecords&)> of;
};

struct PairSet {
  QString name;
  int cases = 0;
  std::function<CaseRecord(Engine&, int index)> run;
  std::vector<SetFigure> figures;
};

QStringList pair_set_names();
// With at most `count` cases, evenly spaced. Throws an Error for an unknown name.
PairSet pair_set(const QString& name, int count);

// Each core takes a case at a time.
CaseRecords records_of(const PairSet& set, Engine& engine);

// How far the figure would vary between sets of this size, by the bootstrap over its cases.
double standard_error(const SetFigure& figure, const CaseRecords& records);

}  // namespace ads::test
