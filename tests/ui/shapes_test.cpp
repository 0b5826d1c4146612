#include <QDir>
#include <QListView>

#include <opencv2/imgproc.hpp>

#include "core/analysis/atlas/template_file.h"
#include "core/base/files.h"
#include "core/formats/tps_file.h"
#include "core/image/image_file.h"
#include "tests/support/size_limit.h"
#include "tests/ui/table_gestures.h"
#include "ui/shapes/landmark_view.h"

namespace ads::test {

// A folder of grey slabs on white, alike but for their heights. Each has two dots for landmarks.
class ShapesTest : public QObject {
  Q_OBJECT

  static constexpr int kPictureHeight = 160;
  std::atomic<int> alignments_ = 0;
  std::atomic<bool> held_ = false;

  static Point dot(int height, int index) {
    return index == 0 ? Point(70, 80 - height / 4.0) : Point(130, 80 + height / 4.0);
  }

  static void write_slab(const Rig& rig, const QString& name, int height, int dots = 2,
                         const cv::Vec3b& colour = {150, 150, 150}) {
    cv::Mat3b rgb(kPictureHeight, 200, cv::Vec3b::all(255));
    rgb(cv::Rect(30, 80 - height / 2, 140, height)) = colour;
    for (int i = 0; i < dots; ++i) cv::circle(rgb, dot(height, i), 3, {}, cv::FILLED, cv::LINE_AA);
    const QString path = rig.folder.filePath("slabs/" + name + ".png");
    make_folder(QFileInfo(path).path());
    write_png(path, to_qimage(rgb));
  }

  // The slabs of 64 and of 84 lack their second dot.
  static QString slabs(const Rig& rig) {
    for (const int height : {60, 64, 68, 80, 84, 108}) {
      write_slab(rig, QString(height < 70 ? "slim/%1" : "stout/%1").arg(height), height,
                 height % 20 == 4 ? 1 : 2);
    }
    write_slab(rig, "stray", 70, 0, {200, 0, 0});
    return rig.folder.filePath("slabs");
  }

  // It lays one slab's box on the other's, and doubts a red one.
  EngineFactory engine() {
    const auto script = [this](const Image& source, const Image& target, auto&,
                               const Control& control) {
      ++alignments_;
      while (held_ && !control.stop.stop_requested()) QThread::msleep(1);
      throw_if_stopped(control.stop);
      const auto mask_of = [](const Image& image) {
        cv::Mat1b green;
        cv::extractChannel(image.rgb, green, 1);
        return Mask(cv::Mat1b(green < 203), image.size());
      };
      const BySide<Mask> masks{mask_of(source), mask_of(target)};
      const cv::Scalar colour = cv::mean(target.rgb);
      return Estimate{.source_from_target = Warp{frame_from_share(masks.source.box()) *
                                                 frame_from_share(masks.target.box()).inverse()},
                      .source_mask = masks.source,
                      .target_mask = masks.target,
                      .confidence = colour[0] > colour[1] + 10 ? 0.1 : 0.9};
    };
    return [script](auto&&...) { return std::make_unique<ScriptedEngine>(script); };
  }

