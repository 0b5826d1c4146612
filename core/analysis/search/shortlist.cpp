#include "core/analysis/search/shortlist.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

#include "core/align/evidence.h"
#include "core/analysis/search/coarse_distance.h"
#include "core/base/error.h"
#include "core/base/in_order.h"
#include "core/run/memory_permit.h"

namespace ads {
namespace {

constexpr int kMostKeptDescriptors = 5000;  // Of about 160 kB each.

// Guesses at the rows of one search, from the descriptors that are kept of their targets.
class Shortlister {
 public:
  Shortlister(Engine& engine, const std::vector<Descriptor>& query, const PairList& list,
              const ShortlistOptions& options)
      : engine_(engine),
        query_(query.begin(), query.end()),
        list_(list),
        options_(options),
        // A descriptor is the same at any quality.
        kept_(options.folder, engine.info(), {.white = options.white}) {}

  // Returns the rows that it passed over for having less than that likeness of kind, the likest
  // first.
  std::vector<size_t> guess_at(const std::vector<size_t>& rows, double least_kind,
                               const Progress& progress) {
    std::multimap<double, size_t, std::greater<>> passed_over;
    in_order_on_one_core_each(
        rows.size(), [&](size_t i) { return judge(rows[i], least_kind); },
        [&](size_t i, const Judged& target) {
          progress.at("Shortlisting", i + 1, rows.size());
          if (target.guess) {
            guessed_.push_back(rows[i]);
            guesses_.push_back(*target.guess);
          } else if (target.kind) {
            passed_over.emplace(*target.kind, rows[i]);
          } else {
            unread_.push_back(rows[i]);
          }
          any_new_ |= target.is_new;
          if (warning_.isEmpty()) warning_ = target.warning;
        });
    const auto in_turn = std::views::values(passed_over);
    return {in_turn.begin(), in_turn.end()};
  }

  size_t seeming_reliable() const {
    return std::ranges::count_if(guesses_, [](const CoarseScores& guess) {
      return !guess.empty() && guess[0].confidence >= kReliableConfidence;
    });
  }

  // Rows that were `passed_over` fill up a list that would else be too short.
  Shortlist finish(const std::vector<size_t>& passed_over) const {
    if (any_new_)
      kept_.keep_only_newest(std::max(kMostKeptDescriptors, static_cast<int>(list_.rows.size())));
    Shortlist chosen{unread_, warning_};
    for (const size_t i : likeliest_first(guesses_, options_.top))
      chosen.rows.push_back(guessed_[i]);
    chosen.rows.insert(chosen.rows.end(), passed_over.begin(), passed_over.end());
    chosen.rows.resize(std::min(chosen.rows.size(), unread_.size() + options_.length));
    return chosen;
  }

 private:
  struct Judged {
    std::optional<double> kind = {};  // None if the image cannot be read.
    bool is_new = false;
    QString warning = {};
    std::optional<CoarseScores> guess = {};
  };

  Descriptor describe_file(const ImageSpec& file, Judged& judged) const {
    const QString content = sha256_of(file);
    if (const auto known = kept_.find<Descriptor>(content)) return *known;
    const MemoryPermit permit({file.path});
    const Image image = load_image(file, options_.white).image;
    Descriptor descriptor = engine_.describe(image, opaque_part(image), Views::upright, {}).at(0);
    judged.is_new = true;
    try {
      // A file that was replaced meanwhile must not leave its descriptor under the other's content.
      if (sha256_of(file) == content) kept_.keep(content, descriptor);
    } catch (const Error& error) {
      judged.warning = message_of(error) + " The next search will be no faster.";
    }
    return descriptor;
  }

  Judged judge(size_t row, double least_kind) const {
    try {
      Judged judged;
      const DescriptorView target(describe_file({list_.locate(list_.rows[row].target)}, judged));
      judged.kind = kind_likeness({query_[0].view, target.view});
      if (*judged.kind >= least_kind)
        judged.guess = coarse_distance(query_, target, options_.by, options_.convention);
      return judged;
    } catch (const std::exception&) {
      return {};
    }
  }

  Engine& engine_;
  std::vector<DescriptorView> query_;
  const PairList& list_;
  const ShortlistOptions& options_;
  KeptWork kept_;

  std::vector<size_t> unread_;
  std::vector<size_t> guessed_;
  std::vector<CoarseScores> guesses_;  // Of those.
  bool any_new_ = false;
  QString warning_;
};

}  // namespace

std::optional<Shortlist> shortlist(Engine& engine, const LoadedImage& query, const PairList& list,
                                   const ShortlistOptions& options, const Progress& progress) {
  const std::vector<Descriptor> views = engine.describe(
      query.image, query.mask ? query.mask : opaque_part(query.image), Views::all_round, {});
  if (views.empty()) return std::nullopt;
  Shortlister lister(engine, views, list, options);
  std::vector<size_t> rows(list.rows.size());
  std::iota(rows.begin(), rows.end(), 0);
  rows = lister.guess_at(rows, options.least_kind, progress);
  // Unreliable results then fill the ranking, and any kind may give one.
  if (lister.seeming_reliable() < options.top) rows = lister.guess_at(rows, -HUGE_VAL, progress);
  return lister.finish(rows);
}

}  // namespace ads
