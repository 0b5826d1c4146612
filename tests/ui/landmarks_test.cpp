#include <QComboBox>

#include "tests/support/specimens.h"
#include "tests/ui/slabs.h"

namespace ads::test {

class LandmarksTest : public SlabsFixture {
  Q_OBJECT

 private slots:
  void clicked_landmarks_are_carried_put_right_and_kept() {
    Rig rig(engine());
    const QString folder = slabs(rig);
    QVERIFY(starts_placing(rig, folder));
    for (const Point p : {dot(80, 0), Point(100, 50), dot(80, 1)}) {
      QTest::mouseClick(&editor(rig), Qt::LeftButton, {}, on_editor(rig, p));
      if (p.x == 100) rig.press("Ctrl+Z");
    }
    rig.press("Return");
    QVERIFY(is_ready(rig));
    ADS_NEAR(cv::norm(landmark(rig, "slim/60", 1).place - dot(60, 1)), 0, 1);
    ADS_CONTAINS(rig.label("landmark status"), "12 landmarks, of which 2 doubtful");

    rig.press(".");
    QCOMPARE(specimen(rig), "stout/84.png");
    ADS_CONTAINS(rig.label("landmark"), "Landmark 2 is doubtful");
    const Point wanted = landmark(rig, "stout/84", 1).place + Point(6, -4);
    Rig::drag(editor(rig), on_editor(rig, wanted - Point(6, -4)), on_editor(rig, wanted));
    ADS_NEAR(cv::norm(landmark(rig, "stout/84", 1).place - wanted), 0, 0.3);
    rig.press("Return");
    QCOMPARE(specimen(rig), "slim/64.png");
    rig.press("Del");
    QVERIFY(landmark(rig, "slim/64", 1).missing());
    rig.press("Ctrl+Z");
    QVERIFY(landmark(rig, "slim/64", 1).doubtful() && !landmark(rig, "slim/64", 1).missing());
    rig.press("Ctrl+Shift+Z");
    QVERIFY(landmark(rig, "slim/64", 1).missing());
    rig.press("Ctrl+Z");
    rig.press("Return");
    ADS_CONTAINS(rig.label("landmark status"), "0 doubtful and 2 corrected");

    // Without closing, as after a crash.
    Rig later(engine());
    QVERIFY(QDir().rename(folder, later.folder.filePath("moved")));
    QVERIFY(opens(later, later.folder.filePath("moved")));
    ADS_NEAR(cv::norm(landmark(later, "stout/84", 1).place - wanted), 0, 0.3);
    QCOMPARE(later.workspace().landmarks.doubtful().size(), 0U);
  }

  void a_tps_file_is_carried_and_everything_exports() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    rig.drop({rig.write("bad.tps", "LM=2\n1 2\nIMAGE=stout/80.png\n")});
    QTRY_VERIFY(rig.banner().contains("bad.tps"));
    rig.drop({example_tps(rig)});
    QTRY_VERIFY(rig.workspace().landmarks.propagated());
    const QString out = rig.folder.filePath("out");
    make_folder(out);
    rig.on_file_dialog(out);
    rig.choose("The tables, landmarks and mean…");
    QCOMPARE(QDir(out).entryList(QDir::Files),
             QStringList({"component-differences.csv", "contact-sheet.pdf", "distances.csv",
                          "group-differences.csv", "landmarks.csv", "landmarks.tps", "mean.png",
                          "shape-space.pdf", "specimens.csv", "template.ads-template"}));
    const TpsRecord first = read_tps_file(out + "/landmarks.tps").front();
    QCOMPARE(first.scale, 0.5);
    ADS_NEAR(cv::norm(with_y_flipped(first.landmarks, kPictureHeight).at(0) - dot(60, 0)), 0, 1);

    rig.on_file_dialog(out);
    rig.on_question("Cancel");
    rig.choose("The tables, landmarks and mean…");
    QVERIFY(rig.all_dialogs_came());
    rig.write("out/landmarks.tps", "mine");
    rig.on_file_dialog(out);
    rig.choose("The tables, landmarks and mean…");
    ADS_CONTAINS(rig.banner(), "landmarks.tps”: a file of that name is there");
    QCOMPARE(read_file(out + "/landmarks.tps"), "mine");

