#include "tests/accuracy/pair_sets.h"

#include <atomic>
#include <cmath>
#include <set>

#include <QTemporaryDir>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/sampling.h"
#include "core/evaluate/evaluation.h"
#include "core/evaluate/teapot_set.h"
#include "core/evaluate/trial.h"
#include "core/image/resample.h"
#include "core/measure/uncertainty.h"
#include "core/segment/object_finder.h"
#include "tests/accuracy/experiments.h"
#include "tests/accuracy/outlined.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/runners.h"

namespace ads::test {
namespace {

std::vector<double> column(const CaseRecords& records, const QString& key) {
  std::vector<double> values;
  for (const CaseRecord& record : records) {
    if (record.contains(key)) values.push_back(record.at(key));
  }
  return values;
}

SetFigure percent(const QString& key) {
  return {key, [=](const CaseRecords& all) { return 100 * cv::mean(column(all, key))[0]; }};
}

double nine_in_ten(const CaseRecords& records, const QString& key) {
  return percentile(column(records, key), 0.9).value_or(NAN);
}

SetFigure r_with_truth(const QString& key) {
  return {"r of " + key, [=](const CaseRecords& all) {
            return correlation(column(all, key), column(all, "true " + key)).value_or(NAN);
          }};
}

// Some rows of a list, and how they are compared.
struct ListSample {
  PairList list;
  std::vector<size_t> rows = {};
  TruthGiven given = {};
  Quality quality = Quality::fast;