  [[nodiscard]] static bool is_ready(const Rig& rig) {
    return QTest::qWaitFor(
        [&] { return rig.workspace.collection.result() && !rig.workspace.landmarks.propagating(); },
        60'000);
  }

  [[nodiscard]] static bool opens(Rig& rig, const QString& folder) {
    rig.drop({folder});
    return is_ready(rig);
  }

  static QListView& gallery(const Rig& rig) { return Rig::named<QListView>(rig.window, "Gallery"); }

  static QString specimen(const Rig& rig) { return rig.label("details").section('\n', 0, 0); }

  static QStringList tiles(const Rig& rig) {
    QStringList names = cells(rig, "Name");
    for (QString& name : names) name.remove(".png");
    return names;
  }

  static void click_tile(const Rig& rig, const QString& name) {
    QListView& list = gallery(rig);
    const QModelIndex index = list.model()->index(static_cast<int>(tiles(rig).indexOf(name)), 0);
    QApplication::processEvents();
    list.scrollTo(index);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
    ADS_CONTAINS(specimen(rig), name);
  }

  // On the slab of 80.
  [[nodiscard]] static bool starts_placing(Rig& rig, const QString& folder) {
    if (!opens(rig, folder)) return false;
    click_tile(rig, "80");
    rig.press("Alt+3");
    return Rig::click(rig.window, "Place by clicking");
  }

  static LandmarkView& editor(const Rig& rig) {
    auto& view = Rig::named<LandmarkView>(rig.window, "Landmarks");
    if (!QTest::qWaitFor([&] { return !view.content().picture.empty(); })) qFatal("No picture.");
    return view;
  }

  static QPoint on_editor(const Rig& rig, Point p) {
    return to_qt(editor(rig).widget_from_frame()(p)).toPoint();
  }

  static PlacedLandmark landmark(const Rig& rig, const QString& image, size_t index) {
    const std::vector<Specimen>& all = rig.workspace.collection.shapes().specimens;
    const auto found = std::ranges::find(all, image + ".png", &Specimen::image);
    return rig.workspace.landmarks.propagated()
        .value()
        .by_specimen.at(found - all.begin())
        .at(index);
  }

  static QString example_tps(const Rig& rig) {
    return rig.write("one.tps", "LM=2\r\n70 100\r\n130 60\r\nIMAGE=stout/80.png\r\nSCALE=0.5\r\n");
  }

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
        rig.write("saved.ads-template", template_file(rig.workspace.collection.shapes()));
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
    QVERIFY(Rig::named<Chart>(rig.window, "Shape space").isVisible());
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
    QCOMPARE(cells(later, "✓").first(2), QStringList({"✗", ""}));
    QVERIFY(later.workspace.collection.shapes().warnings.isEmpty());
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
    QCOMPARE(rig.session.engine(), "classical");
    QVERIFY(!rig.workspace.run.has_plan() && !rig.workspace.collection.is_open());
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
    auto& chart = Rig::named<Chart>(rig.window, "Shape space");
    QTRY_COMPARE(chart.plot().rows.size(), 6U);
    QCOMPARE(chart.plot().series.at(1).name, "stout");
    QTest::mouseClick(chart.findChild<QWidget*>(), Qt::LeftButton, {},
                      chart.position_of(chart.plot().rows.front()));
    QVERIFY(rig.settles() && rig.panel(Panel::deform).isVisible() && gallery(rig).isVisible());
    QCOMPARE(rig.session.scene().source_name + rig.session.scene().target_name, "Mean60.png");
    const Specimen& slim = rig.workspace.collection.shapes().specimens.front();
    ADS_NEAR(*rig.result().measures.object.d_full, slim.shape_distance, 0.15 * slim.shape_distance);

    rig.press("Ctrl+PgUp");
    QTRY_COMPARE(rig.session.scene().target_name, "108.png");
    QVERIFY(rig.settles() && rig.session.has_result());
    QCOMPARE(alignments_.load(), 0);
    rig.press("Esc");
    QVERIFY(chart.isVisible());

    rig.drop({rig.file(0), rig.file(10)});
    QVERIFY(rig.settles() && !chart.isVisible());
    rig.press("Esc");
    QVERIFY(chart.isVisible() && gallery(rig).isVisible());
  }

  void the_slider_bends_the_mean() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    auto& slider = Rig::named<QSlider>(rig.window, "Standard deviations");
    const auto& bent = Rig::named<PictureView>(rig.window, "Bent mean");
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
    rig.on_dialog("QDialog", [](QDialog& dialog) { QVERIFY(Rig::click(dialog, "Compare")); });
    QVERIFY(Rig::click(rig.window, "Compare groups…"));
    QTRY_VERIFY(rig.session.has_result());
    QCOMPARE(rig.session.scene().target_name, "Mean of stout");
    const Pose& pose = rig.result().measures.object.pose;
    ADS_NEAR(pose.sy / pose.sx, (80 + 84 + 108) / (60 + 64 + 68.0), 0.04);
    rig.on_file_dialog(rig.folder.filePath("means.ads"));
    rig.press("Ctrl+S");
    QVERIFY(read_document(rig.folder.filePath("means.ads")).pair.saved);
  }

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
    QCOMPARE(later.workspace.landmarks.doubtful().size(), 0U);
  }

  void a_tps_file_is_carried_and_everything_exports() {
    Rig rig(engine());
    QVERIFY(opens(rig, slabs(rig)));
    rig.drop({rig.write("bad.tps", "LM=2\n1 2\nIMAGE=stout/80.png\n")});
    QTRY_VERIFY(rig.banner().contains("bad.tps"));
    rig.drop({example_tps(rig)});
    QTRY_VERIFY(rig.workspace.landmarks.propagated());
    const QString out = rig.folder.filePath("out");
    make_folder(out);
    rig.on_file_dialog(out);
    rig.choose("The tables, landmarks and mean…");
    QCOMPARE(QDir(out).entryList(QDir::Files),
             QStringList({"distances.csv", "landmarks.csv", "landmarks.tps", "mean.png",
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
    QCOMPARE(rig.workspace.landmarks.set().count(), 2U);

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

ADS_SUITE(ShapesTest);

}  // namespace ads::test

#include "shapes_test.moc"
