#include "core/analysis/inspection/learning.h"

#include <algorithm>

#include <QFileInfo>

#include "core/analysis/exemplar.h"
#include "core/analysis/inspection/part_patches.h"
#include "core/base/quoted_names.h"
#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// A good part on its way into the reference.
struct GoodCandidate {
  QString name;
  ImageSpec image;
  cv::Mat3b photo = {};
  QString fault = {};  // Why it cannot be used at all.
  QString doubt = {};  // Why it cannot be aligned.
  bool mirrored = false;
  PartView view = {};
  PartPatches patches = {};
};

// The same photograph, perhaps saved again or resized.
bool are_copies(const cv::Mat3b& a, const cv::Mat3b& b) {
  constexpr int kSide = 128;
  // In grey levels. JPEG keeps colour less well than brightness.
  constexpr double kMostAnywhere = 5;
  constexpr double kMostOverall = 0.7;
  constexpr double kMostInColour = 4;
  if (std::abs(a.size().aspectRatio() / b.size().aspectRatio() - 1) > 0.02) return false;
  const cv::Size size = reduced(a.size(), kSide);
  const cv::Mat3f apart(cv::Mat3f(resized(a, size)) - cv::Mat3f(resized(b, size)));
  cv::Mat1f grey;
  cv::transform(apart, grey, cv::Matx13f(0.299F, 0.587F, 0.114F));
  return cv::norm(grey, cv::NORM_INF) <= kMostAnywhere &&
         cv::mean(cv::abs(grey))[0] <= kMostOverall &&
         cv::norm(cv::mean(cv::abs(apart)), cv::NORM_INF) <= kMostInColour;
}

class Learner {
 public:
  Learner(const Runner& runner, const Method& method) : runner_(runner) {
    reference_.method = method;
    reference_.model = model_name(runner.engines(method.engine).info());
  }

  Reference learn(std::vector<NamedImage> good, const Regions& regions) {
    const bool is_drawn_on = !regions.drawn_on.empty();
    if (is_drawn_on)
      good.insert(good.begin(), {QFileInfo(regions.drawn_on.path).fileName(), regions.drawn_on});
    read(good, is_drawn_on);
    if (!regions.empty() && !is_drawn_on && parts_.size() > 1)
      throw Error("Regions need the good part that they were drawn on.");

    const size_t fewest = parts_.size() - parts_.size() / 4;
    bool has_exemplar = false;
    while (true) {
      if (!has_exemplar) {
        choose_exemplar(is_drawn_on, regions);
        align_all();
      }
      fit();
      const auto odd = std::ranges::max_element(reference_.good, {}, &GoodPart::anomaly);
      if (odd->anomaly <= odd_anomaly() || parts_.size() <= fewest) break;
      const QString how = QString("The good part “%1” is unlike the others, at %2 times the limit")
                              .arg(odd->name, QString::number(odd->anomaly, 'f', 2));
      has_exemplar = odd->name != reference_.exemplar.path;
      if (!has_exemplar && is_drawn_on) {
        reference_.warnings << how + ". Draw the regions on another.";
        break;
      }
      reference_.warnings << how + ", and is left out. If it is good, add more like it.";
      parts_.erase(parts_.begin() + (odd - reference_.good.begin()));
    }
    warn_of_weak_judges();
    return reference_;
  }

 private:
  // An anomaly that no good part should reach. Few parts leave more room for doubt.
  double odd_anomaly() const { return 1.12 + 1.6 / static_cast<double>(parts_.size()); }

  const Method& method() const { return reference_.method; }

  void leave_out_faults() {
    const GoodCandidate first = parts_.front();
    std::erase_if(parts_, [&](const GoodCandidate& part) {
      if (!part.fault.isEmpty())
        reference_.warnings
            << QString("The good part “%1” is left out. %2").arg(part.name, part.fault);
      return !part.fault.isEmpty();
    });
    if (parts_.empty()) {
      throw Error(QString("None of the good parts can be used, such as “%1”. %2")
                      .arg(first.name, first.fault));
    }
  }