    for (const auto& [keys, words] : {std::pair("Alt+1", "Component 1"), {"Alt+2", "RMS move"}}) {
      const QString path = out + '/' + words + ".svg";
      rig.press(keys);
      rig.on_file_dialog(path);
      rig.press("Ctrl+E");
      QVERIFY(read_file(path).contains(words));
    }
    rig.on_file_dialog(out + "/report.pdf");
    rig.choose("A PDF report…");
    QVERIFY(read_file(out + "/report.pdf").count("/Type /Page\n") >= 3);
  }

  void the_keys_alone_place_a_landmark_and_a_folders_own_tps_file_is_offered() {
    Rig rig(engine());
    const QString folder = slabs(rig);
    QVERIFY(QFile::copy(example_tps(rig), folder + "/mine.TPS") && opens(rig, folder));
    rig.press("Alt+3");
    QVERIFY(Rig::click(rig.window, "Use “mine.TPS”") && is_ready(rig));
    QCOMPARE(rig.workspace().landmarks.set().count(), 2U);

    rig.on_question("OK");
    rig.choose("Place new landmarks by clicking");
    QVERIFY(editor(rig).isVisible());
    for (const char* key : {"Shift+Right", "Space", "Return"}) rig.press(key);
    QVERIFY(is_ready(rig));
    QCOMPARE(read_landmark_set(folder).count(), 1U);
    const Point placed = landmark(rig, "stout/108", 0).place;
    ADS_NEAR(on_editor(rig, placed).x() - editor(rig).rect().center().x(), 16, 2);
    rig.press("Ctrl+Z");
    QVERIFY(is_ready(rig));
    QCOMPARE(read_landmark_set(folder).count(), 2U);
  }

  void landmarks_that_are_being_placed_are_asked_about_and_outlive_an_update() {
    Rig rig(engine());
    const QString folder = slabs(rig);
    QVERIFY(starts_placing(rig, folder));
    QTest::mouseClick(&editor(rig), Qt::LeftButton, {}, on_editor(rig, dot(80, 0)));
    const std::vector<std::function<void()>> ways_out{
        [&] { rig.window.close(); }, [&] { rig.press("Ctrl+W"); },
        [&] { rig.press("Esc"); },   [&] { rig.choose("Place new landmarks by clicking"); },
        [&] { rig.drop({folder}); }, [&] { rig.drop({example_tps(rig)}); }};
    for (const auto& leave : ways_out) {
      rig.on_question("Cancel");
      leave();
      QTRY_VERIFY(rig.all_dialogs_came());
      QVERIFY(rig.window.isVisible());
      ADS_CONTAINS(rig.label("landmark status"), "Placed: 1.");
      editor(rig).setFocus();
    }
    write_slab(rig, "slim/56", 56);
    rig.press("F5");
    QVERIFY(is_ready(rig));
    QCOMPARE(specimen(rig), "stout/80.png");
    QVERIFY(Rig::click(rig.window, "Carry to all") && is_ready(rig));
    ADS_NEAR(cv::norm(landmark(rig, "slim/56", 0).place - dot(56, 0)), 0, 1);

    const QByteArray by_hand = read_file(landmark_set_path(folder));
    rig.on_question("OK");
    rig.drop({rig.write("astray.tps", "LM=2\n15 20\n30 15\nIMAGE=stout/80.png\n")});
    QTRY_VERIFY(rig.banner().contains("do not suit its object"));
    QVERIFY(is_ready(rig));
    QCOMPARE(read_file(landmark_set_path(folder)), by_hand);
    ADS_NEAR(cv::norm(landmark(rig, "slim/56", 0).place - dot(56, 0)), 0, 1);

    for (const auto& [answer, count] : {std::pair("Cancel", 1U), {"OK", 2U}}) {
      rig.on_question(answer);
      rig.drop({example_tps(rig)});
      QTRY_VERIFY(rig.all_dialogs_came());
      QVERIFY(is_ready(rig));
      QCOMPARE(read_landmark_set(folder).count(), count);
    }
    QCOMPARE(read_landmark_set(folder).examples[0].sha256,
             sha256_of_file(folder + "/stout/80.png"));
  }

  void confirmed_specimens_are_validated_and_the_landmarks_have_a_shape_space() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    rig.press("Alt+3");
    rig.on_file_dialog(rig.write("three.csv", "image,x1,y1,x2,y2,x3,y3\n80,70,60,130,100,30,40\n"));
    QVERIFY(Rig::click(rig.tab(), "Load from a file…") && is_ready(rig));
    ADS_CONTAINS(rig.label("landmark checks"), "would help most: “slim/");
    for (int i = 0; i < 2; ++i) {
      QVERIFY(Rig::click(rig.tab(), "Go to the next example"));
      QVERIFY(Rig::click(rig.tab(), "All here are right") && is_ready(rig));
    }
    ADS_CONTAINS(rig.label("landmark checks"), "each of 3 examples left out");

