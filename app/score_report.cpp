#include "app/score_report.h"

#include <algorithm>

#include <QJsonArray>

#include "app/console.h"
#include "core/evaluate/reliability.h"
#include "core/evaluate/steadiness.h"
#include "core/measure/result_json.h"

namespace ads {
namespace {

// Adds a table of classes by stages to the text, and returns it as JSON.
QJsonObject add_classes(QString& text, const QString& title, const std::vector<ClassScore>& scores,
                        double factor, int decimals) {
  const ByStage<const char*> keys{{"unaligned", "affine", "tps"}};
  std::vector<QStringList> rows{{title, "pairs", "no alignment", "affine", "affine + TPS"}};
  QJsonObject all;
  QJsonObject classes;
  for (const ClassScore& score : scores) {
    rows.push_back(
        {score.category.isEmpty() ? "all" : score.category, QString::number(score.pairs)});
    QJsonObject entry{{"pairs", score.pairs}};
    for (const Stage stage : kStages) {
      rows.back() << QString::number(factor * score.mean[stage], 'f', decimals);
      entry[keys[stage]] = factor * score.mean[stage];
    }
    if (score.category.isEmpty()) {
      all = entry;
    } else {
      classes[score.category] = entry;
    }
  }
  text += '\n' + table(rows);
  return {{"all", all}, {"classes", classes}};
}

QString r_text(std::optional<double> r) {
  return r ? QString::number(*r, 'f', 3) : "–";
}

std::optional<double> in_percent(std::optional<double> share) {
  return share ? std::optional(100 * *share) : std::nullopt;
}

QString percent_text(std::optional<double> share) {
  return share ? QString::number(100 * *share, 'f', 1) + '%' : "–";
}

void add_pck(ScoreReport& report, const PairList& list, const PairResults& results) {
  report.text += QString("\nPCK in percent. L is the longer side of %1.\n")
                     .arg(pck_length_text(list.pck_length));
  QJsonObject pck{{"length", pck_length_names()[static_cast<int>(list.pck_length)]}};
  for (const double alpha : {0.02, 0.05, 0.1}) {
    QString text;
    pck[QString::number(alpha)] =
        add_classes(text, QString("PCK@%1").arg(alpha),
                    pck_by_class(list, results, alpha, list.pck_length), 100, 1);
    if (alpha > 0.02 || list.has_landmarks) report.text += text;
  }
  report.json["pck"] = pck;
}

void add_shape_correlations(ScoreReport& report, PairResults results) {
  std::vector<QStringList> rows{{"Pearson r with the keypoints' own", "pairs", "d", "d_full"}};
  QJsonObject all;
  for (const QString which : {"all", "reliable"}) {
    const auto pairs = static_cast<qint64>(shape_agreement(results, Measure::d).rows.size());
    rows.push_back({which, QString::number(pairs)});
    QJsonObject entry{{"pairs", pairs}};
    for (const Measure measure : {Measure::d, Measure::d_full}) {
      const Agreement found = shape_agreement(results, measure);
      const std::optional<double> r = correlation(found.truth, found.measured);
      rows.back() << r_text(r);
      entry[measure_name(measure)] = to_json(r);
    }
    all[which] = entry;
    for (std::optional<PairResult>& result : results) {
      if (result && !result->reliable) result.reset();
    }
  }
  report.text += '\n' + table(rows);
  report.json["shape_correlation"] = all;
}

QJsonObject tally_json(const Tally& tally) {
  return {{"pairs", tally.some}, {"of", tally.of}, {"percent", to_json(in_percent(tally.share()))}};
}

void add_doubt(ScoreReport& report, const PairResults& results, PckLength length) {
  const Reliability found = reliability_of(results, length);
  const auto row = [](const QString& label, const Tally& tally) {
    return QStringList{label, QString("%1 of %2").arg(tally.some).arg(tally.of),
                       percent_text(tally.share())};
  };
  report.text +=
      '\n' + table({{"Doubt, against PCK@0.1", "pairs", "share"},
                    row("under 30, of those called reliable", found.wrong_among_reliable),
                    row("called reliable, of those with 70 or more", found.reliable_among_right)});
  std::vector<QStringList> rows{{"Mean confidence", "PCK@0.1 of 50 or more", "share"}};
  QJsonArray curve;
  for (const ConfidenceBin& bin : found.curve) {
    rows.push_back(row(QString::number(bin.mean_confidence, 'f', 2), bin.good));
    curve.append(QJsonObject{{"confidence", bin.mean_confidence}, {"good", tally_json(bin.good)}});
  }
  report.text +=
      '\n' + table(rows) + "Calibration error: " + r_text(found.calibration_error) + '\n';
  report.json["doubt"] =
      QJsonObject{{"wrong_among_reliable", tally_json(found.wrong_among_reliable)},
                  {"reliable_among_right", tally_json(found.reliable_among_right)},
                  {"curve", curve},
                  {"calibration_error", to_json(found.calibration_error)}};
}

void add_steadiness(ScoreReport& report, const PairResults& results,
                    const std::vector<Retrial>& retrials, Convention convention) {
  std::vector<QStringList> rows{
      {"", "pairs", "still reliable", "s", "d", "d_full", "r of d", "r of d_full"}};
  QJsonObject all;
  const auto add_row = [&](const QString& key, const QString& label,
                           const std::set<Retrial>& kinds) {
    const Steadiness found = steadiness_of(results, kinds, convention);
    rows.push_back({label, QString::number(found.retrials), QString::number(found.still_reliable),
                    percent_text(found.s_change), percent_text(found.d_change),
                    percent_text(found.d_full_change), r_text(found.d_correlation),
                    r_text(found.d_full_correlation)});
    all[key] = QJsonObject{{"pairs", found.retrials},
                           {"still_reliable", found.still_reliable},
                           {"s", to_json(in_percent(found.s_change))},
                           {"d", to_json(in_percent(found.d_change))},
                           {"d_full", to_json(in_percent(found.d_full_change))},
                           {"r_d", to_json(found.d_correlation)},
                           {"r_d_full", to_json(found.d_full_correlation)}};
  };
  const std::array labels{"saved again at JPEG 95", "moved by a pixel", "swapped (s inverted)"};
  for (const Retrial retrial : retrials) {
    add_row(retrial_name(retrial), labels.at(static_cast<size_t>(retrial)), {retrial});
    if (retrial == Retrial::moved) add_row("either", "either", {Retrial::saved_again, retrial});
  }
  report.text +=
      "\nCompared again: the change that 9 reliable pairs in 10 stay within.\n\n" + table(rows);
  report.json["steadiness"] = all;
}

void add_correlations(ScoreReport& report, const PairList& list, const PairResults& results,
                      Convention convention) {
  std::vector<QStringList> rows{{"Pearson r with the true difference"}};
  for (const Measure measure : kTrueMeasures) rows[0] << measure_name(measure);
  QJsonObject all;
  const auto add_row = [&](const QString& key, const QString& label, Convention under,
                           std::vector<double> Agreement::* values) {
    rows.push_back({label});
    QJsonObject by_measure;
    for (const Measure measure : kTrueMeasures) {
      const Agreement found = agreement(list, results, measure, under);
      const std::optional<double> r = correlation(found.truth, found.*values);
      rows.back() << r_text(r);
      by_measure[measure_name(measure)] = to_json(r);
    }
    all[key] = by_measure;
  };
  add_row("mse", "plain MSE", convention, &Agreement::mse);
  const Convention other =
      convention == Convention::object ? Convention::paper : Convention::object;
  for (const Convention under : {convention, other}) {
    const QString name = convention_name(under);
    add_row(name, "ADS, " + name + " convention", under, &Agreement::measured);
  }
  report.text += '\n' + table(rows);
  report.json["correlation"] = all;
}

void add_scores_of(ScoreReport& report, const QString& heading, const PairList& list,
                   const PairResults& results, const std::vector<Retrial>& retrials,
                   Convention convention) {
  const auto count = [&](bool PairResult::* flag) -> qint64 {
    return std::ranges::count_if(results, [&](const auto& r) { return r && *r.*flag; });
  };
  report.json["pairs"] = count(&PairResult::ok);
  report.json["reliable"] = count(&PairResult::reliable);
  report.text += QString("%1 pairs %2; %3 called reliable.\n")
                     .arg(QString::number(count(&PairResult::ok)), heading,
                          QString::number(count(&PairResult::reliable)));
  if (list.truth == Truth::keypoints) {
    add_pck(report, list, results);
    add_shape_correlations(report, results);
    add_doubt(report, results, list.pck_length);
  }
  if (list.truth == Truth::outlines) {
    report.json["mask_iou"] =
        add_classes(report.text, "Mask transfer IoU", mask_iou_by_class(list, results), 1, 3);
    report.text += "Rows that pair an image with itself are left out.\n";
  }
  if (list.has_true_differences) add_correlations(report, list, results, convention);
  if (!retrials.empty()) add_steadiness(report, results, retrials, convention);
}

}  // namespace

void add_scores(ScoreReport& report, const QString& engine, const PairList& list,
                const PairResults& results, const std::vector<Retrial>& retrials,
                Convention convention) {
  add_scores_of(report, "compared with " + engine, list, results, retrials, convention);
  if (!list.rows.front().same_side) return;
  ScoreReport part;
  add_scores_of(part, "of those are seen from the same side", list, same_side_only(list, results),
                retrials, convention);
  report.json["same_side"] = part.json;
  if (part.json.value("pairs") != report.json.value("pairs")) report.text += "\n\n" + part.text;
}

}  // namespace ads
