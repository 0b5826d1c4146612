#include "core/document/document.h"

#include <csignal>
#include <span>

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <sys/resource.h>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/measure/result_json.h"
#include "core/pipeline/pipeline.h"
#include "tests/figure/known_pair.h"
#include "tests/support/suite.h"

namespace ads::test {

class DocumentTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  Document document_;
  QString path_ = folder_.filePath("here/work.ads");

  static std::shared_ptr<const Comparison> result_in(const Document& document) {
    return Pipeline().run(document.pair,
                          [](const QString&) -> Engine& { throw Error("It needs an engine."); });
  }

  static Measures measures_of(const Document& document) {
    return result_in(document)->measures[document.convention];
  }

  static void give_result(Document& document, const Alignment& found) {
    const Corrections& corrections = document.pair.corrections;
    document.pair.saved = std::make_shared<SavedResult>(
        SavedResult{document.sha256,
                    {},
                    corrections,
                    found,
                    with_landmarks(painted(found, corrections), corrections.landmarks)});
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
    document_.pair.images = {{folder_.filePath("here/images/<b>Käfer & co.png")},
                             {"pasted image", to_qimage(inputs.target.image.rgb)}};
    write_png(document_.pair.images.source.path, to_qimage(inputs.source.image.rgb));
    for (const Side side : kSides) document_.sha256[side] = sha256_of(document_.pair.images[side]);
    document_.convention = Convention::paper;
    document_.overlays = {.grid = false, .mask = true, .grid_cells = 24, .heatmap_range = 0.2};
    document_.pair.corrections = {.sizes = {{320, 240}, {320, 240}},
                                  .prompts = {{cv::Rect2d(40.25, 30, 250, 180)}, {}},
                                  .strokes = {{{{160, 120}, {170.1, 125.3}}, 6.5, false}},
                                  .landmarks = {{{215.7, 110}, {240, 133.3}}}};
    document_.notes = "The spout\nis “off”.";
    give_result(document_, found);
    write_document(path_, document_, measures_of(document_));
  }

  void a_regressed_warp_comes_back_as_it_was() {
    Document document = document_;
    Alignment found = document.pair.saved->found;
    const std::vector<Point> knots = lattice({0, 0, 319, 239}, {3, 3});
    std::vector<Point> moved = knots;
    moved[4] += Point(20, -10);
    found.source_from_target.spline = Spline(SplineBasis(knots, 319.0 / 239), moved);
    found.warp_origin = WarpOrigin::regressed;
    found.engine.regressors = "abc";
    document.pair.corrections = {document.pair.corrections.sizes};
    give_result(document, found);
    const QString path = folder_.filePath("regressed.ads");
    write_document(path, document, measures_of(document));

    const Document read = read_document(path);
    QCOMPARE(read.pair.saved->shown.engine.regressors, "abc");
    ADS_NEAR(measures_of(read).d.value(), measures_of(document).d.value(), 1e-9);
    ADS_NEAR(measures_of(read).pose.tx, measures_of(document).pose.tx, 1e-9);
  }

  void everything_comes_back_exactly_from_a_moved_folder() {
    QVERIFY(QDir(folder_.path()).rename("here", "there"));
    const auto move_back = qScopeGuard([this] { QDir(folder_.path()).rename("there", "here"); });
    const Document read = read_document(folder_.filePath("there/work.ads"));
    for (const Side side : kSides) QCOMPARE(input_state(read, side), InputState::unchanged);
    QCOMPARE(read.pair.corrections, document_.pair.corrections);
    QCOMPARE(read.notes, document_.notes);
    QCOMPARE(read.overlays, document_.overlays);
    QCOMPARE(to_json(read.pair.saved->found.source_from_target), to_json(known_warp()));
    QVERIFY(read.pair.saved->shown.corrected && !read.pair.saved->found.corrected);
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
    QVERIFY(!document.pair.corrections.landmarks.empty() &&
            !document.pair.corrections.strokes.empty());
    const Measures measures = measures_of(document);
    constexpr size_t kReleasedMeasures = 11;
    for (const Measure measure : std::span(kMeasures).first(kReleasedMeasures)) {
      QCOMPARE(formatted(measure, value_of(measures, measure)),
               formatted(measure, saved["measures"][measure_name(measure)].toDouble()));
    }
  }

  void a_file_of_version_2_keeps_its_selection() {
    const QString path = project_path("tests/document/version-2/selected.ads");
    const QJsonDocument saved = QJsonDocument::fromJson(read_file(path));
    QCOMPARE(saved["version"].toInt(), 2);
    const Document document = read_document(path);
    QCOMPARE(document.pair.corrections.prompts.source.clicks.at(1), Click({{5, 5}, false}));
    const Alignment shown = result_in(document)->alignment;
    QVERIFY(shown.mask_origin == MaskOrigin::point && shown.selector == "grabcut");
    QCOMPARE(shown.target_mask_origin, MaskOrigin::painted);
    QCOMPARE(shown.target_mask.at_image_size()(20, 20), 255);
    ADS_NEAR(measures_of(document).d.value(), saved["measures"]["d"].toDouble(), 1e-6);
  }

