#include "tests/ui/table_gestures.h"

namespace ads::test {

// Opening, cancelling, switching and closing in a seeded order, with no wait for any of it.
// ADS_STORM_STEPS lengthens it, as the sanitize preset does.
class StormTest : public QObject {
  Q_OBJECT

  static void blow(Rig& rig, cv::RNG& random, int steps) {
    QByteArray rows = "source,target\n0.png,gone.png\n";
    for (int degrees = 5; degrees <= 40; degrees += 5) {
      rows += "0.png," + rig.file(degrees).toUtf8() + '\n';
    }
    const QString list = rig.write("list.csv", rows);
    const QString broken = rig.write("broken.png", "\x89PNG");
    const auto any_image = [&] { return rig.file(5 * random.uniform(0, 9)); };
    const auto coin = [&] { return random.uniform(0, 2) == 0; };
    const auto opener = [&]() -> Opener& { return rig.tab().opener(); };
    const auto run = [&]() -> Run& { return rig.workspace().run; };

    const std::vector<std::function<void()>> actions{
        [&] { opener().open_paths({rig.file(0), any_image()}); },
        [&] { opener().open_paths({coin() ? broken : any_image()}); },
        [&] { opener().open_list(list); },
        [&] {
          rig.choose("Close tab");
          QApplication::processEvents();
        },
        [&] { rig.choose("Next tab"); },
        [&] { table(rig).step(1); },
        [&] { table(rig).step(coin() ? 2 : -1); },
        [&] { run().set_filter(coin() ? (coin() ? "5" : "turn>12 unmarked") : ""); },
        [&] { table(rig).mark(coin() ? Mark::accepted : Mark::none); },
        [&] { run().compute_all(run().is_open() && coin()); },
        [&] { rig.session().set_engine(coin() ? "dino" : "classical"); },
        [&] { rig.session().swap(); },
        [&] { rig.session().reload(); },
        [&] { rig.workspace().engines.thread().cancel_download(); },
        [&] { rig.file(10, "10.png"); },
        [&] { rig.held_angle = coin() ? 10 : -1; },
        [&] { Rig::wheel(rig.panel(Panel::deform), {50, 50}, coin() ? 2 : -2); },
        [&] { rig.window.resize(random.uniform(900, 1400), random.uniform(600, 800)); }};
    rig.file(0);
    for (int step = 0; step < steps; ++step) {
      actions[random.uniform(0, static_cast<int>(actions.size()))]();
      if (coin()) QTest::qWait(random.uniform(0, 20));
    }
  }

 private slots:
  void the_table_is_whole_before_anything_else_hears_of_a_new_list() {
    Pipeline pipeline;
    EngineThread engines([](auto&&...) { return nullptr; }, pipeline);
    Workspace workspace(pipeline, engines, {});
    bool model_was_reset = false;
    bool in_order = false;
    connect(&workspace.run, &Run::reset, this, [&] { in_order = model_was_reset; });
    const RunModel model(workspace.run);
    connect(&model, &RunModel::modelReset, this, [&] { model_was_reset = true; });
    workspace.run.open({});
    QVERIFY(in_order);
  }

  void the_window_answers_rightly_afterwards_or_closes_in_the_middle() {
    constexpr int kWindows = 6;
    const int steps = std::max(300, qEnvironmentVariableIntValue("ADS_STORM_STEPS"));
    for (int seed = 1; seed <= kWindows; ++seed) {
      cv::RNG random(seed);
      Rig rig;
      blow(rig, random, steps / kWindows);
      if (seed % 2 == 0) {
        rig.held_angle = -1;
        QVERIFY(rig.show_pair(25));
        QCOMPARE(rig.readout(Measure::turn), "+25.0°");
        QVERIFY(rig.engine_calls > 0);
      }
      QVERIFY(rig.window.close());
    }
  }
};

ADS_SUITE(StormTest);

}  // namespace ads::test

#include "storm_test.moc"
