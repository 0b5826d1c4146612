#include "core/pipeline/pipeline.h"

#include <QTemporaryDir>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/measure/result_json.h"
#include "core/pipeline/arrays.h"
#include "tests/support/encoders.h"
#include "tests/support/file_replacer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class PipelineTest : public QObject {
  Q_OBJECT

  using Change = std::function<void(PairSpec&)>;
  static constexpr int kRoomy = 64;

  QTemporaryDir folder_;
  int engine_calls_ = 0;
  ScriptedEngine engine_{[this](auto&&...) {
    ++engine_calls_;
    return Estimate{.source_from_target = Warp{translation({2, 1})}, .confidence = 1};
  }};

  static QImage picture(int seed, cv::Size size = {80, 60}) {
    return to_qimage(textured_picture(size, seed));
  }
  static QImage mask(double left) {
    return to_qimage(Mask::of_box({left, 9.5, 30, 30}, {80, 60}).pixels());
  }
  static PairSpec in_memory() { return {{{"a", picture(1)}, {"b", picture(2)}}}; }

  QString file(const QString& name, const QImage& content) const {
    write_png(folder_.filePath(name), content);
    return folder_.filePath(name);
  }

 private slots:
  void init() { engine_calls_ = 0; }

  void files_and_pixels_give_the_same_result() {
    PairSpec pixels = in_memory();
    pixels.images.source.mask = mask_of_array(view_of(mask(9.5)), "m");
    PairSpec files{{{.path = file("a.png", picture(1)), .mask = {file("m.png", mask(9.5))}},
                    {file("b.png", picture(2))}}};
    for (PairSpec* pair : {&pixels, &files}) pair->images.source.mirrored = true;
    const auto of_files = Pipeline().run(files, only(engine_));
    QCOMPARE(of_files->alignment.source_mask.box().x, 39.5);
    QCOMPARE(to_json(Pipeline(kRoomy).run(pixels, only(engine_))->measures.object),
             to_json(of_files->measures.object));
  }

  void a_change_redoes_only_what_depends_on_it() {
    Pipeline pipeline(kRoomy);
    const auto run_after = [&](const Change& change) {
      PairSpec pair = in_memory();
      change(pair);
      const auto result = pipeline.run(pair, only(engine_));
      ScriptedEngine uncounted([](auto&&...) {
        return Estimate{.source_from_target = Warp{translation({2, 1})}, .confidence = 1};
      });
      const auto fresh = Pipeline().run(pair, only(uncounted));
      return to_json(result->measures.object) == to_json(fresh->measures.object) ? result : nullptr;
    };
    std::set seen{run_after([](PairSpec&) {})};
    QVERIFY(seen.contains(run_after([](PairSpec&) {})));

    const std::vector<Change> after_engine{
        [](PairSpec& p) { p.images.target.path = "copy of b"; },
        [](PairSpec& p) { p.corrections.landmarks = {{{30, 30}, {34, 30}}}; },
        [](PairSpec& p) { p.corrections.landmarks = {{{30, 30}, {35, 30}}}; }};
    for (const Change& change : after_engine) QVERIFY(seen.insert(run_after(change)).second);
    QCOMPARE(engine_calls_, 1);

    const std::vector<Change> before_engine{
        [](PairSpec& p) { p.images.source.picture = picture(3); },
        [](PairSpec& p) { p.images.target.picture = picture(3); },
        [](PairSpec& p) { p.images.target.mirrored = true; },
        [](PairSpec& p) { p.images.source.mask = mask_of_array(view_of(mask(9.5)), "m"); },
        [](PairSpec& p) { p.images.source.mask = mask_of_array(view_of(mask(19.5)), "m"); },
        [](PairSpec& p) { p.corrections.prompts.source.box = cv::Rect2d(5, 5, 40, 40); },
        [](PairSpec& p) { p.corrections.prompts.target.box = cv::Rect2d(5, 5, 40, 40); },
        [](PairSpec& p) { p.corrections.prompts.target.clicks = {{{20, 20}}}; },
        [](PairSpec& p) { p.corrections.prompts.target.clicks = {{{20, 20}, false}}; },
        [](PairSpec& p) { p.images.target.mask = mask_of_array(view_of(mask(9.5)), "m"); },
        [](PairSpec& p) { p.method.quality = Quality::best; },
        [](PairSpec& p) { p.method.assumptions.whole_picture = true; },
        [](PairSpec& p) { p.method.assumptions.no_mirror = true; },
        [](PairSpec& p) { p.method.engine = "classical"; }};
    for (const Change& change : before_engine) QVERIFY(seen.insert(run_after(change)).second);
    QCOMPARE(engine_calls_, 1 + std::ssize(before_engine));

    // Each of these fits the warp again, from the masks that the engine found before.
    const std::vector<Change> strokes{
        [](PairSpec& p) { p.corrections.strokes = {{{{30, 30}}, 9, true}}; },
        [](PairSpec& p) { p.corrections.strokes = {{{{30, 30}}, 9, false}}; },
        [](PairSpec& p) { p.corrections.strokes = {{{{30, 30}}, 12, false}}; },
        [](PairSpec& p) { p.corrections.strokes = {{{{30, 30}}, 12, false, Side::target}}; }};
    for (const Change& change : strokes) QVERIFY(seen.insert(run_after(change)).second);
    const auto with_landmark = [&](PairSpec& p) {
      strokes.back()(p);
      p.corrections.landmarks = {{{30, 30}, {36, 30}}};
    };
    QVERIFY(seen.insert(run_after(with_landmark)).second);
    QCOMPARE(engine_calls_, 1 + std::ssize(before_engine) + std::ssize(strokes));
    QVERIFY(!seen.contains(nullptr));
  }

  void an_image_is_read_again_when_its_white_changes() {
    const auto deep = [&](const QString& name, int value) {
      write_file(folder_.filePath(name), tiff_file(cv::Mat1w(60, 80, value)));
      return ImageSpec{folder_.filePath(name)};
    };
    const ImageSpec dim = deep("dim.tif", 819);
    const ImageSpec bright = deep("bright.tif", 4000);
    Pipeline pipeline(kRoomy);
    LoadedPair images;
    const auto level_of_dim = [&](const ImageSpec& other, const White& white) {
      const PairSpec pair{.images = {dim, other}, .method = {.white = white}};
      images = pipeline.load(pair, images);
      return int{pipeline.run(pair, images, only(engine_))->inputs.source.image.rgb(0, 0)[0]};
    };
    QCOMPARE(level_of_dim(dim, {}), 204);
    QCOMPARE(level_of_dim(bright, {}), 51);
    QCOMPARE(level_of_dim(dim, {}), 204);
    QCOMPARE(level_of_dim(dim, {819}), 255);
    QCOMPARE(level_of_dim(dim, {1365}), 153);
  }

  void an_engine_with_one_quality_reports_fast() {
    PairSpec pair = in_memory();
    pair.method.quality = Quality::best;
    QCOMPARE(Pipeline().run(pair, only(engine_))->alignment.quality, Quality::best);
    pair.method.engine = "classical";
    QCOMPARE(Pipeline().run(pair, only(engine_))->alignment.quality, Quality::fast);
  }

  void a_file_is_decoded_once_for_each_content() {
    Pipeline pipeline(kRoomy);
    const PairSpec pair{{{file("a.png", picture(1))}}};
    const LoadedPair first = pipeline.load(pair);
    QVERIFY(pipeline.load({{{file("copy.png", picture(1))}}}).source.image.rgb.data ==
            first.source.image.rgb.data);
    file("a.png", picture(2));
    QCOMPARE(to_qimage(pipeline.load(pair, first).source.image.rgb), picture(2));

    QVERIFY(QFile::remove(pair.images.source.path));
    QCOMPARE(to_qimage(pipeline.load(pair, first).source.image.rgb), picture(1));
    ADS_CONTAINS(failure_of([&] { pipeline.load(pair); }), "no such file");
  }

  void pixels_are_never_kept_under_the_hash_of_a_file_that_replaced_them() {
    const std::array contents{picture(1, {900, 700}), picture(2, {900, 700})};
    for (const int opening : {1, 2, 3}) {
      const BySide<ImageSpec> copies{{file("old.png", contents[0])},
                                     {file("new.png", contents[1])}};
      const PairSpec pair{{{file("a.png", contents[0])}}};
      Pipeline pipeline(kRoomy);
      const FileReplacer replacer(pair.images.source.path, file("next.png", contents[1]), opening);
      pipeline.load(pair);
      QTRY_VERIFY(replacer.done());
      const LoadedPair later = pipeline.load({copies});
      QVERIFY(to_qimage(later.source.image.rgb) == contents[0]);
      QVERIFY(to_qimage(later.target.image.rgb) == contents[1]);
    }
  }

  void it_keeps_to_its_limit_but_finds_what_is_still_held() {
    Pipeline pipeline(1);
    const auto pair_with = [](int seed) {
      return PairSpec{{{"a", picture(0)}, {"b", picture(seed)}}};
    };
    const auto held = pipeline.align(pair_with(1), pipeline.load(pair_with(1)), only(engine_));
    std::vector<std::weak_ptr<const Comparison>> results;
    for (int seed = 2; seed < 40; ++seed) {
      results.emplace_back(pipeline.run(pair_with(seed), only(engine_)));
    }
    QVERIFY(!results.back().expired());
    const auto kept = std::ranges::count_if(results, [](const auto& r) { return !r.expired(); });
    QVERIFY(kept * 80 * 60 * 20 < 1 << 20);
    QVERIFY(!pipeline.known_alignment(pair_with(2), pipeline.load(pair_with(2))));
    QCOMPARE(pipeline.known_alignment(pair_with(1), pipeline.load(pair_with(1))), held);
  }

  void without_a_limit_it_hashes_and_keeps_nothing() {
    Pipeline pipeline;
    const LoadedPair images = pipeline.load(in_memory());
    QVERIFY(images.source.sha256.isEmpty() && images.target.sha256.isEmpty());
    const std::weak_ptr<const Comparison> first = pipeline.run(in_memory(), only(engine_));
    QVERIFY(first.expired());
    pipeline.run(in_memory(), only(engine_));
    QCOMPARE(engine_calls_, 2);
    ADS_CONTAINS(failure_of([&] { pipeline.run({{images.source.spec}}, only(engine_)); }),
                 "no target image");
  }
};

ADS_SUITE(PipelineTest);

}  // namespace ads::test

#include "pipeline_test.moc"
