#include "core/run/batch_file.h"

#include <QBuffer>
#include <QFileInfo>

#include <unistd.h>

#include "core/base/file_writer.h"
#include "core/base/files.h"
#include "core/formats/csv.h"
#include "core/output/own_files.h"
#include "core/pipeline/stage_keys.h"
#include "core/run/results_csv.h"

namespace ads {
namespace {

constexpr int kFingerprintDigits = 16;
constexpr int kStatusColumn = 3;

OwnCells fingerprint_cell(const QString& value = {}) {
  return {{"fingerprint", value}};
}

QStringList cells_of(const CsvRecord& record) {
  QStringList cells;
  for (const std::string& cell : record.cells) cells << QString::fromStdString(cell);
  return cells;
}

// A kill can leave the last line cut anywhere, even inside quotation marks, so that one is lost.
void read_written_rows(const QString& path, const std::function<void(const QStringList&)>& take) {
  QByteArray text = read_file(path);
  text.truncate(text.lastIndexOf('\n') + 1);
  QBuffer file(&text);
  file.open(QIODevice::ReadOnly);
  try {
    read_csv(file, path, ',', [&](const CsvRecord& record) {
      take(cells_of(record));
      return true;
    });
  } catch (const Error&) {
    return;
  }
}

}  // namespace

RowRange shard_of(size_t rows, int index, int count) {
  return {rows * (index - 1) / count, rows * index / count};
}

BatchFile::BatchFile(const QString& path, const PairList& list, RowRange range,
                     const EngineInfo& engine, Convention convention, const Method& method)
    : path_(path),
      file_(path),
      list_(list),
      convention_(convention),
      method_(method),
      made_by_(maker_key(engine)) {
  const QFileInfo info(path);
  const bool standard = path == "-";
  if (!standard && info.isDir()) throw cannot_write(path, "it is a folder");
  if (!standard && (!info.exists() || info.isFile())) {
    make_folder(info.path());
    if (info.isSymLink() && info.exists()) file_.setFileName(info.canonicalFilePath());
    if (lock_.emplace(file_.fileName() + ".lock").state() == FileLock::State::taken) {
      throw cannot_write(path, "another run is writing it. Give each shard its own file");
    }
    keep_matching_rows(range);
    rewrite();
  }
  if (!(standard ? file_.open(STDOUT_FILENO, QIODevice::WriteOnly)
                 : file_.open(QIODevice::Append))) {
    throw cannot_write(path, file_.errorString());
  }
  if (!lock_) append_whole(file_, header(), path_);
}

QByteArray BatchFile::header() const {
  return results_header(list_, fingerprint_cell());
}

void BatchFile::keep_matching_rows(RowRange range) {
  if (file_.size() == 0) return;
  const QByteArray headings = header();
  const qsizetype marked = results_headings(list_, fingerprint_cell()).indexOf("fingerprint");
  qsizetype columns = 0;
  std::optional<bool> ours;
  bool loses_something = false;
  read_written_rows(file_.fileName(), [&](const QStringList& cells) {
    if (!ours) {
      ours = csv_line(cells) == headings;
      columns = cells.size();
      return;
    }
    if (!*ours || cells.size() != columns || cells[marked].size() != kFingerprintDigits) return;
    const size_t row = cells[0].toULongLong() - 1;
    const bool ok = cells[kStatusColumn] == "ok";
    if (row >= range.first && row < range.end && cells[marked] == fingerprint(row)) {
      lines_[row] = {csv_line(cells), ok};
    } else if (ok) {
      loses_something = true;
    }
  });
  if (loses_something || !ours.value_or(false)) {
    backup_ = unused_backup_path(path_);
    write_file(backup_, read_file(file_.fileName()));
  }
}

void BatchFile::rewrite() {
  QByteArray text = header();
  for (const auto& [row, line] : lines_) text += line.text;
  write_file(file_.fileName(), text);
}

QString BatchFile::fingerprint(size_t row, std::optional<QString> inputs) const {
  const PairRow& listed = list_.rows[row];
  const PairSpec pair = pair_of(list_, row, method_);
  if (!inputs) inputs = checksum_of_files(files_of(pair.images));
  const QStringList parts{made_by_,       choices_key(pair), convention_name(convention_),
                          *inputs,        listed.source,     listed.target,
                          listed.category};
  // The letter keeps a spreadsheet from reading it as a number.
  return 'f' + sha256(csv_line(parts + listed.other_cells) + truth_bytes(listed))
                   .left(kFingerprintDigits - 1);
}

void BatchFile::append(size_t row, const PairResult& result) {
  const OwnCells own = fingerprint_cell(fingerprint(row, result.inputs));
  const Line line{results_line(list_, row, result, convention_, own), result.ok};
  if (!lock_) {
    append_whole(file_, line.text, path_);
    return;
  }
  const auto old = lines_.find(row);
  if (old != lines_.end() && (old->second.text == line.text || (old->second.ok && !line.ok)))
    return;
  if (!lines_.empty() && row <= lines_.rbegin()->first) in_order_ = false;
  // A row that is done again for its other outputs is not given twice.
  if (old == lines_.end() || !old->second.ok) append_whole(file_, line.text, path_);
  lines_[row] = line;
}

void BatchFile::finish() {
  file_.close();
  if (!in_order_) rewrite();
}

}  // namespace ads
