#include <QSpinBox>

#include "core/measure/result_json.h"
#include "core/pipeline/make_engine.h"
#include "tests/ui/rig.h"
#include "tests/ui/table_gestures.h"

namespace ads::test {

class RealEngineTest : public QObject {
  Q_OBJECT

  static std::unique_ptr<Engine> real(const QString& name, const DownloadProgress& progress,
                                      std::stop_token stop) {
    return make_engine(name, ModelStore(), {.threads = 1}, progress, std::move(stop));
  }

 private slots:
  // Local features cannot match two different cars, so the classical engine gets this pair wrong.
  void four_landmarks_lower_the_error_of_the_other_keypoints() {
    ADS_NEED(has_data(), "the data");
    constexpr size_t kPlaced = 4;
    Rig rig(real);
    rig.choose("Align by keypoints and flow (classical)");
    rig.drop({data_path("pf-willow/test_pairs_pf.csv")});
    QVERIFY(rig.settles() && rig.session().has_result());
    std::vector<Match> keypoints = rig.session().scene().keypoints;
    const auto miss = [&](const Match& pair) {
      return cv::norm(rig.result().source_from_target(pair.in_target) - pair.in_source);
    };
    const Comparison before = rig.result();
    rig.press("L");
    for (size_t i = 0; i < kPlaced; ++i) {
      const auto worst = std::ranges::max_element(keypoints, {}, miss);
      for (const auto& [panel, point] : {std::pair(Panel::source, worst->in_source),
                                         std::pair(Panel::target, worst->in_target)}) {
        QTest::mouseClick(&rig.panel(panel), Qt::LeftButton, {}, rig.on_screen(panel, point));
      }
      keypoints.erase(worst);
      QVERIFY(rig.settles());
    }
    double error_before = 0;
    double error_after = 0;
    for (const Match& pair : keypoints) {
      error_before += cv::norm(before.source_from_target(pair.in_target) - pair.in_source);
      error_after += miss(pair);
    }
    QVERIFY2(error_after < 0.5 * error_before,
             qPrintable(QString("%1 to %2").arg(error_before).arg(error_after)));
  }

  void dropped_teapots_give_the_numbers_of_compare() {
    ADS_NEED(has_model(), "the model");

    const QString source = project_path("resources/samples/teapot-source.png");
    const QString target = project_path("resources/samples/teapot-target.png");
    Rig rig(real);
    rig.drop({target, source});
    QTRY_VERIFY(rig.session().has_pair());
    rig.drop({source, target});  // While the first is running.
    QVERIFY(rig.settles() && rig.session().has_result());

    // The target was rendered 14° further round, and 1.4 times the area.
    ADS_NEAR(rig.readout(Measure::turn).chopped(1).toDouble(), 14, 3);
    ADS_NEAR(rig.readout(Measure::s).chopped(1).toDouble(), 1.4, 0.15);
    QVERIFY(rig.label("origin").startsWith("learned features (dino) · automatic mask"));
    QVERIFY(rig.label("trust").startsWith("Reliable"));
    const Comparison direct = compare(*real("dino", {}, {}), read_inputs(source, target));
    QCOMPARE(to_json(rig.result().measures.object), to_json(direct.measures.object));
  }

  void a_search_of_a_large_folder_aligns_a_shortlist_and_the_rest_when_asked() {
    ADS_NEED(has_model(), "the model");
    Rig rig(real);
    // Copies, which the engine meets only once.
    for (int i = 0; i < 45; ++i) rig.file(30, QString("shelf/%1.png").arg(i));
    rig.file(5, "shelf/near.png");
    rig.on_dialog("QDialog", [&](QDialog& dialog) {
      Rig::named<QLineEdit>(dialog, "Image").setText(rig.file(0));
      Rig::named<QLineEdit>(dialog, "Folder").setText(rig.folder.filePath("shelf"));
      QTest::keyClicks(&Rig::named<QComboBox>(dialog, "Similar in"), "P");
      Rig::named<QSpinBox>(dialog, "Best").setValue(1);
      QVERIFY(Rig::click(dialog, "Find"));
    });
    rig.press("Ctrl+Shift+F");
    const Run& run = rig.workspace().run;
    QTRY_VERIFY_WITH_TIMEOUT(!run.list().rows.empty() && !run.computing_all(), 240'000);
    QCOMPARE(cells(rig, "Target").first(), "near.png");
    QVERIFY(run.rows().tally().computed >= 26 && run.rows().tally().computed <= 43);
    ADS_CONTAINS(rig.label("cautions"), "Only the likeliest");
    QVERIFY(computes_all(rig));
    QCOMPARE(rig.label("count"), "46 pairs · all computed");
  }
};

ADS_SUITE(RealEngineTest);

}  // namespace ads::test

#include "real_engine_test.moc"
