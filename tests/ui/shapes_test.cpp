#include "tests/ui/slabs.h"

namespace ads::test {

class ShapesTest : public SlabsFixture {
  Q_OBJECT

 private slots:
  void a_dropped_folder_is_a_gallery_that_sorts_and_says_what_is_set_aside() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    QCOMPARE(rig.label("count"), "6 specimens in 2 groups; 1 set aside");
    QCOMPARE(tiles(rig).first(2), QStringList({"108", "60"}));
    choose_plot(rig, "Sort by", "Size");
    QCOMPARE(tiles(rig), QStringList({"108", "84", "80", "68", "64", "60", "stray"}));
    QVERIFY(Rig::click(rig.window, "Reverse"));
    QCOMPARE(tiles(rig), QStringList({"60", "64", "68", "80", "84", "108", "stray"}));
    click_tile(rig, "stray");
    QCOMPARE(specimen(rig), "stray.png");
    ADS_CONTAINS(rig.label("details"), "Set aside. It cannot be aligned with the others.");
    rig.press("Ctrl+W");
    QVERIFY(!gallery(rig).isVisible() && Rig::button(rig.window, "Try the sample pair"));
  }

  void the_work_can_be_cancelled_and_a_changed_folder_is_offered_an_update() {
    Rig rig(engine());
    held_ = true;
    alignments_ = 0;
    rig.drop({slabs(rig)});
    QTRY_VERIFY(alignments_ > 0 && rig.label("count").contains(" of "));
    QVERIFY(Rig::click(rig.window, "Cancel"));
    ADS_CONTAINS(rig.label("count"), "Stopped");
    held_ = false;
    QVERIFY(Rig::click(rig.window, "Go on") && is_ready(rig));

    rig.press("Return");
    QVERIFY(rig.settles());
    write_slab(rig, "slim/56", 56);
    rig.press("Esc");
    QTRY_VERIFY(rig.banner("outdated").contains("have changed"));
    QVERIFY(Rig::click(rig.window, "Update") && is_ready(rig));
    QCOMPARE(rig.label("count"), "7 specimens in 2 groups; 1 set aside");
  }

