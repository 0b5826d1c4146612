#include <QImageReader>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include "core/base/files.h"
#include "core/figure/animation.h"
#include "core/figure/figure_file.h"
#include "core/figure/panel_painter.h"
#include "core/figure/pdf_report.h"
#include "core/image/image_file.h"
#include "tests/figure/known_pair.h"
#include "tests/support/pdf_text.h"
#include "tests/support/suite.h"

namespace ads::test {

// Figures at their printed size, reports and the animation.
class PrintTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  Scene scene_;

  struct Word {
    QString text;
    double points;
  };

  QString written(const QString& name, const std::vector<Scene>& rows,
                  const FigureOptions& options) {
    write_figure(folder_.filePath(name), rows, options);
    return folder_.filePath(name);
  }

  // As an SVG file sets them.
  std::vector<Word> words_of(const std::vector<Scene>& rows, const FigureOptions& options) {
    QXmlStreamReader xml(read_file(written("words.svg", rows, options)));
    std::vector<Word> words;
    double scale = 1;
    while (!xml.atEnd()) {
      if (xml.readNext() != QXmlStreamReader::StartElement) continue;
      const QString matrix = xml.attributes().value("transform").toString();
      if (!matrix.isEmpty()) scale = matrix.section('(', 1).section(',', 0, 0).toDouble();
      if (xml.name() != u"text") continue;
      const double size = xml.attributes().value("font-size").toDouble();
      words.push_back({xml.readElementText(), size * scale * 72 / options.dpi});
    }
    return words;
  }

 private slots:
  void initTestCase() {
    Comparison comparison = known_comparison();
    comparison.findings = {{FindingKind::changed, {150, 120, 12, 9}, 0.01, 3, "A dark mark"},
                           {FindingKind::missing, {200, 100, 9, 9}, 0.01, 2, "A missing part"}};
    comparison.measures.object.d_view = 0;  // Its share would be a remark under each row.
    scene_ = scene_of(comparison);
    scene_.annotations = {{Panel::target, {0.4, 0.4}, Point(0.6, 0.55), "here"}};
  }

  void widths_are_read_in_any_unit() {
    for (const char* text : {"85mm", "8.5 cm", "8,5CM", "3.347in", "241pt", "1004px"})
      QCOMPARE(figure_width(text), 1004);
    for (const char* text : {"85", "mm", "-85mm", "85em", "1,200px"})
      ADS_CONTAINS(failure_of([&] { figure_width(text); }), "such as 85mm");
    ADS_CONTAINS(failure_of([] { figure_width("85in"); }), "2159 mm");
  }

  void no_text_is_under_6_pt_at_any_width() {
    for (const char* width : {"40mm", "85mm", "180mm", "300mm"}) {
      for (const size_t rows : {1, 3}) {
        const std::vector<Word> words =
            words_of(std::vector(rows, scene_), {.width = figure_width(width), .caption = "Pots"});
        QVERIFY(words.size() > 25);
        QVERIFY2(std::ranges::min(words, {}, &Word::points).points >= 6, width);
      }
    }
  }

  void one_pair_at_85_mm_is_at_most_1_mb_even_of_noise() {
    ScriptedEngine same([](const Image& image, auto&, auto&, auto&) {
      return Estimate{.source_from_target = Warp(),
                      .source_mask = Mask::whole(image.size()),
                      .confidence = 0.9};
    });
    for (const cv::Size size : {cv::Size(600, 450), cv::Size(300, 600)}) {
      const auto noisy = [size] {
        cv::Mat3b noise(size);
        cv::randu(noise, 0, 256);
        return Input{"noise", {noise}};
      };
      const Scene scene = scene_of(compare(same, {noisy(), noisy()}));
      for (const char* name : {"a.png", "a.pdf", "a.svg"}) {
        const qint64 bytes =
            QFileInfo(written(name, {scene}, {.width = figure_width("85mm")})).size();
        QVERIFY2(bytes <= 1'000'000, qPrintable(QString("%1: %2").arg(name).arg(bytes)));
      }
    }
  }

  void at_85_mm_pictures_take_half_the_area_and_the_five_measures_are_there() {
    const FigureOptions options{.width = figure_width("85mm")};
    const Measures& measures = scene_.comparison->measures.object;
    for (const size_t rows : {1, 3}) {
      FigureOptions asked = options;
      asked.sentence = asked.overlays.findings = rows == 1;
      const Figure figure(std::vector(rows, scene_), asked);
      QVERIFY2(figure.picture_share() >= 0.5, qPrintable(QString::number(figure.picture_share())));
      const std::vector<Word> words = words_of(std::vector(rows, scene_), asked);
      for (const Measure measure : {Measure::s, Measure::t, Measure::turn, Measure::d, Measure::a})
        QVERIFY(std::ranges::count(words, reading_of(measures, measure).value, &Word::text) >=
                qsizetype(rows));
    }
  }

  void rows_have_one_height_and_one_line_of_measures() {
    Scene upright = scene_;
    upright.source = Photo(cv::Mat3b(600, 200, cv::Vec3b(9, 9, 9)));
    const Figure figure({scene_, upright}, {.overlays = {.findings = false},
                                            .sentence = false,
                                            .whole = true,
                                            .width = figure_width("85mm")});
    const QRectF first = figure.cells().front().area;
    const QRectF last = figure.cells().back().area;
    QCOMPARE(last.size(), first.size());
    QVERIFY(last.top() - first.bottom() < 2 * Lettering::kLine);
  }

