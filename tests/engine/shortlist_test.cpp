#include "core/analysis/search/shortlist.h"

#include <QTemporaryDir>

#include "core/align/descriptor_view.h"
#include "core/align/evidence.h"
#include "core/image/image_file.h"
#include "core/pipeline/make_engine.h"
#include "tests/support/fixtures.h"
#include "tests/support/runners.h"
#include "tests/support/suite.h"

namespace ads::test {

class ShortlistTest : public QObject {
  Q_OBJECT

 private slots:
  void other_kinds_fill_it_up_from_the_likest_on() {
    ADS_NEED(has_model(), "the model");
    const std::unique_ptr<Engine> engine = make_engine("dino", ModelStore(), {});
    const auto view_of = [&](const cv::Mat3b& rgb) {
      return DescriptorView(engine->describe({rgb}, {}, Views::upright, {}).at(0)).view;
    };
    const cv::Mat3b query = teapot_picture({.centre = {112, 84}, .radius = 40}, {224, 168}).rgb;
    std::vector<cv::Mat3b> pictures{query};
    for (int seed = 1; seed <= 3; ++seed) pictures.push_back(textured_picture({224, 168}, seed));
    // The list has them the other way round.
    std::ranges::sort(pictures, {}, [&](const cv::Mat3b& rgb) {
      return kind_likeness({view_of(query), view_of(rgb)});
    });
    const QTemporaryDir folder;
    for (size_t i = 0; i < pictures.size(); ++i)
      write_png(folder.filePath(QString("%1.png").arg(i)), to_qimage(pictures[i]));

    PairList list = search_list("query.png", folder.path());
    list.common_source = {.image = {query}};
    const auto chosen =
        shortlist(plain_runner(*engine), list, {}, {.top = 1, .length = 3, .least_kind = 0.99});
    QCOMPARE(chosen.value(), (std::vector<size_t>{3, 2, 1}));
  }
};

ADS_SUITE(ShortlistTest);

}  // namespace ads::test

#include "shortlist_test.moc"
