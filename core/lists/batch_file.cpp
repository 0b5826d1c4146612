#include "core/lists/batch_file.h"

#include <map>

#include <QCryptographicHash>
#include <QFileInfo>

#include "core/base/files.h"
#include "core/base/version.h"
#include "core/lists/csv.h"
#include "core/lists/results_csv.h"

namespace ads {
namespace {

constexpr int kFingerprintDigits = 16;
constexpr int kStatusColumn = 3;

QStringList cells_of(const CsvRecord& record) {
  QStringList cells;
  for (const std::string& cell : record.cells) cells << QString::fromStdString(cell);
  return cells;
}

// A kill can leave the last line cut anywhere, even inside quotation marks, so that one is lost.
void read_written_rows(const QString& path, const std::function<void(const QStringList&)>& take) {
  QFile file(path);
  open_for_reading(file);
  try {
    read_csv(file, path, ',', [&](const CsvRecord& record) {
      take(cells_of(record));
      return true;
    });
  } catch (const Error&) {
    return;
  }
}

QString unused_backup_name(const QString& path) {
  QString name = path + ".bak";
  for (int i = 2; QFileInfo::exists(name); ++i) name = path + ".bak" + QString::number(i);
  return name;
}

}  // namespace

RowRange shard_of(size_t rows, int index, int count) {
  return {rows * (index - 1) / count, rows * index / count};
}

BatchFile::BatchFile(const QString& path, const PairList& list, RowRange range,
                     const EngineInfo& engine, Convention convention,
                     const std::function<bool(size_t)>& complete)
    : file_(path),
      lock_(path + ".lock"),
      list_(list),
      convention_(convention),
      settings_(
          csv_line({kVersion, engine.name, engine.revision, engine.mask_head, engine.regressors,
                    engine.device, engine.precision, convention_name(convention)})) {
  const QFileInfo info(path);
  if (info.isDir()) throw cannot_write(path, "it is a folder");
  if (info.exists() && info == QFileInfo(list.origin)) {
    throw cannot_write(path, "it is the pair list itself");
  }
  // A pipe or a terminal can only be written straight through.
  const bool stream = info.exists() && !info.isFile();
  if (stream) {
    for (size_t row = range.first; row < range.end; ++row) to_do_.push_back(row);
  } else {
    make_folder(info.path());
    lock_.setStaleLockTime(0);
    if (!lock_.tryLock() && lock_.error() == QLockFile::LockFailedError) {
      throw cannot_write(path, QString("another run is writing it. Give each shard its own file, "
                                       "or remove “%1” if that run has ended")
                                   .arg(lock_.fileName()));
    }
    write_file(path, header() + reusable_rows(range, complete));
  }
  if (!file_.open(QIODevice::Append)) throw cannot_write(path, file_.errorString());
  if (stream) write_through(header());
}

QByteArray BatchFile::header() const {
  return results_header(list_).chopped(1) + ",fingerprint\n";
}

QByteArray BatchFile::reusable_rows(RowRange range, const std::function<bool(size_t)>& complete) {
  std::map<size_t, QByteArray> kept;
  bool loses_something = false;
  if (file_.size() > 0) {
    std::optional<bool> ours;
    read_written_rows(file_.fileName(), [&](const QStringList& cells) {
      if (!ours) ours = csv_line(cells) == header();
      const bool finished = cells.value(kStatusColumn) == "ok" &&
                            cells.size() == header().count(',') + 1 &&
                            cells.back().size() == kFingerprintDigits;
      if (!*ours || !finished) return;
      const size_t row = cells[0].toULongLong() - 1;
      if (row < range.first || row >= range.end || cells.back() != fingerprint(row)) {
        loses_something = true;
      } else if (complete(row)) {
        kept[row] = csv_line(cells);
      }
    });
    loses_something = loses_something || !ours.value_or(false);
  }
  if (loses_something) {
    backup_ = unused_backup_name(file_.fileName());
    if (!file_.copy(backup_)) throw cannot_write(backup_, file_.errorString());
  }

  QByteArray lines;
  for (size_t row = range.first; row < range.end; ++row) {
    if (!kept.contains(row)) {
      to_do_.push_back(row);
      continue;
    }
    lines += kept[row];
    in_order_ = to_do_.empty();
  }
  return lines;
}

QString BatchFile::fingerprint(size_t row) const {
  const PairRow& pair = list_.rows[row];
  QCryptographicHash hash(QCryptographicHash::Sha1);
  hash.addData(settings_);
  hash.addData(csv_line({pair.source, pair.target, pair.source_mask, pair.category,
                         QString::number(static_cast<int>(pair.flip))}));
  for (const std::vector<Point>* points : {&pair.source_points, &pair.target_points}) {
    hash.addData(QByteArrayView(reinterpret_cast<const char*>(points->data()),
                                static_cast<qsizetype>(points->size() * sizeof(Point))));
  }
  for (const QString& name : {pair.source, pair.target, pair.source_mask}) {
    QFile file(list_.locate(name));
    if (QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly)) hash.addData(&file);
  }
  // The letter keeps a spreadsheet from reading it as a number.
  return 'f' + hash.result().toHex().left(kFingerprintDigits - 1);
}

void BatchFile::append(size_t row, const PairResult& result, const QString& fingerprint) {
  write_through(results_line(list_, row, result, convention_).chopped(1) + ',' +
                fingerprint.toUtf8() + '\n');
}

void BatchFile::write_through(const QByteArray& bytes) {
  if (file_.write(bytes) != bytes.size() || !file_.flush()) {
    throw cannot_write(file_.fileName(), file_.errorString());
  }
}

void BatchFile::finish() {
  file_.close();
  if (in_order_) return;
  std::map<size_t, QByteArray> lines;  // The header has no number, so it stays first.
  read_written_rows(file_.fileName(), [&](const QStringList& cells) {
    lines[cells[0].toULongLong()] = csv_line(cells);
  });
  QByteArray sorted;
  for (const auto& [row, line] : lines) sorted += line;
  write_file(file_.fileName(), sorted);
}

}  // namespace ads