  void an_ambiguous_pose_is_kept_in_version_3() {
    const Document document = read_document(project_path("tests/document/version-3/ambiguous.ads"));
    const auto result = result_in(document);
    QVERIFY(!result->reliable() && result->doubts.contains(Doubt::ambiguous_pose));
    const QString path = folder_.filePath("ambiguous.ads");
    write_document(path, document, {});
    QCOMPARE(QJsonDocument::fromJson(read_file(path))["version"].toInt(), 3);
  }

  void edited_findings_are_kept_in_version_3() {
    const Document document = read_document(project_path("tests/document/version-3/edited.ads"));
    const FindingEdits expected{
        {FindingKind::colour,
         {36, 43, 176, 107},
         "blue to blue",
         false,
         true,
         "cobalt, not celadon",
         "Glaze",
         1},
        {.box = {90, 80, 9, 9}, .dismissed = true},
        {.kind = FindingKind::shape, .box = {150, 60, 30, 30}, .in_figures = false}};
    QCOMPARE(document.finding_edits, expected);
    QVERIFY(document.overlays.arrows && document.overlays.growth);
    const QString path = folder_.filePath("edited.ads");
    write_document(path, document, {});
    QCOMPARE(read_document(path).finding_edits, expected);
    QCOMPARE(QJsonDocument::fromJson(read_file(path))["version"].toInt(), 3);
  }

  void a_painted_mask_is_saved_in_the_words_of_version_1() {
    const QJsonDocument saved = QJsonDocument::fromJson(read_file(path_));
    QCOMPARE(saved["version"].toInt(), 1);
    QCOMPARE(saved["alignment"]["mask"], "automatic");
    QCOMPARE(result_in(read_document(path_))->alignment.mask_origin, MaskOrigin::painted);
  }

  void work_without_a_result_comes_back_with_its_mask() {
    Document document = document_;
    document.pair.saved.reset();
    document.pair.method.engine = "classical";
    const Mask mask = Mask::of_box({99.5, 79.5, 60, 40}, {320, 240});
    document.pair.images.source.mask = {.path = folder_.filePath("gone.png"), .saved = mask};
    const QString path = folder_.filePath("early.ads");
    write_document(path, document, {});
    QCOMPARE(QJsonDocument::fromJson(read_file(path))["version"].toInt(), 2);

    const Document read = read_document(path);
    QCOMPARE(read.notes, document.notes);
    QCOMPARE(read.pair.corrections, document.pair.corrections);
    QCOMPARE(read.pair.method, document.pair.method);
    QCOMPARE(read_inputs(read.pair).source_mask->box(), mask.box());
    QCOMPARE(failure_of([&] { result_in(read); }), "It needs an engine.");
  }

  void a_file_of_version_2_opens_whole() {
    const Document document = read_document(project_path("tests/document/version-2/teapots.ads"));
    QCOMPARE(document.notes, "The lid looks wider.");
    QCOMPARE(document.pair.method.engine, "classical");
    QCOMPARE(document.pair.corrections.landmarks.size(), 1U);
    QCOMPARE(document.pair.corrections.strokes.size(), 1U);
    QVERIFY(!document.pair.saved && read_inputs(document.pair).source_mask);
    for (const Side side : kSides) QCOMPARE(input_state(document, side), InputState::unchanged);
  }

  void a_saved_result_holds_only_for_what_it_was_made_from() {
    const auto failure_after = [&](const std::function<void(PairSpec&)>& change) {
      Document document = read_document(path_);
      change(document.pair);
      return failure_of([&] { result_in(document); });
    };
    QCOMPARE(failure_after([](PairSpec& pair) { pair.corrections.landmarks.clear(); }), "");
    const std::vector<std::function<void(PairSpec&)>> changes{
        [](PairSpec& pair) { pair.corrections.prompts = {}; },
        [](PairSpec& pair) { pair.method.quality = Quality::best; },
        [](PairSpec& pair) { pair.method.engine = "classical"; },
        [](PairSpec& pair) { pair.images.target.picture.invertPixels(); },
        [](PairSpec& pair) { pair.images.source.mask.saved = Mask::whole({320, 240}); }};
    for (const auto& change : changes) QCOMPARE(failure_after(change), "It needs an engine.");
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
        {"alignment", QJsonValue()},
        {"alignment.quality", "superb"},
        {"alignment.source_mask", QJsonValue()},
        {"alignment.doubts", QJsonArray{"unheard_of"}},
        {"uncorrected.confidence", 2}};
    for (const auto& [field, value] : cases) {
      const QString complaint = complaint_about(field, value);
      QVERIFY2(complaint.contains("damaged.ads") && complaint.contains("“" + field + "”"),
               qPrintable(field + ": " + complaint));
    }
    QVERIFY(complaint_about("version", kDocumentVersion + 1).contains("newer ads"));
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
