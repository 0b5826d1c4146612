#include "app/console.h"

#include <cstdio>
#include <memory>
#include <utility>

#include <QJsonDocument>

#include <unistd.h>

#include "core/base/error.h"

namespace ads {
namespace {

bool put(const QString& text, std::FILE* stream) {
  return std::fputs(text.toLocal8Bit().constData(), stream) >= 0 && std::fflush(stream) == 0;
}

// Back to the start of a cleared line, where a bar may have been.
QString fresh_line() {
  return isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "";
}

}  // namespace

void print(const QString& text) {
  if (!put(text, stdout))
    throw Error("Cannot write to standard output: " + qt_error_string() + '.');
}

void print(const QJsonObject& json) {
  print(QString::fromUtf8(QJsonDocument(json).toJson()));
}

void tell(const QString& message) {
  put(fresh_line() + "ads: " + message + '\n', stderr);
}

QString table(const std::vector<QStringList>& rows, int text_columns) {
  std::vector<qsizetype> widths;
  for (const QStringList& row : rows) {
    widths.resize(std::max<size_t>(widths.size(), row.size()));
    for (int i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  QString text;
  for (QStringList row : rows) {
    for (int i = 0; i < row.size(); ++i) {
      if (i >= text_columns) {
        row[i] = row[i].rightJustified(widths[i]);
      } else if (i + 1 < row.size()) {
        row[i] = row[i].leftJustified(widths[i]);
      }
    }
    text += row.join("  ") + '\n';
  }
  return text;
}

Progress progress_on_console() {
  return {.moved = [bar = std::shared_ptr<ProgressBar>(), shown = QString()](
                       const QString& step, size_t done, size_t total) mutable {
    if (std::exchange(shown, step) != step) bar = std::make_shared<ProgressBar>(step, total);
    bar->show(static_cast<qint64>(done));
    if (done < total) return;
    bar.reset();
    shown.clear();
  }};
}

ProgressBar::~ProgressBar() {
  put(fresh_line(), stderr);
}

void ProgressBar::show(qint64 done) {
  constexpr int kWidth = 24;
  meter_.at(label_, done, total_);
  const double now = watch_.seconds();
  if (fresh_line().isEmpty() || total_ <= 0 || now - shown_at_ < 0.1) return;
  shown_at_ = now;
  const double share = meter_.share();
  QString line = QString("%1 [%2] %3%")
                     .arg(label_, QString(qRound(share * kWidth), '#').leftJustified(kWidth, '.'))
                     .arg(qRound(100 * share));
  if (const QString left = meter_.time_left(); !left.isEmpty()) line += ", " + left;
  put(fresh_line() + line, stderr);
}

}  // namespace ads
