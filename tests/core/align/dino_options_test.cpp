#include "core/align/dino/dino_options.h"

#include <set>

#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class DinoOptionsTest : public QObject {
  Q_OBJECT

 private slots:
  void every_option_has_a_name_and_lies_in_its_range() {
    DinoOptions options;
    std::set<const double*> places;
    for (const auto& [name, value, least, most] : options.by_name()) {
      QVERIFY2(*value >= least && *value <= most, qPrintable(name));
      places.insert(value);
    }
    QCOMPARE(places.size(), sizeof(options) / sizeof(double));
  }

  void a_setting_changes_its_option_alone() {
    const DinoOptions options = DinoOptions::of(Quality::best).with({"fit.weights.edges=0.5"});
    QCOMPARE(options.fit.weights.edges, 0.5);
    QCOMPARE(options.fit.spacing, DinoOptions::of(Quality::best).fit.spacing);
  }

  void a_bad_setting_is_refused() {
    const auto failure = [](const char* setting) {
      return failure_of([&] { DinoOptions().with({setting}); });
    };
    ADS_CONTAINS(failure("edges=1"), "fit.weights.edges");
    for (const char* setting :
         {"fit.spacing", "fit.spacing=wide", "fit.spacing=0", "fit.weights.edges=-1",
          "fit.weights.edges=inf", "finder.close_up_patches=1e9"})
      ADS_CONTAINS(failure(setting), "a number from");
  }
};

ADS_SUITE(DinoOptionsTest);

}  // namespace ads::test

#include "dino_options_test.moc"
