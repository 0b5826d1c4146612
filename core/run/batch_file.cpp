#include "core/run/batch_file.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QFileInfo>

#include <unistd.h>

#include "core/base/file_writer.h"
#include "core/base/files.h"
#include "core/base/version.h"
#include "core/formats/csv.h"
#include "core/output/own_files.h"
#include "core/pipeline/stage_keys.h"
#include "core/run/results_csv.h"
#include "core/run/row_files.h"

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
                     const EngineInfo& engine, Convention convention,
                     const std::function<bool(size_t)>& complete, const Method& method)
    : path_(path),
      file_(path),
      list_(list),
      convention_(convention),
      settings_(csv_line({kVersion, engine.name, engine.revision, engine.features, engine.mask_head,
                          engine.regressors, engine.device, engine.precision,
                          convention_name(convention)})) {
  settings_ += csv_line({quality_name(method.quality_given()), pose_name(method.pose),
                         QString::number(method.white.value, 'g', 17),
                         QString::number(method.findings), method.assumptions.text()});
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
  for (size_t row = range.first; row < range.end; ++row) {
    const auto kept = lines_.find(row);
    if (kept == lines_.end() || !kept->second.ok || !complete(row)) to_do_.push_back(row);
  }
  if (!(standard ? file_.open(STDOUT_FILENO, QIODevice::WriteOnly)
                 : file_.open(QIODevice::Append))) {
    throw cannot_write(path, file_.errorString());
  }
  if (!lock_) write_through(header());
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

QString BatchFile::fingerprint(size_t row) const {
  const PairRow& pair = list_.rows[row];
  QCryptographicHash hash(QCryptographicHash::Sha1);
  hash.addData(settings_);
  hash.addData(csv_line({pair.source, pair.target, pair.source_mask, pair.target_mask,
                         pair.category, QString::number(static_cast<int>(pair.flip))}));
  hash.addData(csv_line(pair.other_cells));
  for (const Side side : kSides) hash.addData(prompt_bytes(pair.prompts[side]));
  if (const auto& by_hand = pair.corrections) {
    for (const Side side : kSides) hash.addData(prompt_bytes(by_hand->prompts[side]));
    hash.addData(correction_key("reviewed", *by_hand).toLatin1());
  }
  if (pair.quality) hash.addData(quality_name(*pair.quality).toLatin1());
  if (list_.mask_label) hash.addData("label " + QByteArray::number(*list_.mask_label));
  if (const auto& box = pair.true_source_box) {
    hash.addData(csv_line({number_cell(box->width), number_cell(box->height)}));
  }
  for (const std::vector<Point>* points : {&pair.source_points, &pair.target_points}) {
    hash.addData(QByteArrayView(reinterpret_cast<const char*>(points->data()),
                                static_cast<qsizetype>(points->size() * sizeof(Point))));
  }
  for (const QString& name : {pair.source, pair.target, pair.source_mask, pair.target_mask}) {
    QFile file(list_.locate(name));
    if (QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly)) hash.addData(&file);
  }
  // The letter keeps a spreadsheet from reading it as a number.
  return 'f' + hash.result().toHex().left(kFingerprintDigits - 1);
}

void BatchFile::append(size_t row, PairResult result, const QString& fingerprint) {
  result.inputs = FileChecksums().of(row_files(pair_of(list_, row).images));
  // Numbers must not pass for those of a file that was replaced meanwhile.
  if (this->fingerprint(row) != fingerprint) result.inputs = "changed";
  const Line line{results_line(list_, row, result, convention_, fingerprint_cell(fingerprint)),
                  result.ok};
  if (!lock_) {
    write_through(line.text);
    return;
  }
  const auto old = lines_.find(row);
  if (old != lines_.end() && (old->second.text == line.text || (old->second.ok && !line.ok)))
    return;
  if (!lines_.empty() && row <= lines_.rbegin()->first) in_order_ = false;
  // A row that is done again for its other outputs is not given twice.
  if (old == lines_.end() || !old->second.ok) write_through(line.text);
  lines_[row] = line;
}

void BatchFile::write_through(const QByteArray& bytes) {
  const qint64 whole_rows = lock_ ? file_.size() : 0;
  try {
    write_all(file_.handle(), bytes, path_);
  } catch (const Error&) {
    if (lock_) file_.resize(whole_rows);
    throw;
  }
}

void BatchFile::finish() {
  file_.close();
  if (!in_order_) rewrite();
}

}  // namespace ads