  void against_a_template_only_new_specimens_are_aligned_and_old_ones_keep_their_numbers() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    const QStringList before = cells(rig, "Shape distance");
    const QString saved =
        rig.write("saved.ads-template", template_file(rig.workspace().collection.shapes()));
    write_slab(rig, "stout/120", 120);
    alignments_ = 0;
    rig.on_file_dialog(saved);
    rig.choose("Against an earlier template…");
    QVERIFY(is_ready(rig));
    QCOMPARE(tiles(rig).first(), "120");
    QCOMPARE(cells(rig, "Shape distance").mid(1), before);
    QCOMPARE(alignments_.load(), 1);
  }

  void specimens_are_marked_and_filtered_like_any_rows_and_their_review_lasts() {
    Rig rig(engine());
    const QString folder = slabs(rig);
    QVERIFY(opens(rig, folder));
    rig.press("R");
    QVERIFY(Rig::named<Chart>(rig.tab(), "Shape space").isVisible());
    type_filter(rig, "class=slim shape_distance>0");
    QCOMPARE(tiles(rig), QStringList({"60", "64", "68"}));
    type_filter(rig, "class=stout");
    rig.on_file_dialog(rig.folder.filePath("rows.csv"));
    rig.press("Ctrl+Shift+E");
    const QString rows = read_file(rig.folder.filePath("rows.csv"));
    QVERIFY(rows.count('\n') == 4 && rows.contains(",shape_distance,") &&
            rows.contains(",rejected,"));
    type_filter(rig, "aside");
    QCOMPARE(tiles(rig), QStringList("stray"));
    rig.press("Ctrl+W");

    Rig later(engine());
    QVERIFY(opens(later, folder));
    QCOMPARE(tiles(later), QStringList("stray"));
    type_filter(later, "");
    QCOMPARE(cells(later, "✓").first(2), QStringList({"✗", ""}));
    QVERIFY(later.workspace().collection.shapes().warnings.isEmpty());
  }

  void another_assumption_aligns_every_specimen_again() {
    Rig rig(engine());
    rig.drop({slabs(rig)});
    QVERIFY(is_ready(rig));
    alignments_ = 0;
    rig.choose("No mirrored pose");
    QTRY_VERIFY(alignments_ >= 7);
    QVERIFY(is_ready(rig));
  }

  void a_table_of_another_method_takes_a_collections_place() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    rig.drop({rig.write(
        "results.csv",
        "source,target,status,reliable,turn,engine\na.png,b.png,ok,true,5,classical\n")});
    QCOMPARE(rig.session().engine(), "classical");
    QVERIFY(!rig.workspace().run.has_plan() && !rig.workspace().collection.is_open());
    QCOMPARE(cells(rig, "turn"), QStringList("+5.0°"));
  }

  void a_folder_that_is_no_collection_says_why() {
    Rig rig(engine());
    write_slab(rig, "alone", 60);
    rig.drop({rig.folder.filePath("slabs")});
    QTRY_VERIFY(rig.label("fault").contains("it holds 1"));
    rig.press("Ctrl+W");
    QVERIFY(Rig::button(rig.window, "Try the sample pair"));
  }

  void a_click_in_the_shape_space_opens_that_specimen_against_the_mean() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    alignments_ = 0;
    auto& chart = Rig::named<Chart>(rig.tab(), "Shape space");
    QTRY_COMPARE(chart.plot().rows.size(), 6U);
    QCOMPARE(chart.plot().series.at(1).name, "stout");
    QTest::mouseClick(chart.findChild<QWidget*>(), Qt::LeftButton, {},
                      chart.position_of(chart.plot().rows.front()));
    QVERIFY(rig.settles() && rig.panel(Panel::deform).isVisible() && gallery(rig).isVisible());
    QCOMPARE(rig.session().scene().source_name + rig.session().scene().target_name, "Mean60.png");
    const Specimen& slim = rig.workspace().collection.shapes().specimens.front();
    ADS_NEAR(*rig.result().measures.object.d_full, slim.shape_distance, 0.15 * slim.shape_distance);

    rig.press("Ctrl+PgUp");
    QTRY_COMPARE(rig.session().scene().target_name, "108.png");
    QVERIFY(rig.settles() && rig.session().has_result());
    QCOMPARE(alignments_.load(), 0);
    rig.press("Esc");
    QVERIFY(chart.isVisible());

    rig.drop({rig.file(0), rig.file(10)});
    QVERIFY(rig.settles() && !chart.isVisible());
    rig.press("Ctrl+Tab");
    QVERIFY(chart.isVisible() && gallery(rig).isVisible());
  }

  void the_slider_bends_the_mean() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    auto& slider = Rig::named<QSlider>(rig.tab(), "Standard deviations");
    const auto& bent = Rig::named<PictureView>(rig.tab(), "Bent mean");
    const auto grid_shape = [&] {
      std::vector<Point> points;
      for (const Polyline& line : bent.content().grid)
        points.insert(points.end(), line.begin(), line.end());
      return box_around(points).size().aspectRatio();
    };
    QTRY_VERIFY(!bent.content().grid.empty());
    const double mean = grid_shape();
    QTest::keyClick(&slider, Qt::Key_End);
    QCOMPARE(rig.label("deviations"), "+3.0 SD");
    QTRY_VERIFY(std::abs(std::log(grid_shape() / mean)) > 0.3);
    const bool wider = grid_shape() > mean;
    QTest::keyClick(&slider, Qt::Key_Home);
    QTRY_VERIFY(wider ? grid_shape() < 0.75 * mean : grid_shape() > 1.3 * mean);
  }

  void two_groups_means_are_compared_like_any_pair() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    rig.on_dialog("QDialog", [](QDialog& dialog) {
      const auto& verdict = Rig::named<QLabel>(dialog, "group test");
      // Of the ten ways to halve six, one in ten.
      QVERIFY(QTest::qWaitFor(
          [&] { return verdict.text().contains(QRegularExpression(R"(p = 0\.(08|09|10|11))")); }));
      QVERIFY(Rig::click(dialog, "Compare"));
    });
    QVERIFY(Rig::click(rig.window, "Compare groups…"));
    QTRY_VERIFY(rig.session().has_result());
    QCOMPARE(rig.session().scene().target_name, "Mean of stout");
    const Pose& pose = rig.result().measures.object.pose;
    ADS_NEAR(pose.sy / pose.sx, (80 + 84 + 108) / (60 + 64 + 68.0), 0.04);
    rig.on_file_dialog(rig.folder.filePath("means.ads"));
    rig.press("Ctrl+S");
    QVERIFY(read_document(rig.folder.filePath("means.ads")).pair.saved);
  }
};

ADS_SUITE(ShapesTest);

}  // namespace ads::test

#include "shapes_test.moc"
