#include "core/analysis/result_json.h"
#include "core/engines/make_engine.h"
#include "tests/ui/rig.h"

namespace ads::test {

class RealEngineTest : public QObject {
  Q_OBJECT

 private slots:
  void dropped_teapots_give_the_numbers_of_compare() {
    ADS_NEED(has_model(), "the model");
    const EngineFactory real = [](const QString& name, const DownloadProgress& progress,
                                  std::stop_token stop) {
      return make_engine(name, ModelStore(), {.threads = 1}, progress, std::move(stop));
    };
    const QString source = project_path("resources/samples/teapot-source.png");
    const QString target = project_path("resources/samples/teapot-target.png");
    Rig rig(real);
    rig.drop({target, source});
    QTRY_VERIFY(rig.session.has_pair());
    rig.drop({source, target});  // While the first is running.
    QVERIFY(rig.settles() && rig.session.has_result());

    // The target was rendered 14° further round, and 1.4 times the area.
    ADS_NEAR(rig.readout(Measure::theta).chopped(1).toDouble(), 14, 3);
    ADS_NEAR(rig.readout(Measure::s).chopped(1).toDouble(), 1.4, 0.15);
    QVERIFY(rig.label("origin").startsWith("dino · automatic mask"));
    QVERIFY(rig.label("trust").startsWith("Reliable"));
    const Comparison direct = compare(*real("dino", {}, {}), read_inputs(source, target));
    QCOMPARE(to_json(rig.result().measures.object), to_json(direct.measures.object));
  }
};

ADS_SUITE(RealEngineTest);

}  // namespace ads::test

#include "real_engine_test.moc"
