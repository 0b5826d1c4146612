#include "core/segment/selection.h"

#include <opencv2/imgproc.hpp>

#include "core/segment/proposal_choice.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class SelectionTest : public QObject {
  Q_OBJECT

  const cv::Size image_{256, 256};
  const cv::Rect part_{60, 60, 40, 40};
  const cv::Rect whole_{50, 50, 100, 120};
  const cv::Rect scene_{10, 10, 230, 230};

  cv::Mat1f logits_of(const cv::Rect& object) const {
    cv::Mat1f logits(image_, -8);
    logits(object) = 8;
    return logits;
  }

  // The network prefers the part, as it often does.
  Proposals proposals() const {
    return {{{logits_of(part_), 0.8},
             {logits_of(whole_), 0.8},
             {logits_of(part_), 0.95},
             {logits_of(scene_), 0.8}}};
  }

  double area_chosen(const Prompt& prompt) const {
    return cv::countNonZero(chosen_proposal([this](auto&) { return proposals(); }, prompt,
                                            logits_of(whole_), image_, {})
                                .at_image_size());
  }

 private slots:
  void a_prompt_is_read_as_users_type_it() {
    for (const char* box : {"10,20,30.5,40", " 10, 20, 30.5, 40", "10;20;30.5;40", "10;20;30,5;40",
                            "[10, 20, 30.5, 40]"}) {
      QCOMPARE(parse_prompt(Side::source, box, {}).box, cv::Rect2d(9.5, 19.5, 30.5, 40));
    }
    QCOMPARE(parse_prompt(Side::source, {}, "(3, 4)").clicks, std::vector<Click>({{{3, 4}}}));
    QVERIFY(parse_prompt(Side::source, {}, {}).empty());
    for (const char* box : {"1,2,3", "1,2,3,4,5", "1,2,x,4", "1,2,nan,4", "1,2,,4", "1 2 3 4"}) {
      ADS_CONTAINS(failure_of([&] { parse_prompt(Side::target, box, {}); }),
                   "not X,Y,WIDTH,HEIGHT");
    }
    ADS_CONTAINS(failure_of([] { parse_prompt(Side::target, "50,50,-10,20", {}); }),
                 "the target box must be at least 2");
  }

  void a_prompt_outside_its_image_is_refused() {
    const auto failure = [](const char* box, const char* point) {
      return failure_of(
          [&] { check_prompt(parse_prompt(Side::target, box, point), Side::target, {200, 100}); });
    };
    QCOMPARE(failure("0,0,200,100", "199,99"), "");
    QCOMPARE(failure("-1,0,203,100", "0,0"), "");
    ADS_CONTAINS(failure("300,0,20,20", ""),
                 "The target box 300,0,20,20 is not within that image, which has 200 × 100");
    ADS_CONTAINS(failure("80,40,150,90", ""), "A box is X,Y,WIDTH,HEIGHT");
    for (const char* point : {"200,50", "50,100", "-1,5"})
      ADS_CONTAINS(failure("", point), "is not within");
  }

  void fractions_of_the_image_are_refused() {
    const auto refusal = [](const char* box, const char* point) {
      return failure_of(
          [&] { check_prompt(parse_prompt(Side::source, box, point), Side::source, {201, 101}); });
    };
    ADS_CONTAINS(refusal("", "0.47,0.53"), "points are in pixels. That place is 94,53");
    ADS_CONTAINS(refusal("", "1,0.5"), "points are in pixels");
    ADS_CONTAINS(refusal("0.2,0.2,0.5,0.6", ""), "boxes are in pixels");
    for (const char* point : {"0,0", "1,1", "0.5,40.5"}) {
      check_prompt(parse_prompt(Side::source, {}, point), Side::source, {201, 101});
    }
  }

  void one_click_takes_the_whole_thing() {
    ADS_NEAR(area_chosen({.clicks = {{{80, 80}}}}), whole_.area(), 10);
  }

  void the_heads_thing_completes_a_click_unless_it_is_far_larger() {
    const cv::Rect most(50, 50, 100, 70);
    for (const auto& [found, meant] : {std::pair(most, whole_), {part_, part_}}) {
      const auto propose = [this, plain = found](const Prompt& asked) {
        Proposals all;
        all.fill({logits_of(asked.box ? whole_ : plain), 0.9});
        return all;
      };
      const Mask mask =
          chosen_proposal(propose, {.clicks = {{{80, 80}}}}, logits_of(whole_), image_, {});
      ADS_NEAR(cv::countNonZero(mask.at_image_size()), meant.area(), 10);
    }
  }

  void a_box_takes_what_fills_it() {
    for (const cv::Rect& box : {part_, whole_, scene_})
      ADS_NEAR(area_chosen({cv::Rect2d(box)}), box.area(), 10);
  }

  void further_clicks_add_and_remove_parts() {
    ADS_NEAR(area_chosen({.clicks = {{{80, 80}}, {{130, 150}, false}}}), part_.area(), 10);
    ADS_NEAR(area_chosen({.clicks = {{{80, 80}}, {{220, 220}}}}), scene_.area(), 10);
  }

  void specks_go_unless_they_were_clicked() {
    cv::Mat1f logits = logits_of(whole_);
    logits(cv::Rect(200, 200, 5, 5)) = 8;
    logits(cv::Rect(100, 100, 5, 5)) = -8;
    Proposals all;
    all.fill({logits, 0.9});
    const auto chosen = [&](const Prompt& prompt) {
      return chosen_proposal([&](auto&) { return all; }, prompt, logits, image_, {}).pixels();
    };
    const cv::Mat1b clean = chosen({.clicks = {{{80, 80}}}});
    QVERIFY(clean(202, 202) == 0 && clean(102, 102) == 255);
    const cv::Mat1b kept = chosen({.clicks = {{{80, 80}}, {{202, 202}}, {{102, 102}, false}}});
    QVERIFY(kept(202, 202) == 255 && kept(102, 102) == 0);
  }

  void without_a_model_colour_outlines_the_object() {
    cv::Mat3b rgb(240, 320, cv::Vec3b(40, 90, 40));
    cv::Mat1b disc(rgb.size(), 0);
    cv::circle(disc, {220, 100}, 40, 255, cv::FILLED);
    rgb.setTo(cv::Scalar(220, 60, 50), disc);
    for (const Prompt& prompt :
         {Prompt{cv::Rect2d(170, 50, 100, 100)}, Prompt{.clicks = {{{220, 100}}}}}) {
      const Selection selection = select_by_colour(rgb, prompt);
      QVERIFY(overlap(selection.mask.at_image_size(), disc) > 0.9);
      QVERIFY(selection.rough && selection.method == "grabcut");
    }
    QVERIFY(!select_by_colour(rgb, {cv::Rect2d(5, 5, 2, 2)}).mask.empty());
  }
};

ADS_SUITE(SelectionTest);

}  // namespace ads::test

#include "selection_test.moc"