    rig.press("Alt+1");
    auto& of = Rig::named<QComboBox>(rig.tab(), "Shape of");
    QVERIFY(of.isVisible());
    of.setCurrentIndex(1);
    const QString path = rig.folder.filePath("space.svg");
    rig.on_file_dialog(path);
    rig.press("Ctrl+E");
    ADS_CONTAINS(QString(read_file(path)), "Landmarks’ component 1");
    QVERIFY(Rig::click(rig.tab(), "Compare its ends"));
    QTRY_VERIFY(rig.session().has_result());
    QCOMPARE(rig.session().scene().target_name, "Component 1, high end");
    const Pose& pose = rig.result().measures.object.pose;
    QVERIFY(std::abs(std::log(pose.sy / pose.sx)) > 0.3);
  }

  void a_click_chooses_the_object_for_all_and_is_kept() {
    struct Selecting : CountingEngine {
      using CountingEngine::CountingEngine;
      Selection select(const Image& image, const Prompt& prompt, const SelectionControl&) override {
        const Point at = prompt.clicks.at(0).at;
        return {Mask::of_box({at - Point(70, 40), at + Point(70, 40)}, image.size()), "box", false};
      }
    };
    Rig rig([inner = engine()](auto&&... given) {
      return std::make_unique<Selecting>(inner(given...));
    });
    const QString folder = slabs(rig);
    QVERIFY(opens(rig, folder));
    click_tile(rig, "80");
    rig.choose("Choose the object by clicking");
    QTest::mouseClick(&editor(rig), Qt::LeftButton, {}, on_editor(rig, {100, 80}));
    const Collection& collection = rig.workspace().collection;
    QVERIFY(rig.workspace().landmarks.set().object && is_ready(rig));
    QVERIFY2(collection.shapes().of_region, qPrintable(rig.banner()));
    QCOMPARE(read_landmark_set(folder).object.value().image, "stout/80.png");
    rig.choose("Choose the object by clicking");
    QVERIFY(is_ready(rig) && !collection.shapes().of_region);
    QVERIFY(!read_landmark_set(folder).object);
  }

  void the_contact_sheet_starts_with_the_least_usual() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    rig.press("Alt+4");
    auto& sheet = Rig::named<QListView>(rig.tab(), "Contact sheet");
    QVERIFY(sheet.isVisible());
    ADS_CONTAINS(sheet.model()->index(0, 0).data().toString(), "stray.png\nSet aside.");
    const QModelIndex next = sheet.model()->index(1, 0);
    QTRY_COMPARE(next.data(Qt::DecorationRole).value<QImage>().pixelColor(100, 100),
                 QColor(150, 150, 150));
    QTest::mouseClick(sheet.viewport(), Qt::LeftButton, {}, sheet.visualRect(next).center());
    QCOMPARE(specimen(rig), next.data().toString().section('\n', 0, 0));
  }

  void landmarks_that_cannot_be_saved_are_asked_about() {
    Rig rig(engine());
    const QString folder = slabs(rig);
    QVERIFY(opens(rig, folder));
    const QString tps = example_tps(rig);
    failure_within(10, [&] {
      rig.drop({tps});
      QTRY_VERIFY(rig.banner().contains("not being saved"));
      rig.on_question("Cancel");
      rig.press("Ctrl+W");
      QVERIFY(rig.all_dialogs_came() && gallery(rig).isVisible());
    });
    rig.press("Ctrl+W");
    QCOMPARE(read_landmark_set(folder).count(), 2U);
  }

  void a_damaged_file_of_landmarks_is_named_and_never_replaced() {
    Rig rig(engine());
    const QString folder = slabs(rig);
    write_file(landmark_set_path(folder), "{");
    QVERIFY(opens(rig, folder));
    rig.press("Alt+3");
    ADS_CONTAINS(rig.label("landmark status"), "it is damaged");
    QVERIFY(!Rig::button(rig.window, "Place by clicking"));
    rig.drop({example_tps(rig)});
    QCOMPARE(read_file(landmark_set_path(folder)), "{");
  }
};

ADS_SUITE(LandmarksTest);

}  // namespace ads::test

#include "landmarks_test.moc"
