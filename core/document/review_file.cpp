#include "core/document/review_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QThreadPool>

#include <fcntl.h>
#include <unistd.h>

#include "core/base/file_writer.h"
#include "core/base/files.h"
#include "core/document/annotation_json.h"
#include "core/document/review_json.h"

namespace ads {
namespace {

constexpr auto kReviewFormat = "ads review";
constexpr auto kReviewSuffix = ".ads-review";
constexpr QChar kKeySeparator = u'\0';

QString absolute_path(const QString& path) {
  return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

// The paths; then a checksum of what else the list chooses, and a count among rows that are alike.
std::vector<QString> row_keys(const PairList& list) {
  std::vector<QString> keys;
  keys.reserve(list.rows.size());
  QHash<QString, int> seen;
  seen.reserve(std::ssize(list.rows));
  const auto within = [&](const QString& path, Side side) {
    return list.folders[side].isEmpty() ? path : path.mid(list.folders[side].size() + 1);
  };
  for (const PairRow& row : list.rows) {
    QString key =
        within(row.source, Side::source) + kKeySeparator + within(row.target, Side::target);
    if (row.flip || row.prompts != Prompts() || !(row.source_mask + row.target_mask).isEmpty()) {
      const QByteArray chosen = (row.source_mask + '\n' + row.target_mask).toUtf8() +
                                (row.flip ? "\n1" : "\n0") + prompt_bytes(row.prompts.source) +
                                prompt_bytes(row.prompts.target);
      key += kKeySeparator + sha256(chosen).left(12);
    }
    if (const int count = ++seen[key]; count > 1) key += kKeySeparator + QString("#%1").arg(count);
    keys.push_back(key);
  }
  return keys;
}

QJsonArray key_json(const QString& key) {
  return QJsonArray::fromStringList(key.split(kKeySeparator));
}

QString read_key(const Field& field) {
  QStringList parts;
  for (const Field& part : field.items()) parts << part.text();
  return parts.join(kKeySeparator);
}

QByteArray review_line(const QJsonObject& record) {
  return QJsonDocument(record).toJson(QJsonDocument::Compact) + '\n';
}

// Reads a review's lines. A later one replaces an earlier one about the same thing.
class ReviewReader {
 public:
  ReviewReader(const QString& path, const PairList& list, const std::vector<QString>& keys,
               Review& review)
      : review_(review),
        folder_(QFileInfo(path).absoluteDir()),
        lines_(read_file(path).split('\n')) {
    // A kill can cut the last line short.
    const bool cut = !QJsonDocument::fromJson(lines_.last()).isObject() &&
                     (lines_.size() > 1 || review_header().startsWith(lines_.last()));
    ends_well_ = lines_.last().isEmpty();
    if (cut) lines_.removeLast();
    if (lines_.isEmpty()) return;
    check_header(path);
    rows_.reserve(std::ssize(keys));
    for (size_t row = 0; row < keys.size(); ++row) rows_[keys[row]] = row;
    // From the end, so that what has been replaced is not read.
    for (qsizetype i = lines_.size() - 1; i > 0; --i) read_line(i);
    std::erase_if(review.work, [](const auto& entry) { return entry.second == RowWork(); });
    if (damaged_ > 0) {
      review.warnings << QString("“%1” is damaged at line %2. All else in it has been read.")
                             .arg(path)
                             .arg(damaged_);
    }
    // A set's splits share one review, and so do the searches of a folder.
    if (!strays_.isEmpty() && list.title.isEmpty() && list.kind == PairList::Kind::pairs) {
      review.warnings << QString("“%1” also has work on pairs that the list no longer has: %2.")
                             .arg(path)
                             .arg(strays_.size());
    }
  }

  static QByteArray review_header() {
    return review_line({{"format", kReviewFormat}, {"version", kReviewVersion}});
  }

  bool needs_rewriting() const { return !ends_well_ || replaced_bytes_ > live_bytes_; }

  QByteArray live_lines() const {
    QByteArray text;
    for (const QByteArray& line : lines_) {
      if (!line.isEmpty()) text += line + '\n';
    }
    return text;
  }

 private:
  void check_header(const QString& path) const {
    const QJsonObject header = QJsonDocument::fromJson(lines_[0]).object();
    if (header["format"] != kReviewFormat || header["version"].toDouble() < 1)
      throw cannot_read(path, "it is not a review of a list");
    if (const double version = header["version"].toDouble(); version > kReviewVersion) {
      throw cannot_read(
          path, QString("it has version %1 of the format, and needs a newer ads").arg(version));
    }
  }

  void read_line(qsizetype i) {
    const qsizetype bytes = lines_[i].size();
    try {
      if (!lines_[i].trimmed().isEmpty() && !take(QJsonDocument::fromJson(lines_[i]))) {
        replaced_bytes_ += bytes;
        lines_[i].clear();
        return;
      }
    } catch (const Error&) {
      damaged_ = i + 1;
    }
    live_bytes_ += bytes;
  }

  // False if a later line has replaced it.
  bool take(const QJsonDocument& line) {
    QJsonObject object = line.object();
    const Field record(object);
    const QString key = object.contains("pair") ? read_key(record["pair"]) : QString();
    object.remove("pair");
    if (object.size() != 1) throw record.invalid();
    const QString part = object.begin().key();
    const Field value = record[part];
    QString subject = part + kKeySeparator + key;
    if (part == "result") subject += kKeySeparator + value["method"].text();
    if (part == "checked") subject += value["inputs"].text();
    if (subjects_.contains(subject)) return false;

    if (part == "checked") {
      review_.stamps[value["inputs"].text()] = value["stamps"].text();
    } else if (part == "place") {
      if (const auto row = rows_.constFind(read_key(value)); row != rows_.cend())
        review_.place = *row;
    } else if (part == "view") {
      review_.view = {value["layout"].text(), value["filter"].text(), value["sorted_by"].text(),
                      value["descending"].flag()};
    } else if (const auto row = rows_.constFind(key); row != rows_.cend()) {
      take_part(*row, part, value);
    } else if (!key.isEmpty() && part != "result") {
      strays_ << key;
    }
    subjects_ << subject;
    return true;
  }

  void take_part(size_t row, const QString& part, const Field& value) {
    if (part == "result") {
      review_.results.push_back(read_reviewed_result(value));
      review_.results.back().row = row;
    } else if (part == "corrections") {
      review_.work[row].choices = read_choices(value, folder_);
    } else if (part == "mark") {
      review_.work[row].marking = read_marking(value);
    } else if (part == "notes") {
      review_.work[row].notes = value.text();
    } else if (part == "annotations") {
      review_.work[row].annotations = read_annotations(value);
    } else if (part == "finding_edits") {
      review_.work[row].finding_edits = read_finding_edits(value);
    }
  }

  Review& review_;
  QDir folder_;
  QByteArrayList lines_;
  QHash<QString, size_t> rows_;
  QSet<QString> subjects_;
  QSet<QString> strays_;
  bool ends_well_ = true;
  qsizetype damaged_ = 0;
  qsizetype live_bytes_ = 0;
  qsizetype replaced_bytes_ = 0;
};

// The superuser may write anywhere, but a folder that is marked read-only is meant to stay as it
// is.
bool is_for_writing(const QFileInfo& info) {
  return info.isWritable() &&
         (info.permissions() & (QFile::WriteOwner | QFile::WriteGroup | QFile::WriteOther));
}

}  // namespace

QString review_beside(const PairList& list) {
  const QString origin = absolute_path(list.origin);
  if (!list.folders.source.isEmpty()) {
    return origin + "-against-" + QFileInfo(absolute_path(list.folders.source)).fileName() +
           kReviewSuffix;
  }
  const char* within = list.kind == PairList::Kind::specimens ? "/specimens"
                       : list.kind == PairList::Kind::parts   ? "/parts"
                                                              : "/pairs";
  return origin + (QFileInfo(origin).isDir() ? within : "") + kReviewSuffix;
}

QString review_path(const PairList& list) {
  const QFileInfo beside(review_beside(list));
  QString elsewhere = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                      "/ads/reviews/" + sha256(beside.filePath().toUtf8()).left(12) + '-' +
                      beside.fileName().right(60);
  // A search or an inspection is not a thing of its folder's, so it leaves nothing there.
  if (list.kind == PairList::Kind::search || list.kind == PairList::Kind::parts) return elsewhere;
  const bool fits =
      is_for_writing(QFileInfo(beside.path())) && (!beside.exists() || is_for_writing(beside));
  return fits && !QFileInfo::exists(elsewhere) ? beside.filePath() : elsewhere;
}

PairList open_reviewed_list(const QString& path, const QString& root, const QString& split) {
  PairList list = open_pair_list(path, root, split);
  if (!root.isEmpty() || list.images_found()) return list;
  QFile file(review_path(list));
  QJsonArray folders;
  for (bool open = file.open(QIODevice::ReadOnly); open && !file.atEnd();) {
    const QByteArray line = file.readLine();
    if (line.startsWith("{\"root\"")) folders = QJsonDocument::fromJson(line)["root"].toArray();
  }
  for (const auto& folder : std::as_const(folders)) {
    const QString there = QFileInfo(file).dir().absoluteFilePath(folder.toString());
    if (!QFileInfo(there).isDir()) continue;
    PairList rooted = open_pair_list(path, QDir::cleanPath(there), split);
    if (rooted.images_found()) return rooted;
  }
  return list;
}

Review read_review(const QString& path, const PairList& list) {
  Review review;
  const ReviewReader reader(path, list, row_keys(list), review);
  return review;
}

ReviewFile::ReviewFile(const QString& path, const PairList& list, Review& review)
    : file_(path),
      folder_(QFileInfo(path).absoluteDir()),
      lock_(path + ".lock"),
      keys_(row_keys(list)) {
  const bool taken = lock_.state() == FileLock::State::taken;
  if (file_.exists()) {
    const ReviewReader reader(path, list, keys_, review);
    if (!taken && reader.needs_rewriting()) write_file(path, reader.live_lines());
  }
  if (taken) throw cannot_write(path, "another window or tab has this list open");
}

void ReviewFile::put_work(size_t row, const RowWork& work, const RowWork& before) {
  QList<QJsonObject> records;
  const auto add = [&](const char* part, const QJsonValue& value) {
    records << QJsonObject{{"pair", key_json(keys_.at(row))}, {part, value}};
  };
  if (work.choices != before.choices) add("corrections", choices_json(work.choices, folder_));
  if (work.marking != before.marking) add("mark", marking_json(work.marking));
  if (work.notes != before.notes) add("notes", work.notes);
  if (work.annotations != before.annotations)
    add("annotations", annotations_json(work.annotations));
  if (work.finding_edits != before.finding_edits)
    add("finding_edits", finding_edits_json(work.finding_edits));
  if (!records.isEmpty()) put(records);
}

void ReviewFile::put_result(const ReviewedResult& result) {
  put({QJsonObject{{"pair", key_json(keys_.at(result.row))},
                   {"result", reviewed_result_json(result)}}});
}

void ReviewFile::put_stamps(const QString& inputs, const QString& stamps) {
  put({QJsonObject{{"checked", QJsonObject{{"inputs", inputs}, {"stamps", stamps}}}}});
}

void ReviewFile::put_place(size_t row) {
  put({QJsonObject{{"place", key_json(keys_.at(row))}}});
}

void ReviewFile::put_view(const ListView& view) {
  put({QJsonObject{{"view", QJsonObject{{"layout", view.layout},
                                        {"filter", view.filter},
                                        {"sorted_by", view.sorted_by},
                                        {"descending", view.descending}}}}});
}

// Both ways, since the images may move with the review or stay behind.
void ReviewFile::put_root(const QString& folder) {
  const QString root = absolute_path(folder);
  put({QJsonObject{{"root", QJsonArray{folder_.relativeFilePath(root), root}}}});
}

void ReviewFile::put(const QList<QJsonObject>& records) {
  if (!file_.isOpen() && !file_.open(QIODevice::Append))
    throw cannot_write(file_.fileName(), file_.errorString());
  QByteArray text = file_.size() == 0 ? ReviewReader::review_header() : QByteArray();
  for (const QJsonObject& record : records) text += review_line(record);
  append_whole(file_, text, file_.fileName());
}

void ReviewFile::sync() const {
  if (!file_.isOpen()) return;
  QThreadPool::globalInstance()->start([descriptor = fcntl(file_.handle(), F_DUPFD_CLOEXEC, 0)] {
    fdatasync(descriptor);
    close(descriptor);
  });
}

}  // namespace ads