  // Calls work(part) for each, and leaves out those for which it throws an Error.
  template <typename Work>
  void for_each_part(const QString& step, const Work& work) {
    runner_.each(
        step, parts_.size(),
        [&](size_t i) {
          GoodCandidate& part = parts_[i];
          try {
            work(part);
          } catch (const Error& error) {
            part.fault = message_of(error).replace("“" + part.image.path + "”", "it");
          }
          return i;
        },
        [](size_t, size_t) {});
    leave_out_faults();
  }

  // With `is_drawn_on`, the first is the part that the regions are on, and may be among the rest.
  void read(const std::vector<NamedImage>& good, bool is_drawn_on) {
    constexpr int kPhotoSide = 320;
    for (const auto& [name, image] : good) parts_.push_back({name, image});
    if (is_drawn_on) load_image(good.front().image, method().white);  // Its fault ends the run.
    for_each_part("Reading the good parts", [&](GoodCandidate& part) {
      const MemoryPermit permit({part.image.on_disk() ? part.image.path : QString()});
      const cv::Mat3b rgb = load_image(part.image, method().white).image.rgb;
      part.photo = resized(rgb, reduced(rgb.size(), kPhotoSide));
    });

    std::vector<GoodCandidate> distinct;
    QStringList copies;
    for (const GoodCandidate& part : parts_) {
      const auto same = std::ranges::find_if(
          distinct, [&](const GoodCandidate& kept) { return are_copies(kept.photo, part.photo); });
      if (same == distinct.end()) {
        distinct.push_back(part);
      } else if (same != distinct.begin() || !std::exchange(is_drawn_on, false)) {
        copies << part.name;
      }
    }
    parts_ = distinct;
    if (!copies.isEmpty())
      reference_.warnings << "Copies of a good part count once: " + quoted_names(copies) + '.';
  }

  // One small thing among its like, such as a screw in a board, is not the part.
  Mask object_of(const ImageSpec& image, const Mask& region) const {
    constexpr double kSmall = 0.1;
    const PairSpec itself{.images = {image, image}, .method = method()};
    const Alignment found = runner_.align(itself, runner_.pipeline.load(itself));
    const Mask& object = found.source_mask;
    const bool is_one_of_many = found.doubts.contains(Doubt::several_candidates) &&
                                cv::mean(object.pixels())[0] < kSmall * 255;
    const bool holds_region =
        region.empty() || covered_share(hardened(resized(object.pixels(), region.pixels().size())),
                                        hardened(region.pixels())) >= 0.5;
    return is_one_of_many || !holds_region ? Mask::whole(object.image_size()) : object;
  }

  void choose_exemplar(bool is_drawn_on, const Regions& regions) {
    std::vector<ImageSpec> images;
    images.reserve(parts_.size());
    for (const GoodCandidate& part : parts_) images.push_back(part.image);
    const GoodCandidate& chosen =
        parts_[is_drawn_on ? 0 : most_typical_of(runner_, images, method())];
    const ImageFile file = load_image(chosen.image, method().white);
    reference_.warnings
        << QStringList(file.warnings).replaceInStrings(chosen.image.path, chosen.name);
    const auto drawn = [&](const MaskSpec& mask) {
      const auto read = load_mask({.mask = mask}, file.image.size(), file.orientation);
      if (read) reference_.warnings << read->warnings;
      return read ? read->mask : Mask();
    };
    const Mask region = drawn(regions.region);
    const Mask object = object_of(chosen.image, region);
    reference_.frame = frame_around(object, region, drawn(regions.ignored));
    const PartFrame& frame = reference_.frame;
    const cv::Mat1b judged = frame.judged_at(
        source_points({}, frame.template_from_grid, frame.grid), frame.template_from_grid.linear);
    if (cv::countNonZero(judged & frame.object) == 0)
      throw Error("The regions leave nothing of the part to judge.");
    reference_.exemplar = {.path = chosen.name,
                           .picture = to_qimage(file.image.rgb),
                           .mask = {.saved = object, .automatic = true}};
    exemplar_ = runner_.load(reference_.exemplar, method());
  }

