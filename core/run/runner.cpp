#include "core/run/runner.h"

namespace ads {

QString Runner::key_of(const QString& what, const Method& method, const QStringList& files) const {
  QStringList parts{what, made_by(method), choices_key({.method = method})};
  for (const QString& path : files) parts << checksum_of_files({path});
  return parts.join('\n');
}

PairResult Runner::result(const PairList& list, size_t row, const PairSpec& pair,
                          const Use& use) const {
  const QStringList files = files_of(pair.images);
  const QString stamps = stamps_of_files(files);
  std::optional<PairResult> fresh;
  bool lasts = false;
  const auto make = [&] {
    if (fresh) return *fresh;
    try {
      with_images(pair, list.common_source, [&](const LoadedPair& images) {
        const std::shared_ptr<const Comparison> comparison = compare(pair, images);
        fresh = result_of(*comparison, list, row);
        // Warnings name their file, and a selection may be outlined better another time.
        lasts =
            fresh->file_warnings.isEmpty() && !comparison->doubts.contains(Doubt::rough_selection);
        if (use) use(*comparison);
      });
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      if (fresh) throw;
      fresh = failed_result(message_of(error));
    }
    return *fresh;
  };

  const QString maker = made_by(pair.method);
  if (use) make();
  const PairRow& listed = list.rows.at(row);
  const QString truth =
      QString("%1 %2 ").arg(static_cast<int>(list.truth)).arg(listed.source == listed.target) +
      sha256(truth_bytes(listed));
  PairResult result =
      kept("row " + choices_key(pair) + truth, pair.method, files, make,
           [&](const PairResult&) { return lasts && stamps_of_files(files) == stamps; });
  result.made_by = maker;
  result.inputs = checksum_of_files(row_files(list, pair.images));
  // Numbers must not pass for those of a file that was replaced meanwhile.
  if (stamps_of_files(files) != stamps) result.inputs = kInputsChanged;
  return result;
}

White Runner::white_of(const QStringList& paths, const White& given) const {
  if (given.value > 0) return given;
  double highest = 0;
  each(
      "Reading", paths.size(),
      [&](size_t i) {
        try {
          const MemoryPermit permit({paths.at(i)});
          return least_white_of(paths.at(i));
        } catch (const Error&) {
          return 0.0;  // Its own row will say why.
        }
      },
      [&](size_t, double least) { highest = std::max(highest, least); });
  return guessed_white(highest);
}

PairList one_against_many(PairList::Kind kind, const QString& name, const QString& root,
                          const QStringList& targets) {
  PairList list{.origin = root, .root = root, .rows = {}, .kind = kind};
  for (const QString& path : targets)
    list.rows.push_back({.source = name, .target = path, .category = path.section('/', -2, -2)});
  return list;
}

}  // namespace ads
