#pragma once

#include <map>

#include <QHash>

#include "core/figure/annotation.h"
#include "core/figure/finding_edits.h"
#include "core/run/pair_result.h"

// What a user has done with a list; docs/lists.md gives the file's format.
namespace ads {

enum class Mark { none, accepted, rejected };

// As files spell it; empty for none.
QString mark_name(Mark mark);

// What decides a row's result, where the user has changed that from what the list says.
struct RowChoices {
  Corrections corrections = {};
  std::optional<Quality> quality = {};
  BySide<QString> masks = {};  // Absolute paths; empty for the list's own.
  QString inputs = {};         // The checksum_of_files() of the row when they were made.

  bool operator==(const RowChoices&) const = default;
};

struct RowMarking {
  Mark mark = Mark::none;
  QString inputs = {};  // Likewise; empty if they had not been read.

  bool operator==(const RowMarking&) const = default;
};

struct RowWork {
  std::optional<RowChoices> choices = {};
  RowMarking marking = {};
  QString notes = {};
  Annotations annotations = {};
  FindingEdits finding_edits = {};

  bool operator==(const RowWork&) const = default;
};

struct ReviewedResult {
  size_t row;
  QString method;   // Results of different methods do not replace each other.
  QString choices;  // A checksum of all else that it was made from, but for its files.
  PairResult result;
};

// How the rows were being looked at.
struct ListView {
  QString layout = {};  // "strip", "table" or "gallery"; empty for the usual one.
  QString filter = {};
  QString sorted_by = {};  // A column's name, or its heading if it has none.
  bool descending = false;

  bool operator==(const ListView&) const = default;
};

struct Review {
  std::map<size_t, RowWork> work;
  std::vector<ReviewedResult> results;
  // For each checksum_of_files(), the stamps_of_files() under which it was last found.
  QHash<QString, QString> stamps;
  std::optional<size_t> place;  // The row that was on show.
  std::optional<ListView> view;
  QStringList warnings;
};

// Gives `list` the review's corrections, masks and qualities, and its marks and notes as columns.
// Returns the number of rows with corrections, and adds a warning for those whose files have
// changed.
size_t apply_review(Review& review, PairList& list);

}  // namespace ads
