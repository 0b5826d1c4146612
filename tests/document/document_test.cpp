#include "core/document/document.h"

#include <csignal>

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <sys/resource.h>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/measure/result_json.h"
#include "tests/figure/known_pair.h"
#include "tests/support/suite.h"

namespace ads::test {

class DocumentTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  Document document_;
  QString path_ = folder_.filePath("here/work.ads");

  static Measures measures_of(const Document& document) {
    const LoadedPair pair{load_input(document.files.source), load_input(document.files.target)};
    return explain(inputs_of(pair), document.alignments.shown).measures[document.convention];
  }

  // The error from reading the saved file with one field, named as "a.b", replaced.
  QString complaint_about(const QString& field, const QJsonValue& value) const {
    QJsonObject root = QJsonDocument::fromJson(read_file(path_)).object();
    const std::function<void(QJsonObject&, QStringList)> replace = [&](QJsonObject& object,
                                                                       QStringList keys) {
      const QString key = keys.takeFirst();
      QJsonObject inner = object[key].toObject();
      if (!keys.isEmpty()) replace(inner, keys);
      object.insert(key, keys.isEmpty() ? value : inner);
    };
    replace(root, field.split('.'));
    write_file(folder_.filePath("damaged.ads"), QJsonDocument(root).toJson());
    try {
      read_document(folder_.filePath("damaged.ads"));
    } catch (const Error& error) {
      return message_of(error);
    }
    return {};
  }

 private slots:
  void initTestCase() {
    const auto [inputs, found] = known_pair();
    make_folder(folder_.filePath("here/images"));
    document_.files = {{folder_.filePath("here/images/<b>Käfer & co.png")},
                       {"pasted image", to_qimage(inputs.target.image.rgb)}};
    write_png(document_.files.source.path, to_qimage(inputs.source.image.rgb));
    for (const Side side : kSides)
      document_.sha256[side] = load_input(document_.files[side]).sha256;
    document_.convention = Convention::paper;
    document_.overlays = {.grid = false, .mask = true, .grid_cells = 24, .heatmap_range = 0.2};
    document_.edits = {{.sizes = {{320, 240}, {320, 240}},
                        .boxes = {cv::Rect2d(40.25, 30, 250, 180), {}},
                        .strokes = {{{{160, 120}, {170.1, 125.3}}, 6.5, false}},
                        .landmarks = {{{215.7, 110}, {240, 133.3}}}},
                       "The spout\nis “off”."};
    document_.alignments = {found, corrected(found, document_.edits.corrections)};
    write_document(path_, document_, measures_of(document_));
  }

  void a_regressed_warp_comes_back_as_it_was() {
    Document document = document_;
    Alignment found = document.alignments.found;
    const std::vector<Point> knots = lattice({0, 0, 319, 239}, {3, 3});
    std::vector<Point> moved = knots;
    moved[4] += Point(20, -10);
    found.source_from_target.spline = Spline(SplineBasis(knots, 319.0 / 239), moved);
    found.warp_origin = WarpOrigin::regressed;
    found.engine.regressors = "abc";
    document.edits.corrections = {document.edits.corrections.sizes};
    document.alignments = {found, found};
    const QString path = folder_.filePath("regressed.ads");
    write_document(path, document, measures_of(document));

    const Document read = read_document(path);
    QCOMPARE(read.alignments.shown.engine.regressors, "abc");
    ADS_NEAR(measures_of(read).d.value(), measures_of(document).d.value(), 1e-9);
    ADS_NEAR(measures_of(read).pose.tx, measures_of(document).pose.tx, 1e-9);
  }

  void everything_comes_back_exactly_from_a_moved_folder() {
    QVERIFY(QDir(folder_.path()).rename("here", "there"));
    const auto move_back = qScopeGuard([this] { QDir(folder_.path()).rename("there", "here"); });
    const Document read = read_document(folder_.filePath("there/work.ads"));
    for (const Side side : kSides) QCOMPARE(input_state(read, side), InputState::unchanged);
    QCOMPARE(read.edits.corrections, document_.edits.corrections);
    QCOMPARE(read.edits.notes, document_.edits.notes);
    QCOMPARE(read.overlays, document_.overlays);
    QCOMPARE(to_json(read.alignments.found.source_from_target), to_json(known_warp()));
    QVERIFY(read.alignments.shown.corrected && !read.alignments.found.corrected);
    QCOMPARE(to_json(measures_of(read)),
             QJsonDocument::fromJson(read_file(folder_.filePath("there/work.ads")))["measures"]
                 .toObject());
    QCOMPARE(input_state(document_, Side::source), InputState::missing);
  }

  void a_file_of_version_1_shows_the_numbers_that_it_was_saved_with() {
    const QString path = project_path("tests/document/version-1/teapots.ads");
    const QJsonDocument saved = QJsonDocument::fromJson(read_file(path));
    QCOMPARE(saved["version"].toInt(), 1);
    const Document document = read_document(path);
    QVERIFY(!document.edits.corrections.landmarks.empty() &&
            !document.edits.corrections.strokes.empty());
    const Measures measures = measures_of(document);
    for (const Measure measure : kMeasures) {
      QCOMPARE(formatted(measure, value_of(measures, measure)),
               formatted(measure, saved["measures"][measure_name(measure)].toDouble()));
    }
  }

  void damage_is_named() {
    const QJsonArray flat{QJsonArray{1, 2, 0}, QJsonArray{2, 4, 0}};
    const std::vector<std::pair<QString, QJsonValue>> cases{
        {"source.size", QJsonArray{0, 10}},
        {"target.picture", "not base 64"},
        {"settings.convention", "mine"},
        {"settings.overlays.grid_cells", 0},
        {"corrections.landmarks", 7},
        {"corrections.source_box", QJsonArray{900, 900, 10, 10}},
        {"alignment.source_from_target.affine", flat},
        {"alignment.source_from_target.tps",
         QJsonObject{{"from", QJsonArray{QJsonArray{1, 1}}}, {"to", QJsonArray{QJsonArray{1, 1}}}}},
        {"alignment.source_mask", QJsonValue()},
        {"alignment.doubts", QJsonArray{"unheard_of"}},
        {"uncorrected.confidence", 2}};
    for (const auto& [field, value] : cases) {
      const QString complaint = complaint_about(field, value);
      QVERIFY2(complaint.contains("damaged.ads") && complaint.contains("“" + field + "”"),
               qPrintable(field + ": " + complaint));
    }
    QVERIFY(complaint_about("version", 2).contains("newer ads"));
    QCOMPARE(complaint_about("a_later_addition", 1), "");
  }

  void a_full_disk_leaves_the_old_file() {
    const QByteArray before = read_file(path_);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    QString complaint;
    try {
      write_document(path_, document_, {});
    } catch (const Error& error) {
      complaint = message_of(error);
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    QVERIFY(complaint.startsWith("Cannot write “" + path_));
    QCOMPARE(read_file(path_), before);
    QCOMPARE(QFileInfo(path_).dir().entryList(QDir::Files), QStringList("work.ads"));
  }
};

ADS_SUITE(DocumentTest);

}  // namespace ads::test

#include "document_test.moc"