  Trial trial(int index) const {
    const size_t row = rows.at(index);
    return {Pipeline().load(pair_of(list, row)), list.rows[row], {.quality = quality}};
  }
  int size() const { return static_cast<int>(rows.size()); }
};

ListSample sample_of(PairList list, int count, TruthGiven given = {}) {
  ListSample sample{std::move(list), {}, given};
  for (size_t row = 0; row < sample.list.rows.size(); ++row) {
    const PairRow& pair = sample.list.rows[row];
    if (pair.same_side != false && pair.source != pair.target) sample.rows.push_back(row);
  }
  sample.rows = evenly_spaced(sample.rows, count);
  return sample;
}

ListSample specimens(const QString& file, int count) {
  return sample_of(open_pair_list(data_path(file + ".tps")), count, {.hull = true});
}

PairList all_caltech() {
  return open_pair_list(data_path("caltech-101/pairs.csv"));
}

// Of the classes that the networks were not trained on, or of those that they were.
ListSample caltech(int count, bool trained = false) {
  std::set<QString> held_out;
  for (const LabelledPhoto& photo : held_out_caltech()) held_out.insert(photo.category);
  PairList list = all_caltech();
  std::erase_if(list.rows, [&](const PairRow& row) {
    return held_out.contains(row.source.section('/', -2, -2)) == trained;
  });
  return sample_of(std::move(list), count);
}

// Each source with the target of another class.
ListSample unrelated(int count) {
  ListSample sample = caltech(count, true);
  const std::vector<PairRow> rows = sample.list.rows;
  for (size_t i = 0; i < sample.rows.size(); ++i) {
    const size_t partner = (i + sample.rows.size() / 3 + i % 17) % sample.rows.size();
    sample.list.rows[sample.rows[i]].target = rows[sample.rows[partner]].target;
  }
  sample.list.truth = Truth::none;
  return sample;
}

ListSample willow(int count) {
  return sample_of(open_pair_list(data_path("pf-willow/test_pairs_pf.csv")), count);
}

ListSample teapots(int count) {
  static const QTemporaryDir kFolder;
  return sample_of(open_pair_list(write_teapot_set(kFolder.path(), {std::min(count, 100), 11})),
                   count);
}

// The factor of area between the true landmarks, as `s` takes it.
double true_area(const Comparison& comparison, const PairRow& row) {
  std::vector<Match> matches;
  for (size_t i = 0; i < row.source_points.size(); ++i) {
    if (!std::isnan(row.source_points[i].x + row.target_points[i].x))
      matches.push_back({row.target_points[i], row.source_points[i]});
  }
  return measure_pose(fit_affine(matches).value(), comparison.inputs.source.image.size(),
                      comparison.inputs.target.image.size(), {}, Convention::object)
      .s;
}

CaseRecord scored(Engine& engine, const ListSample& sample, int index) {
  const PairList& list = sample.list;
  const size_t row = sample.rows.at(index);
  const auto comparison = run_trial(plain_runner(engine), sample.trial(index), sample.given);
  const PairResult result = result_of(*comparison, list, row);
  const Measures& measures = result.measures.object;
  CaseRecord record{{"reliable", result.reliable},
                    {"folded", comparison->doubts.contains(Doubt::folded_warp)}};
  if (result.mask_iou) record["IoU"] = (*result.mask_iou)[Stage::deformed];
  if (result.keypoints) {
    record["PCK"] = result.keypoints->pck(Stage::deformed, list.quoted_alpha(), list.pck_length);
    if (result.reliable) record["reliable under 30"] = record["PCK"] < 0.3 ? 1 : 0;
  }
  if (const std::optional<cv::Rect2d>& box = list.rows[row].true_target_box) {
    const Mask deformed(comparison->pictures.warped_mask, comparison->inputs.target.image.size());
    record["box IoU"] = ads::box_overlap(deformed.box(), *box);
  }
  if (list.has_landmarks) {
    record["d"] = measures.d.value_or(0);
    record["true d"] = result.true_shape.value().d;
    const double ratio = measures.pose.s / true_area(*comparison, list.rows[row]);
    record["area within a fifth"] = std::abs(ratio - 1) <= 0.2 ? 1 : 0;
  }
  for (size_t i = 0; i < list.rows[row].true_differences.size(); ++i) {
    const QString name = measure_name(kTrueMeasures.at(i));
    record[name] = value_of(measures, kTrueMeasures.at(i)).value_or(0);
    record["true " + name] = list.rows[row].true_differences[i];
  }
  return record;
}

PairSet scored_set(const ListSample& sample, std::vector<SetFigure> figures) {
  return {{},
          sample.size(),
          [=](Engine& engine, int index) { return scored(engine, sample, index); },
          std::move(figures)};
}

PairSet specimen_set(const QString& file, int count) {
  return scored_set(specimens(file, count), {percent("PCK"), r_with_truth("d"),
                                             percent("area within a fifth"), percent("reliable")});
}

PairSet spair_set(int count, TruthGiven given, Quality quality) {
  ListSample sample = sample_of(spair_validation(), count, given);
  sample.quality = quality;
  return scored_set(sample, {percent("PCK"), percent("reliable"), percent("reliable under 30")});
}

// The target's picture under `new_from_old`, on a canvas of that size.
Trial with_moved_target(Trial trial, const Affine& new_from_old, cv::Size canvas) {
  Image& image = trial.images.target.image;
  image = {resample(image.rgb, new_from_old.inverse(), canvas)};
  return trial;
}

// The target is turned by quarters, and perhaps mirrored first. The pose is lost if it is 30° from
// what the pair as it stands would give, or its mirror image. Pairs that are unreliable as they
// stand give nothing to go by.
CaseRecord turned(Engine& engine, const ListSample& sample, int index, bool mirrored) {
  const Trial trial = sample.trial(index);
  const auto upright = run_trial(plain_runner(engine), trial, sample.given);
  if (!upright->reliable()) return {};
  const int quarters = mirrored ? index % 2 * (1 + index / 2 % 3) : 1 + index % 3;
  const cv::Size size = trial.images.target.image.size();
  const cv::Size canvas = quarters % 2 == 0 ? size : cv::Size(size.height, size.width);
  const Affine turn = translation(centre_of(canvas)) * rotation(90 * quarters) *
                      scaling(mirrored ? -1 : 1, 1) * translation(-centre_of(size));
  const auto result =
      run_trial(plain_runner(engine), with_moved_target(trial, turn, canvas), sample.given);
  const Measures& before = upright->measures.object;
  const Measures& after = result->measures.object;
  const double expected = (mirrored ? -before.turn : before.turn) + 90 * quarters;
  const bool lost = (before.pose.mirrored != after.pose.mirrored) != mirrored ||
                    std::abs(std::remainder(after.turn - expected, 360)) > 30;
  return {{"lost", lost}, {"lost and reliable", lost && result->reliable()}};
}

PairSet turned_set(const ListSample& sample, bool mirrored = false) {
  return {{},
          sample.size(),
          [=](Engine& engine, int index) { return turned(engine, sample, index, mirrored); },
          {percent("lost"), percent("lost and reliable")}};
}

const QStringList& measures_with_interval() {
  static const QStringList kNames{"turn", "s", "d", "a"};
  return kNames;
}

// The target is turned by 6° and enlarged by 1.13 with its canvas, or both the other way within it.
CaseRecord retaken(Engine& engine, const ListSample& sample, int index) {
  const Trial trial = sample.trial(index);
  const auto first = run_trial(plain_runner(engine), trial, sample.given);
  if (!first->reliable()) return {};
  const bool nearer = index % 2 == 0;
  const double scale = nearer ? 1.13 : 1 / 1.13;
  const double degrees = nearer ? 6 : -6;
  const cv::Size size = trial.images.target.image.size();
  const cv::Size canvas = nearer ? cv::Size(cv::Size2d(size) * scale) : size;
  const Affine change = translation(centre_of(canvas)) * rotation(degrees) * scaling(scale, scale) *
                        translation(-centre_of(size));
  const auto second =
      run_trial(plain_runner(engine), with_moved_target(trial, change, canvas), sample.given);
  const Measures& before = first->measures.object;
  const Measures& after = second->measures.object;
  const double area = measure_pose(change.inverse(), size, canvas, {}, Convention::object).s;
  CaseRecord record{{"turn", std::abs(std::remainder(after.turn - degrees - before.turn, 360))},
                    {"s", std::abs(after.pose.s / area - before.pose.s)},
                    {"d", std::abs(after.d.value_or(0) - before.d.value())},
                    {"a", std::abs(after.a.value_or(0) - before.a.value())}};
  for (int k = 0; const double term : interval_terms(*first))
    record[QString("term %1").arg(k++)] = term;
  record["change in s"] = record["s"] / before.pose.s;
  record["change in d"] = record["d"] / *before.d;
  for (const QString& name : measures_with_interval()) {
    const double width = before.uncertainty.of(measure_named(name).value()).value();
    record[name + " within"] = record[name] <= width ? 1 : 0;
    record[name + " over its interval"] = record[name] / width;
  }
  return record;
}

PairSet retake_set(const ListSample& sample) {
  PairSet set{{},
              sample.size(),
              [=](Engine& engine, int index) { return retaken(engine, sample, index); },
              {}};
  for (const QString key : {"change in s", "change in d"})
    set.figures.push_back(
        {key, [=](const CaseRecords& all) { return 100 * nine_in_ten(all, key); }});
  for (const QString& name : measures_with_interval()) {
    set.figures.push_back(percent(name + " within"));
    set.figures.push_back({name + " width over need", [=](const CaseRecords& all) {
                             return 1 / nine_in_ten(all, name + " over its interval");
                           }});
  }
  return set;
}

// A photograph against itself in another pose.
PairSet known_pose_set(int count) {
  const auto run = [photos = voc_photos()](Engine& engine, int index) -> CaseRecord {
    const cv::Mat3b photo = read_inputs(photos[index], photos[index]).source.image.rgb;
    cv::RNG random(1000 + 7919 * index);
    const double scale = std::pow(5, random.uniform(-0.5, 0.5));
    const double degrees = random.uniform(-180.0, 180.0);
    const Affine truth = posed(photo.size(), scale, degrees, {0.05, -0.03}, index % 2 == 1);
    const Comparison result = compare(engine, inputs_of(photo, moved(photo, truth)));
    const PoseError error = pose_error(result, truth);
    return {{"recovered", error.degrees <= 5 && error.area <= 0.15 && error.shift <= 0.03},
            {"d", result.measures.object.d.value_or(1)}};
  };
  return {
      {}, std::min(count, 50), run, {percent("recovered"), {"1000 d", [](const CaseRecords& all) {
                                                              return 1000 * nine_in_ten(all, "d");
                                                            }}}};
}

using SetMaker = std::function<PairSet(int count)>;

std::vector<std::pair<QString, SetMaker>> set_makers() {
  const SetFigure reliable = percent("reliable");
  const auto spair = [](int n) { return sample_of(spair_validation(), n); };
  std::vector<std::pair<QString, SetMaker>> makers{
      {"spair", [](int n) { return spair_set(n, {}, Quality::fast); }},
      {"spair-boxed", [](int n) { return spair_set(n, {.boxes = true}, Quality::best); }},
      {"willow", [=](int n) { return scored_set(willow(n), {percent("PCK"), reliable}); }},
      {"caltech", [=](int n) { return scored_set(caltech(n), {percent("IoU"), reliable}); }},
      {"caltech-trained",
       [=](int n) { return scored_set(caltech(n, true), {percent("IoU"), reliable}); }},
      {"unrelated", [=](int n) { return scored_set(unrelated(n), {reliable}); }},
      {"teapots",
       [](int n) {
         return scored_set(teapots(n), {r_with_truth("d"), r_with_truth("sy"), r_with_truth("a")});
       }},
      {"poses", known_pose_set},
      {"turned", [](int n) { return turned_set(caltech(n)); }},
      {"turned-spair", [=](int n) { return turned_set(spair(n)); }},
      {"mirrored-spair", [=](int n) { return turned_set(spair(n), true); }},
      {"mirrored-teapots", [](int n) { return turned_set(teapots(n), true); }},
      {"retakes", [](int n) { return retake_set(sample_of(all_caltech(), n)); }},
      {"retakes-spair", [=](int n) { return retake_set(spair(n)); }},
      {"retakes-willow", [](int n) { return retake_set(willow(n)); }},
      {"retakes-teapots", [](int n) { return retake_set(teapots(n)); }}};
  for (const QString name :
       {"wings", "faces", "shells", "hands", "four-wings", "colour-card", "heel-bones"}) {
    const QString file = name == "wings"   ? "fly-wings/landmarks"
                         : name == "faces" ? "faces/landmarks"
                                           : "specimens/" + name;
    makers.emplace_back(name, [=](int n) { return specimen_set(file, n); });
    makers.emplace_back("turned-" + name, [=](int n) { return turned_set(specimens(file, n)); });
    makers.emplace_back("mirrored-" + name,
                        [=](int n) { return turned_set(specimens(file, n), true); });
    makers.emplace_back("retakes-" + name, [=](int n) { return retake_set(specimens(file, n)); });
  }
  return makers;
}

}  // namespace

QStringList pair_set_names() {
  QStringList names;
  for (const auto& [name, make] : set_makers()) names << name;
  return names;
}

PairSet pair_set(const QString& name, int count) {
  for (const auto& [known, make] : set_makers()) {
    if (known != name) continue;
    PairSet set = make(count);
    set.name = name;
    return set;
  }
  throw Error(
      QString("There is no set “%1”. There are %2.").arg(name, pair_set_names().join(", ")));
}

CaseRecords records_of(const PairSet& set, Engine& engine) {
  CaseRecords records(set.cases);
  std::atomic<int> next = 0;
  in_parallel(cv::getNumThreads(), [&](int) {
    keep_blas_on_this_thread();
    for (int i = next++; i < set.cases; i = next++) records[i] = set.run(engine, i);
  });
  return records;
}

double standard_error(const SetFigure& figure, const CaseRecords& records) {
  constexpr int kDraws = 200;
  cv::RNG random(1);
  std::vector<double> values;
  for (int draw = 0; draw < kDraws; ++draw) {
    CaseRecords drawn(records.size());
    for (CaseRecord& record : drawn)
      record = records[random.uniform(0, static_cast<int>(records.size()))];
    if (const double value = figure.of(drawn); std::isfinite(value)) values.push_back(value);
  }
  cv::Scalar mean;
  cv::Scalar deviation;
  if (!values.empty()) cv::meanStdDev(values, mean, deviation);
  return deviation[0];
}

}  // namespace ads::test