  void align(GoodCandidate& part, bool no_mirror) const {
    PairSpec pair{.images = {exemplar_.spec, part.image}, .method = method()};
    pair.method.assumptions.no_mirror |= no_mirror;
    runner_.with_images(pair, exemplar_, [&](const LoadedPair& images) {
      const std::shared_ptr<const Comparison> comparison = runner_.compare(pair, images);
      if (comparison->doubts.contains(Doubt::blank_image)) throw Error("It is blank.");
      part.doubt = alignment_doubt(*comparison);
      part.mirrored = comparison->reliable() && comparison->measures.object.pose.mirrored;
      part.view = view_part(*comparison, reference_.frame);
      part.patches = patches_of(*comparison, reference_.frame, runner_.engines(method().engine),
                                runner_.progress.stop);
    });
    if (!part.patches.tokens.empty()) return;
    if (!part.doubt.isEmpty()) throw Error(part.doubt);
    if (!reference_.model.isEmpty()) throw Error("Too little of what is judged is in its picture.");
  }

  // A few mirrored poses are those of a symmetric part, or of a misfiled one.
  void align_all() {
    for_each_part("Aligning the good parts", [&](GoodCandidate& part) { align(part, false); });
    const auto mirrored = std::ranges::count(parts_, true, &GoodCandidate::mirrored);
    reference_.either_hand = 4 * mirrored >= std::ssize(parts_);
    if (reference_.either_hand || mirrored == 0) return;
    for_each_part("Aligning the mirrored ones", [&](GoodCandidate& part) {
      if (part.mirrored) align(part, true);
    });
  }

  void fit() {
    std::vector<PartView> views;
    std::vector<PartPatches> patches;
    reference_.good.clear();
    reference_.place_parts.clear();
    for (size_t i = 0; i < parts_.size(); ++i) {
      const GoodCandidate& part = parts_[i];
      reference_.good.push_back({part.name, part.photo});
      if (!part.patches.tokens.empty()) patches.push_back(part.patches);
      // A symmetric exemplar may be in doubt even against itself.
      if (!part.doubt.isEmpty() && part.name != reference_.exemplar.path) continue;
      views.push_back(part.view);
      reference_.place_parts.push_back(i);
    }
    if (views.empty()) throw Error("None of the good parts can be aligned. " + parts_[0].doubt);

    std::vector<CueValues> cues(parts_.size());
    const LearntPlaces places = learn_places(views, reference_.frame.object, runner_.progress);
    reference_.places = places.model;
    for (size_t i = 0; i < places.left_out.size(); ++i)
      cues[reference_.place_parts[i]] = places.left_out[i];
    if (!patches.empty()) {
      const LearntPatches learnt = learn_patches(patches, runner_.progress);
      reference_.patches = learnt.model;
      for (size_t i = 0; i < learnt.left_out.size(); ++i)
        cues[i][Cue::patches] = learnt.left_out[i];
    }
    reference_.tolerances = tolerances_for(cues);
    for (size_t i = 0; i < parts_.size(); ++i) {
      double& anomaly = reference_.good[i].anomaly;
      anomaly = cues[i].over(reference_.tolerances).greatest();
      if (parts_[i].doubt.isEmpty() || !reference_.aligns()) continue;
      const CueValues unaligned = score_places(parts_[i].view, places.model).cues;
      anomaly = std::max(anomaly, unaligned.over(reference_.tolerances).greatest());
    }
  }

  void warn_of_weak_judges() {
    if (reference_.patches.empty()) {
      reference_.warnings << QString(
                                 "The %1 engine has no network, so parts are only compared "
                                 "place by place.")
                                 .arg(method().engine);
    } else if (!reference_.aligns()) {
      reference_.warnings << QString(
                                 "Only %1 of the %2 good parts can be aligned. A part that "
                                 "cannot is judged by its patches alone.")
                                 .arg(reference_.place_parts.size())
                                 .arg(reference_.good.size());
    }
    reference_.warnings.removeDuplicates();
  }

  const Runner& runner_;
  Reference reference_;
  std::vector<GoodCandidate> parts_;
  LoadedImage exemplar_;
};

}  // namespace

Reference learn_reference(const Runner& runner, std::vector<NamedImage> good,
                          const Regions& regions, const Method& method) {
  return Learner(runner, method).learn(std::move(good), regions);
}

}  // namespace ads
