#pragma once

#include <vector>

#include <QJsonObject>
#include <QStringList>

#include "core/base/progress.h"
#include "core/base/stopwatch.h"

namespace ads {

// Results go to standard output, and throw if they cannot.
void print(const QString& text);
void print(const QJsonObject& json);

// A message, on standard error.
void tell(const QString& message);

// Columns padded to line up: the first `text_columns` to the left, the others to the right.
QString table(const std::vector<QStringList>& rows, int text_columns = 1);

// Shows each step on a ProgressBar, until that step ends.
Progress progress_on_console();

// A bar with the time left, on standard error where that is a terminal.
class ProgressBar {
 public:
  ProgressBar(QString label, qint64 total) : label_(std::move(label)), total_(total) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(qint64 done);

 private:
  QString label_;
  qint64 total_;
  ProgressMeter meter_;
  Stopwatch watch_;
  double shown_at_ = -1;
};

}  // namespace ads
