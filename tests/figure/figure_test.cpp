#include <QStringEncoder>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include "core/base/files.h"
#include "core/figure/figure_file.h"
#include "core/figure/panel_painter.h"
#include "core/measure/summary.h"
#include "core/output/own_files.h"
#include "tests/figure/known_pair.h"
#include "tests/support/suite.h"

namespace ads::test {

class FigureTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  Comparison comparison_ = known_comparison();

  struct Svg {
    QStringList texts;
    int images = 0;
    bool well_formed = false;
  };

  Svg svg_of(const Comparison& comparison, const FigureOptions& options) {
    return svg_of({scene_of(comparison)}, options);
  }

  Svg svg_of(const std::vector<Scene>& rows, const FigureOptions& options) {
    const QString path = folder_.filePath("figure.svg");
    write_figure(path, rows, options);
    QXmlStreamReader xml(read_file(path));
    Svg svg;
    while (!xml.atEnd()) {
      if (xml.readNext() != QXmlStreamReader::StartElement) continue;
      svg.images += xml.attributes().value("xlink:href").startsWith(u"data:image/png") ? 1 : 0;
      if (xml.name() == u"text") svg.texts << xml.readElementText();
    }
    svg.well_formed = !xml.hasError();
    return svg;
  }

 private slots:
  void png_is_wide_and_white_and_shows_the_target() {
    const QString path = folder_.filePath("figure.PNG");
    write_figure(path, comparison_, Convention::object);
    const QImage image(path);
    QVERIFY(image.width() >= 1600);
    QCOMPARE(image.pixelColor(2, 2), QColor(Qt::white));
    QCOMPARE(qRound(image.dotsPerMeterX() * 0.0254), 300);

    const Figure figure({scene_of(comparison_)}, {});
    QCOMPARE(figure.size(), image.size());
    QCOMPARE(figure.cells().size(), 5U);
    const Point middle = figure.cells().back().figure_from_share({160.5 / 320, 120.5 / 240});
    const QColor drawn = image.pixelColor((figure.pixels_per_unit() * to_qt(middle)).toPoint());
    const cv::Vec3d expected = comparison_.inputs.target.image.rgb(120, 160);
    ADS_NEAR(cv::norm(cv::Vec3d(drawn.red(), drawn.green(), drawn.blue()) - expected), 0, 8);
  }

  void svg_has_the_measures_as_text_and_lossless_pictures() {
    const Svg svg = svg_of(comparison_, {.convention = Convention::paper});
    QVERIFY(svg.well_formed);
    QCOMPARE(svg.images, 6);  // Five panels and the colour bar.
    for (const Measure measure : {Measure::s, Measure::t, Measure::turn, Measure::d, Measure::a}) {
      QVERIFY(
          svg.texts.contains(formatted(measure, value_of(comparison_.measures.paper, measure))));
    }
    QVERIFY(!svg.texts.join("").contains("θ"));
    for (const char* word : {"Source", "Align", "Deform", "Subtract", "Target", "source.png",
                             "target.png", "squared error"}) {
      QVERIFY2(svg.texts.contains(word), word);
    }
    QVERIFY(svg.texts.join("").contains("scripted · automatic mask · paper convention"));
  }

