#include "ui/shapes/collection.h"

#include <QDir>

#include "core/analysis/atlas/collection_files.h"
#include "core/analysis/atlas/object_choice.h"
#include "ui/run/list_columns.h"
#include "ui/shapes/picture_view.h"

namespace ads {
namespace {

// None if the folder has gone.
QStringList specimen_paths(const QString& folder) {
  return QFileInfo(folder).isDir() ? specimens_in(folder).whole_paths(folder) : QStringList();
}

}  // namespace

Collection::Collection(Run& run, Session& session, Notices& notices)
    : run_(run), session_(session), notices_(notices), watch_([this](size_t) {
        return FileWatch::Group{0, std::bind_front(specimen_paths, folder()), {.stamps = stamps_}};
      }) {
  connect(&watch_, &FileWatch::looked, this,
          [this](const std::vector<FileWatch::Group>& all) { take_stamps(all[0].now.stamps); });
  connect(&run, &Run::reset, this, [this] {
    // Its rows have gone, or are another run's.
    if (!is_open() || run_.list().rows.empty()) set_result(nullptr);
  });
  connect(&run, &Run::current_changed, this, [this] {
    if (!result_ || run_.place().value_or(current_) == current_) return;
    current_ = *run_.place();
    emit selected();
  });
  connect(&session, &Session::engine_changed, this, [this] {
    if (is_open() && !method_.aligns_as(session_.method_for({}))) renew();
  });
}

bool Collection::open(const QString& folder, std::optional<ShapeModel> model) {
  const CollectionSpec spec{as_stored(QDir::cleanPath(QDir(folder).absolutePath())),
                            session_.method_for({}),
                            {},
                            std::move(model)};
  if (!run_.open(one_against_many(PairList::Kind::specimens, {}, spec.folder, {}))) return false;
  method_ = spec.method;
  model_ = spec.model;
  run_.start([this, spec, marks = marks_of(spec.folder)](const Runner& runner,
                                                         const Run::RowTask&) -> Reply {
    // First, so that a change in between is found by the next look.
    const QString stamps = stamps_of_files(specimen_paths(spec.folder));
    CollectionSpec chosen = spec;
    QStringList warnings;
    if (!spec.model) chosen.region = region_meant(runner, spec, marks, warnings);
    ShapeCollection made = make_collection(runner, chosen);
    made.warnings += warnings;
    const auto result = std::make_shared<const AnalysedFolder>(
        made, mean_object(made), variation_maps(made),
        chosen.region ? chosen.region->checksum() : QString());
    return [this, stamps, result] {
      stamps_ = stamps;
      result_ = result;
      run_.open(shapes().list(), analysis());
      current_ = run_.place().value_or(std::ranges::max(shapes().members(), {}, [this](size_t i) {
        return shapes().specimens[i].shape_distance;
      }));
      set_result(result);
    };
  });
  return true;
}

void Collection::set_result(std::shared_ptr<const AnalysedFolder> result) {
  result_ = std::move(result);
  averager_.abandon();
  watch_.start(result_ ? 1 : 0);
  take_stamps(stamps_);
  emit changed();
}

void Collection::check_files() {
  take_stamps(stamps_of_files(specimen_paths(folder())));
}

void Collection::take_stamps(const QString& stamps) {
  const bool outdated = stamps != stamps_;
  if (std::exchange(outdated_, outdated) != outdated) emit outdated_changed();
}

RunAnalysis Collection::analysis() const {
  const auto at = [result = result_](size_t row) -> const Specimen& {
    return result->shapes.specimens[row];
  };
  const auto measured = [&](const QString& name, const QString& heading, int decimals,
                            const auto& read) {
    RowColumn column = number_column(name, heading, {}, decimals, [=](size_t row) {
      return at(row).reliable() ? std::optional(std::invoke(read, at(row))) : std::nullopt;
    });
    column.text = [at, text = column.text](size_t row) {
      return at(row).reliable() ? text(row) : "set aside";
    };
    column.colour = [at](size_t row) {
      return at(row).fit.message.isEmpty() ? &Theme::ink : &Theme::warning;
    };
    return column;
  };
  RowColumns columns{
      name_column(run_.rows()),
      measured("shape_distance", "Shape distance", 4, &Specimen::shape_distance),
      measured("appearance_distance", "Appearance distance", 4, &Specimen::appearance_distance)};
  columns.insert(columns.end(), landmark_columns.begin(), landmark_columns.end());
  const auto details = [at, columns](size_t row) {
    const SpecimenFit& fit = at(row).fit;
    if (!fit.reliable()) return "Set aside. " + fit.message;
    return QString("shape %1 · appearance %2 · size %3")
               .arg(columns[1].text(row), columns[2].text(row), columns.at(3).text(row)) +
           (fit.mirrored ? " · mirrored\n" : "\n") + fit.message;
  };
  columns.push_back({.name = "aside",
                     .heading = "Set aside",
                     .text =
                         [at](size_t row) {
                           return at(row).reliable() ? "" : "set aside: " + at(row).fit.message;
                         },
                     .searched = true});
  columns.push_back(measured(
      "outlier_score", "Outlier score", 1,
      [result = result_](const Specimen& one) { return result->shapes.outlier_score(one); }));
  for (size_t c = 0; c < shapes().components.size(); ++c) {
    columns.push_back(measured(QString("pc%1").arg(c + 1), QString("Component %1").arg(c + 1), 4,
                               [c](const Specimen& one) { return one.scores[c]; }));
  }
  return {.columns = columns,
          .sorted_by = "shape_distance",
          .about = model_ ? "Against an earlier run’s template" : "",
          .cautions = shapes().warnings,
          .close_up = [at](size_t row) { return box_around(at(row).fit.places); },
          .details = details,
          .tally = [text = collection_tally(shapes()).chopped(1)] { return text; }};
}

void Collection::show_means(const BySide<QString>& groups) {
  show_pair([groups, result = result_] { return mean_against_mean(result->shapes, groups); });
}

void Collection::show_ends(const std::shared_ptr<const ShapeCollection>& space, size_t component) {
  show_pair([space, component] { return end_against_end(*space, component); });
}

void Collection::show_pair(const std::function<PairSpec()>& make) {
  averager_.start(
      [this, make]() -> Reply { return [this, pair = make()] { session_.open({pair}); }; },
      [this](const QString& message) { emit notices_.problem({message}); });
}

}  // namespace ads