  void no_badge_or_label_covers_what_it_points_at() {
    Comparison comparison = *scene_.comparison;
    const QRectF cell(0, 0, 88, 66);
    for (const Point at : lattice({0, 0, 311, 231}, {7, 7})) {
      comparison.findings = scene_.comparison->findings;
      comparison.findings[0].box = {cv::Point(at), cv::Size(9, 9)};
      const std::vector<FindingMark> marks = finding_marks(
          comparison, Panel::target, scaling(0.275, 0.275), cell, 13, [](size_t) { return true; });
      QVERIFY(!marks.at(0).badge.intersects(marks.at(1).badge));
      for (const FindingMark& mark : marks) {
        QVERIFY(cell.contains(mark.badge));
        for (const FindingMark& other : marks) QVERIFY(other.distance_to(mark.badge.center()) > 6);
      }
      const Point tip(at.x / 320, at.y / 240);
      const AnnotationMark note =
          annotation_mark({Panel::target, tip + Point(0.05, 0.05), tip, "a much longer spout"},
                          scaling(88, 66), cell);
      QVERIFY(!note.plate.adjusted(-4, -4, 4, 4).contains(*note.tip));
    }
  }

  void rows_are_lettered_and_share_their_headings_and_colour_bar() {
    const FigureOptions options{.sentence = false, .width = figure_width("180mm")};
    const std::vector<Scene> rows(3, scene_);
    const std::vector<Word> words = words_of(rows, options);
    for (const char* once : {"Source", "Subtract", "squared error", "(b)", "(c)"})
      QVERIFY2(std::ranges::count(words, once, &Word::text) == 1, once);
  }

  void findings_are_numbered_on_two_pictures_and_in_the_key() {
    const std::vector<Word> words = words_of({scene_}, {});
    for (const char* number : {"1", "2"})
      QCOMPARE(std::ranges::count(words, number, &Word::text), 3);
    QCOMPARE(std::ranges::count(words, "A missing part", &Word::text), 1);
    const std::vector<Word> plain = words_of({scene_}, {.overlays = {.findings = false}});
    QCOMPARE(std::ranges::count(plain, "1", &Word::text), 0);
  }

  void an_arrow_stays_on_its_spot_in_every_layout() {
    cv::Mat3b dotted = scene_.comparison->inputs.target.image.rgb.clone();
    dotted(cv::Rect(186, 126, 12, 12)) = cv::Vec3b(0, 255, 0);
    Scene scene = scene_;
    scene.target = Photo(dotted);
    Scene bare = scene;
    bare.annotations.clear();
    for (const FigureOptions& options :
         {FigureOptions(), FigureOptions{.width = 1004}, FigureOptions{.whole = true},
          FigureOptions{.panels = {Panel::target}}}) {
      const Figure figure({scene}, options);
      const Point tip = figure.cells().back().figure_from_share(*scene.annotations[0].tip);
      const QPoint pixel = (to_qt(tip) * figure.pixels_per_unit()).toPoint();
      QCOMPARE(Figure({bare}, options).image().pixelColor(pixel), QColor(Qt::green));
      QCOMPARE(figure.image().pixelColor(pixel), theme_on(Qt::white).error);
    }
  }

  void the_animation_runs_from_the_source_to_the_target() {
    const QString path = folder_.filePath("morph.gif");
    write_animation(path, scene_, {.overlays = {.grid = false, .outline = false}});
    QImageReader reader(path);
    QCOMPARE(reader.loopCount(), -1);
    std::vector<cv::Scalar> middles;
    for (QImage frame; reader.read(&frame);) {
      const QImage middle = frame.copy(frame.width() / 2 - 20, frame.height() / 2 - 20, 40, 40)
                                .convertToFormat(QImage::Format_RGB888);
      middles.push_back(cv::mean(view_of(middle)));
    }
    QVERIFY(middles.size() > 30);
    // The two teapots differ in glaze.
    const Inputs& inputs = scene_.comparison->inputs;
    const cv::Scalar source = cv::mean(inputs.source.image.rgb(cv::Rect(150, 115, 20, 20)));
    const cv::Scalar target = cv::mean(inputs.target.image.rgb(cv::Rect(160, 120, 20, 20)));
    QVERIFY(cv::norm(middles.front() - source) < cv::norm(middles.front() - target) / 2);
    QVERIFY(cv::norm(middles.back() - target) < cv::norm(middles.back() - source) / 2);
    ADS_CONTAINS(failure_of([&] { write_animation(path + ".mp4", scene_, {}); }), ".gif");
  }

  void a_report_has_a_summary_and_then_its_cases_on_small_pages() {
    ReportSummary summary{"<b>Pots & co", {"Two lines", "of words"}, {{"Name", "Score"}}};
    for (int i = 0; i < 60; ++i) summary.table.push_back({QString("pot%1").arg(i), "1.5"});
    PdfReport report(summary);
    for (int i = 0; i < 8; ++i) report.add_case(QString("Case %1").arg(i), scene_, "Its note");
    report.add_remark("Lost", "No such file");
    const QString path = folder_.filePath("report.pdf");
    report.write(path);
    const QString text = pdf_text(path);
    QVERIFY(text.startsWith("<b>Pots & co Two lines of words Name Score pot0"));
    QCOMPARE(text.count("Name Score"), 2);
    QVERIFY(text.indexOf("pot59") < text.indexOf("Case 0 Its note"));
    ADS_CONTAINS(text, "Lost No such file");
    QVERIFY2(QFileInfo(path).size() < 1'500'000,
             qPrintable(QString::number(QFileInfo(path).size())));
  }
};

ADS_SUITE(PrintTest);

}  // namespace ads::test

#include "print_test.moc"
