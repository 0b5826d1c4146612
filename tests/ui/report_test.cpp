#include "ui/plots/report.h"

#include <QTemporaryDir>

#include "core/base/files.h"
#include "tests/support/suite.h"
#include "ui/plots/chart.h"
#include "ui/plots/plots.h"

namespace ads::test {

class ReportTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  PairList list_;
  PairResults results_;

  ListPlots plots() const { return {list_, results_, Convention::object, theme_on(Qt::white)}; }

  QString svg() {
    write_plots(folder_.filePath("plots.svg"), list_, results_, Convention::object, PckLength::box);
    return read_file(folder_.filePath("plots.svg"));
  }

 private slots:
  // 200 rows in two classes, whose d and a follow the truth. One more failed and one is waiting.
  void init() {
    list_ = {};
    list_.has_true_differences = true;
    results_.clear();
    cv::RNG random(1);
    for (int i = 0; i < 200; ++i) {
      const double truth = i / 200.0;
      list_.rows.push_back({.source = "a",
                            .target = "b",
                            .category = i % 2 == 0 ? "car" : "<b>duck",
                            .true_differences = std::vector(kTrueMeasures.size(), truth)});
      PairResult result{.ok = true, .mask_iou = {{{0.3, 0.6, 0.7 + 0.2 * truth}}}};
      result.measures.object = {{}, 0.1 * truth, truth * truth, random.uniform(0.1, 0.2)};
      result.keypoints = {{{{{30, 30, 30, 7}, {30, 30, 7, 7}, {30, 7, 7, 2}}}}, 100, 400};
      results_.emplace_back(result);
    }
    list_.rows.resize(202, list_.rows.back());
    results_.insert(results_.end(), {failed_result("broken"), std::nullopt});
  }

  void a_histogram_counts_each_computed_pair_once() {
    const Plot plot = plots().histogram(plots().axis(Measure::d));
    QCOMPARE(plot.series.size(), 2U);
    for (const Series& bars : plot.series) {
      QCOMPARE(std::accumulate(bars.y.begin(), bars.y.end(), 0.0), 100);
    }
    QVERIFY(plot.series[0].colour != plot.series[1].colour);
  }

  void pck_curves_pass_through_the_scores() {
    list_.truth = Truth::keypoints;
    const QString text = svg();
    for (const char* name : {"no alignment, 25.0", "affine, 50.0", "affine + TPS, 75.0"}) {
      QVERIFY2(text.contains(name), name);
    }
    QCOMPARE(plots().pck_curves(PckLength::image).series[2].y[20], 100);
  }

  void outlines_give_the_iou_distribution() {
    list_.truth = Truth::outlines;
    QVERIFY(svg().contains("after Deform, mean 0.80"));
  }

  void true_differences_give_a_scatter_plot_each() {
    const QString text = svg();
    QCOMPARE(text.count("true difference in"), 7);
    QVERIFY(text.contains("r = 1.00") && text.contains("r = 0.97"));
    QVERIFY(!text.contains("nan") && !text.contains("inf"));
    const Plot shape = plots().against_truth(Measure::d);
    for (const Series& series : shape.series) {
      QCOMPARE(std::ranges::min(series.y), 0);
      QCOMPARE(std::ranges::max(series.y), 1);
    }
    QVERIFY(!shape.log_log && plots().against_truth(Measure::a).log_log);
  }

  void plots_say_what_made_them_and_what_was_corrected() {
    for (size_t row = 0; row < 200; ++row) {
      results_[row]->engine = "dino";
      results_[row]->reliable = row >= 3;
    }
    QVERIFY(!plots().histogram(plots().axis(Measure::d)).corrected);
    results_[7]->corrected = true;
    QVERIFY(plots().histogram(plots().axis(Measure::d)).corrected);
    QVERIFY(svg().contains(
        "dino · object convention · 200 of 202 pairs · 3 unreliable · 1 corrected by hand"));
  }

  void class_names_stay_text() {
    write_charts(folder_.filePath("classes.svg"), {plots().histogram(plots().axis(Measure::d))});
    QVERIFY(read_file(folder_.filePath("classes.svg")).contains("&lt;b&gt;duck"));
  }

  void every_format_is_written_even_with_no_results() {
    results_.assign(results_.size(), std::nullopt);
    for (const auto& [name, magic] : {std::pair("a.png", "\x89PNG"), std::pair("a.pdf", "%PDF")}) {
      write_plots(folder_.filePath(name), list_, results_, Convention::paper, PckLength::box);
      QVERIFY(read_file(folder_.filePath(name)).startsWith(magic));
    }
    QVERIFY_THROWS_EXCEPTION(Error, write_plots(folder_.filePath("a.txt"), list_, results_,
                                                Convention::paper, PckLength::box));
  }
};

ADS_SUITE(ReportTest);

}  // namespace ads::test

#include "report_test.moc"
