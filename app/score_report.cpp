#include "app/score_report.h"

#include <QJsonArray>

#include "app/console.h"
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

void add_pck(ScoreReport& report, const PairList& list, const PairResults& results,
             PckLength length) {
  const bool box = length == PckLength::box;
  report.text += QString("\nPCK in percent. L is the longer side of %1.\n")
                     .arg(box ? "the box around the source's keypoints" : "the source image");
  QJsonObject pck{{"length", box ? "box" : "image"}};
  for (const double alpha : {0.05, 0.1}) {
    pck[QString::number(alpha)] = add_classes(report.text, QString("PCK@%1").arg(alpha),
                                              pck_by_class(list, results, alpha, length), 100, 1);
  }
  report.json["pck"] = pck;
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
      rows.back() << (r ? QString::number(*r, 'f', 3) : "–");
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

}  // namespace

ScoreReport report_scores(const PairList& list, const PairResults& results, Convention convention,
                          PckLength length) {
  ScoreReport report;
  if (list.truth == Truth::keypoints) add_pck(report, list, results, length);
  if (list.truth == Truth::outlines) {
    report.json["mask_iou"] =
        add_classes(report.text, "Mask transfer IoU", mask_iou_by_class(list, results), 1, 3);
    report.text += "Rows that pair an image with itself are left out.\n";
  }
  if (list.has_true_differences) add_correlations(report, list, results, convention);
  return report;
}

}  // namespace ads
