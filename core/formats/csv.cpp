#include "core/formats/csv.h"

#include <algorithm>

#include <QIODevice>
#include <QScopeGuard>
#include <QTextStream>

#include <csv.h>

#include "core/base/files.h"

namespace ads {
namespace {

constexpr qint64 kLongestLine = 4'000'000;

// libcsv's callbacks only collect: an exception must not pass through its C code.
struct Collector {
  CsvRecord open;
  std::vector<CsvRecord> closed;
  int line = 0;

  static void on_cell(void* text, size_t length, void* self) {
    static_cast<Collector*>(self)->open.cells.emplace_back(
        length > 0 ? static_cast<const char*>(text) : "", length);
  }

  static void on_record(int /*terminator*/, void* self) {
    auto& collector = *static_cast<Collector*>(self);
    const size_t width = collector.open.cells.size();
    if (!std::ranges::all_of(collector.open.cells, &std::string::empty)) {
      collector.closed.push_back(std::move(collector.open));
    }
    collector.open = {{}, ++collector.line};
    collector.open.cells.reserve(width);
  }
};

}  // namespace

void read_csv(QIODevice& device, const QString& name, char separator,
              const std::function<bool(const CsvRecord&)>& take) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const auto release = qScopeGuard([&] { csv_free(&parser); });
  csv_set_delim(&parser, separator);

  Collector collector{{{}, 1}, {}, 0};
  QTextStream stream(&device);
  QString line;
  while (stream.readLineInto(&line, kLongestLine)) {
    ++collector.line;
    if (line.size() >= kLongestLine) {
      throw cannot_read(name, QString("line %1 is too long for a table").arg(collector.line));
    }
    const int ending_line = collector.line;
    // Where files were joined, each one's byte-order mark starts a record.
    if (line.startsWith(QChar::ByteOrderMark)) line.remove(0, 1);
    const QByteArray bytes = line.replace(QChar::ByteOrderMark, u'\n').toUtf8() + '\n';
    csv_parse(&parser, bytes.data(), bytes.size(), Collector::on_cell, Collector::on_record,
              &collector);
    // Each record that ended counted a line; only carriage returns make that more than one.
    collector.line = std::max(ending_line, collector.line - 1);
    for (const CsvRecord& record : collector.closed) {
      if (!take(record)) return;
    }
    collector.closed.clear();
  }
  if (parser.quoted != 0) {
    throw cannot_read(
        name,
        QString("line %1 opens a quotation mark that is never closed").arg(collector.open.line));
  }
}

QByteArray csv_line(const QStringList& cells) {
  QByteArrayList written;
  for (const QString& cell : cells) {
    const QByteArray text = cell.toUtf8();
    // Semicolons and tabs too, since some spreadsheets split on them.
    const bool plain = std::ranges::none_of(text,
                                            [](char c) {
                                              return std::string_view(",;\t\"\r\n").find(c) !=
                                                     std::string_view::npos;
                                            }) &&
                       text == text.trimmed();
    written << (plain ? text : '"' + QByteArray(text).replace('"', "\"\"") + '"');
  }
  return written.join(',') + '\n';
}

QString inert(const QString& text) {
  const QString start = text.trimmed().left(1);
  return !start.isEmpty() && QString("=+-@").contains(start) ? '\'' + text : text;
}

QString from_inert(const QString& cell) {
  return cell.startsWith('\'') && inert(cell.mid(1)) == cell ? cell.mid(1) : cell;
}

}  // namespace ads