  void the_measures_and_the_footer_are_chosen_and_the_metadata_stays() {
    Comparison named = comparison_;
    named.inputs.source.name = "<b>Käfer & co";
    const FigureOptions options{.measures = {Measure::theta}, .footer = false};
    const QString text = svg_of(named, options).texts.join('|');
    ADS_CONTAINS(text, formatted(Measure::theta, named.measures.object.pose.theta));
    QVERIFY(!text.contains("shape d") && !text.contains("scripted") && !text.contains("Käfer"));

    const QString origin = "<b>Käfer & co → target.png · scripted · automatic mask";
    QXmlStreamReader xml(read_file(folder_.filePath("figure.svg")));
    while (!xml.atEnd() && xml.name() != u"desc") xml.readNext();
    ADS_CONTAINS(xml.readElementText(), origin);
    for (const char* name : {"bare.png", "bare.pdf"})
      write_figure(folder_.filePath(name), {scene_of(named)}, options);
    ADS_CONTAINS(QImage(folder_.filePath("bare.png")).text("Description"), origin);
    for (const char* name : {"figure.svg", "bare.png", "bare.pdf"})
      QVERIFY2(is_own_file(folder_.filePath(name)), name);
    const QByteArray title = QStringEncoder(QStringEncoder::Utf16BE)(origin);
    QVERIFY(read_file(folder_.filePath("bare.pdf")).contains(title));
  }

  void users_text_stays_text() {
    const QString awkward = "<b>Käfer & co";
    Comparison named = comparison_;
    named.inputs.source.name = awkward;
    named.inputs.target.name = "bell\a.png";
    Scene scene = scene_of(named);
    scene.annotations = {{.tail = {0.5, 0.5}, .text = awkward + "!"}};
    const Svg svg = svg_of({scene}, {.caption = awkward + " caption"});
    QVERIFY(svg.well_formed);
    QVERIFY(svg.texts.contains(awkward));
    QVERIFY(svg.texts.contains(awkward + " caption"));
    QVERIFY(svg.texts.contains(awkward + "!"));
  }

  void doubts_and_corrections_show_without_the_sentence() {
    Comparison doubted = comparison_;
    doubted.doubts = {Doubt::folded_warp};
    doubted.alignment.corrected = true;
    const QString text = svg_of(doubted, {.sentence = false}).texts.join("");
    QVERIFY(text.contains("Unreliable. " + doubt_text(Doubt::folded_warp)));
    QVERIFY(text.contains("corrected by hand"));
    QVERIFY(!text.contains(summary(doubted)));
  }

  void pdf_has_rows_or_pages_and_no_jpeg() {
    const QString path = folder_.filePath("figure.pdf");
    const std::vector<Scene> rows(3, scene_of(comparison_));
    for (const bool paged : {false, true}) {
      write_figure(path, rows, {.width = 600, .page_per_pair = paged});
      const QByteArray pdf = read_file(path);
      QVERIFY(pdf.startsWith("%PDF"));
      QCOMPARE(pdf.count("/Type /Page\n"), paged ? 3 : 1);
      QVERIFY(pdf.contains("/Subtype /Image") && pdf.contains("/Type /Font"));
      QVERIFY(!pdf.contains("DCTDecode"));
    }
  }

  void failures_leave_no_file() {
    for (const char* name : {"figure.jpg", "missing/figure.png"}) {
      const QString path = folder_.filePath(name);
      QVERIFY_THROWS_EXCEPTION(Error, write_figure(path, comparison_, Convention::object));
      QVERIFY(!QFileInfo::exists(path));
    }
    QVERIFY_THROWS_EXCEPTION(Error, check_figure_path("figure"));
    QVERIFY_THROWS_EXCEPTION(
        Error, write_figure(folder_.filePath("a.png"), {scene_of(comparison_)}, {.width = 40000}));
  }

  void extreme_shapes_still_give_a_figure() {
    for (const cv::Size size : {cv::Size(1, 1), cv::Size(3000, 2), cv::Size(2, 3000)}) {
      const Inputs inputs{{"thin", {cv::Mat3b(size, cv::Vec3b(9, 9, 9))}},
                          comparison_.inputs.target};
      ScriptedEngine never_asked({});
      for (const Inputs& pair : {inputs, Inputs{inputs.target, inputs.source}}) {
        const Figure figure({scene_of(compare(never_asked, pair))}, {.width = 800});
        QVERIFY(figure.image().height() < 2 * 800);
      }
    }
  }
};

ADS_SUITE(FigureTest);

}  // namespace ads::test

#include "figure_test.moc"
