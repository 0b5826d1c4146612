#include "app/list_input.h"

#include "app/console.h"
#include "core/base/files.h"
#include "core/document/review_file.h"
#include "core/formats/folder_pairs.h"
#include "core/run/results_table.h"

namespace ads {
namespace {

PairList folders_from(const QStringList& paths, const CommandLine& line) {
  for (const QString option : {"root", "split", "mask-label"}) {
    if (line.has(option))
      throw line.mistake("--" + option + " is for a list, not for two folders.");
  }
  return pair_folders(paths[0], paths[1]);
}

PairList open_list(const QString& path, const CommandLine& line) {
  PairList list = open_pair_list(path, line.text("root"), line.text("split"));
  list.mask_label = line.mask_label(list.has_masks());
  if (!list.images_found()) {
    tell(QString("The list's images, such as “%1”, are not under “%2”. Give their folder with "
                 "--root.")
             .arg(list.rows[0].source, list.root));
  }
  return list;
}

void mention_review(const PairList& list) {
  QFile file(review_path(list));
  for (bool open = file.open(QIODevice::ReadOnly); open && !file.atEnd();) {
    if (!file.readLine().startsWith("{\"corrections\":{")) continue;
    return tell(QString("The list's review is not used. For its corrections, give --review “%1”.")
                    .arg(file.fileName()));
  }
}

}  // namespace

void add_list_options(CommandLine& line) {
  line.add("root", "DIR", "Find the list's images here, not beside the list");
  line.add("split", "test|val|trn",
           "Take this split of a published set (default: the first of these)");
  line.add_mask_label_option();
  line.add("review", "F.ads-review", "Use the corrections of this review from the window");
}

PairList list_from(const QStringList& paths, const CommandLine& line) {
  Review review;
  return list_from(paths, line, review);
}

PairList list_from(const QStringList& paths, const CommandLine& line, Review& review) {
  PairList list = paths.size() == 2 ? folders_from(paths, line) : open_list(paths[0], line);
  drop_results(list);
  for (const QString& warning : list.warnings) tell(warning);
  if (!line.has("review")) {
    mention_review(list);
    return list;
  }
  review = read_review(line.text("review"), list);
  const auto corrected = static_cast<qint64>(apply_review(review, list));
  for (const QString& warning : review.warnings) tell(warning);
  tell(review_statement(line, corrected, std::ssize(list.rows)));
  return list;
}

ProtectedFiles files_read(const PairList& list, const CommandLine& line) {
  ProtectedFiles files = list.files();
  files.add(line.text("review"));
  files.add(review_path(list));
  return files;
}

QString review_statement(const CommandLine& line, qint64 corrected, qint64 pairs) {
  return QString("Corrected by hand: %1 of %2 pairs, as “%3” has them.")
      .arg(corrected)
      .arg(pairs)
      .arg(line.text("review"));
}

}  // namespace ads
