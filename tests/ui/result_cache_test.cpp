#include "ui/session/result_cache.h"

#include "core/image/image_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class ResultCacheTest : public QObject {
  Q_OBJECT

  static LoadedInput input(const char* name, int seed) {
    return load_input({.path = name, .picture = to_qimage(textured_picture({80, 60}, seed))});
  }

 private slots:
  void a_comparison_is_reused_only_for_the_very_same_question() {
    ResultCache cache;
    const Question question{"dino", {input("a", 1), input("b", 2)}, {}};
    ScriptedEngine engine([](auto&&...) { return Estimate{.source_from_target = Warp()}; });
    const Alignment found = align(engine, inputs_of(question.pair));
    const auto first = cache.comparison(question, found, {});
    QCOMPARE(cache.comparison(question, found, {}), first);

    const Question renamed{"dino", {input("a", 1), input("copy of b", 2)}, {}};
    QCOMPARE(cache.comparison(renamed, found, {})->inputs.target.name, "copy of b");
    const Question rewritten{"dino", {input("a", 1), input("b", 1)}, {}};
    QCOMPARE(cache.comparison(rewritten, found, {})->measures.object.mse, 0.0);
    QVERIFY(cache.comparison({"cnngeo", question.pair, {}}, found, {}) != first);

    Corrections corrections;
    corrections.landmarks.push_back({{30, 30}, {34, 30}});
    QVERIFY(cache.comparison(question, found, corrections)->alignment.corrected);
    QCOMPARE(cache.comparison(question, found, {}), first);
  }
};

ADS_SUITE(ResultCacheTest);

}  // namespace ads::test

#include "result_cache_test.moc"
