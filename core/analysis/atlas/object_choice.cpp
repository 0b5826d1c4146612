#include "core/analysis/atlas/object_choice.h"

#include <opencv2/imgproc.hpp>

#include "core/analysis/atlas/example_check.h"
#include "core/analysis/atlas/landmark_scheme.h"
#include "core/analysis/atlas/specimen_index.h"
#include "core/image/hull.h"
#include "core/image/regions.h"
#include "core/image/resample.h"
#include "core/segment/object_finder.h"

namespace ads {
namespace {

bool is_large_enough(const Mask& region) {
  constexpr int kLeastArea = 32 * 32;
  return !region.empty() && cv::countNonZero(region.at_image_size()) >= kLeastArea;
}

// An example's landmarks, held against masks of its image.
class MarkedImage {
 public:
  MarkedImage(const LandmarkExample& example, cv::Size image)
      : points_(placed_points(example.points)),
        hull_(hull_mask(points_, image)),
        image_(image),
        small_(reduced(image, kSide)) {}

  const std::vector<Point>& points() const { return points_; }
  const Mask& hull() const { return hull_; }
  cv::Rect2d box() const {
    return cv::Rect2d(cv::boundingRect(std::vector<cv::Point2f>(points_.begin(), points_.end()))) &
           bounds_of(image_);
  }

  // Whether that share of the points lie on the object or just beside it.
  bool lie_on(const Mask& object, double share) const {
    return count_on(small(object)) >= share * static_cast<double>(points_.size());
  }

  // Those pieces of the object that they mark, and whether there are others.
  std::pair<Mask, bool> pieces_marked(const Mask& object) const {
    constexpr double kLeastPiece = 0.08;
    const cv::Mat1b whole = small(object);
    cv::Mat1b marked(small_, 0);
    bool others = false;
    for (const cv::Mat1b& piece : components_of(whole, kLeastPiece * cv::countNonZero(whole))) {
      // A neighbour's tip may lie beside one of them.
      const bool counts = 5 * count_on(piece) >= static_cast<double>(points_.size());
      if (counts) marked |= piece;
      others |= !counts;
    }
    return {{marked, image_}, others};
  }

  // Whether they are many, and keep to a small part of it, as a face's do on a bust.
  bool mark_part_of(const Mask& object) const {
    constexpr size_t kFewest = 8;
    constexpr double kMostExtent = 0.6;
    const auto diagonal = [](const cv::Rect2d& of) { return std::hypot(of.width, of.height); };
    return points_.size() >= kFewest && diagonal(box()) < kMostExtent * diagonal(object.box());
  }

  // Whether they span it, and it fills most of what they enclose.
  bool span(const Mask& object) const {
    return lie_on(object, 0.8) && box_overlap(box(), object.box()) > 0.4 &&
           covered_share(small(object), small(hull_)) > 0.5;
  }

 private:
  static constexpr int kSide = 512;

  cv::Mat1b small(const Mask& mask) const {
    return mask.empty() ? cv::Mat1b(small_, 0)
                        : hardened(mask.sample(resizing(image_, small_), small_));
  }

  double count_on(const cv::Mat1b& region) const {
    constexpr double kBeside = 0.1;  // As a share of the region's radius.
    if (cv::countNonZero(region) == 0) return 0;
    const cv::Mat1b near = dilated(region, kBeside * region_radius(region) + 1);
    return static_cast<double>(std::ranges::count_if(points_, [&](Point p) {
      const Point at = resizing(small_, image_)(p);
      return bounds_of(small_).contains(at) &&
             near(std::clamp(cvRound(at.y), 0, near.rows - 1),
                  std::clamp(cvRound(at.x), 0, near.cols - 1)) != 0;
    }));
  }

  std::vector<Point> points_;
  Mask hull_;
  cv::Size image_;
  cv::Size small_;
};

Selection selected(const Runner& runner, const Image& image, const Prompt& prompt,
                   const Method& method) {
  return runner.engines(method.engine)
      .select(image, prompt, {runner.progress.stop, runner.download_stop});
}

// A click on one of several loose wings may select its neighbour too.
Mask pieces_clicked(const Mask& object, const std::vector<Click>& clicks) {
  const cv::Mat1b whole = hardened(object.pixels());
  const Affine mask_from_image = resizing(whole.size(), object.image_size());
  cv::Mat1b clicked(whole.size(), 0);
  for (const cv::Mat1b& piece : components_of(whole, 0.02 * cv::countNonZero(whole))) {
    for (const Click& click : clicks) {
      const cv::Point at = mask_from_image(click.at);
      if (cv::Rect({}, whole.size()).contains(at) && piece(at) != 0) clicked |= piece;
    }
  }
  if (cv::countNonZero(clicked) == 0) return object;
  return {cv::Mat1b(object.pixels() & dilated(clicked, 2)), object.image_size()};
}

QString rough_outline_warning(const Selection& selection, const QString& path) {
  return QString(
             "The object in “%1” is outlined by %2, without Segment Anything, and so only roughly. "
             "Look at it on the contact sheet.")
      .arg(path, selection.method);
}

// Its pixels are empty where the automatic object is to stand.
struct MarkedObject {
  cv::Mat1b pixels;
  QString warning = {};

  auto fields() { return std::tie(pixels, warning); }
};

MarkedObject marked_object(const Runner& runner, const ImageFile& file, const Mask& automatic,
                           const LandmarkSet& set, const LandmarkExample& example,
                           const Method& method) {
  const MarkedImage marks(example, file.image.size());
  const auto [pieces, has_others] = marks.pieces_marked(automatic);
  const bool on_it = marks.lie_on(pieces, 0.6);
  if (on_it && !has_others && !marks.mark_part_of(pieces)) return {};
  // Points that are misread must choose nothing, so that the later check can say what is wrong.
  const auto misread = [&](const Mask& object) {
    return example.imported &&
           !check_example(file, example.points, object.outlines(), set.scale_of(example))
                .fault.isEmpty();
  };
  if (on_it && !marks.mark_part_of(pieces))
    return misread(pieces) ? MarkedObject() : MarkedObject{pieces.pixels()};

  const bool encloses = is_large_enough(marks.hull());
  Prompt prompt;
  if (encloses) prompt.box = marks.box();
  for (const Point& p : encloses ? std::vector<Point>() : marks.points()) {
    if (bounds_of(file.image.size()).contains(p)) prompt.clicks.push_back({p});
  }
  if (prompt.empty()) return {};
  const Selection selection = selected(runner, file.image, prompt, method);
  const Mask& object = selection.mask;
  // Colour alone outlines something in any box, so that proves nothing of the points.
  if ((encloses ? marks.span(object) : marks.lie_on(object, 1) && is_large_enough(object)) &&
      !misread(selection.rough ? automatic : object)) {
    return {object.pixels(),
            selection.rough ? rough_outline_warning(selection, example.image) : ""};
  }
  return encloses && !misread(automatic) ? MarkedObject{marks.hull().pixels()} : MarkedObject();
}

}  // namespace

ShownRegion region_within_landmarks(const QString& folder, const LandmarkSet& set,
                                    const White& white) {
  const LandmarkExample& example = set.examples.front();
  const QString path = path_now(folder, example.image, example.sha256);
  const ImageFile file = read_image_file(path, white);
  // The template is made from these points, so it cannot show afterwards that they are misread.
  if (example.imported) {
    const QString fault = check_example(file, example.points, {}, set.scale_of(example)).fault;
    if (!fault.isEmpty()) throw Error(unsuited_example(example, fault));
  }
  const Mask hull = hull_mask(example.points, file.image.size());
  if (!is_large_enough(hull))
    throw Error("The landmarks enclose too little of “" + path + "” to measure within them.");
  return {path, hull};
}

ShownRegion region_pointed_at(const Runner& runner, const ImageSpec& image, const Prompt& prompt,
                              const Method& method, QStringList& warnings) {
  const LoadedImage loaded = runner.load(image, method);
  warnings += loaded.mask_warnings;
  Mask object = loaded.mask.value_or(Mask());
  if (!loaded.mask) {
    try {
      check_prompt(prompt, Side::source, loaded.image.size());
    } catch (const Error& error) {
      throw Error(QString("Cannot choose the object in “%1”. %2")
                      .arg(image.path, message_of(error).replace("The source ", "The ")));
    }
    const Selection selection = selected(runner, loaded.image, prompt, method);
    if (selection.rough) warnings << rough_outline_warning(selection, image.path);
    object = prompt.box ? selection.mask : pieces_clicked(selection.mask, prompt.clicks);
  }
  if (!is_large_enough(object))
    throw Error("What is chosen in “" + image.path + "” is too small to measure.");
  return {image.path, object};
}

std::optional<ShownRegion> region_meant(const Runner& runner, const CollectionSpec& spec,
                                        const LandmarkSet& set, QStringList& warnings) {
  const auto path_of = [&](const auto& marked) -> QString {
    try {
      return path_now(spec.folder, marked.image, marked.sha256);
    } catch (const Error&) {
      return {};
    }
  };
  const QString pointed_in = set.object ? path_of(*set.object) : QString();
  if (set.object && pointed_in.isEmpty()) {
    warnings << QString(
                    "The object that was chosen in “%1” is not used, since that image has changed "
                    "or gone.")
                    .arg(set.object->image);
  }
  if (pointed_in.isEmpty() && (set.examples.empty() || spec.method.assumptions.whole_picture))
    return std::nullopt;
  const QStringList paths = specimens_of(spec).whole_paths(as_stored(spec.folder));
  Method method = aligning_method(spec.method);
  method.white = runner.white_of(paths, method.white);
  if (set.object && !pointed_in.isEmpty())
    return region_pointed_at(runner, {pointed_in}, set.object->prompt, method, warnings);
  const LandmarkExample& example = *std::ranges::max_element(
      set.examples, {}, [](const auto& one) { return placed_points(one.points).size(); });
  const QString path = path_of(example);
  // Propagating them will say what is wrong.
  if (path.isEmpty() || !upright_size(path) || placed_points(example.points).empty())
    return std::nullopt;
  const ImageFile file = read_image_file(path, method.white);
  const auto [pixels, warning] = runner.kept(
      "marked object " + sha256(Packing::bytes_of(example.points)) + (example.imported ? "i" : ""),
      method, paths + QStringList{path},
      [&] {
        return marked_object(runner, file, automatic_object(runner, paths, path, method), set,
                             example, method);
      },
      [](const MarkedObject& made) { return made.warning.isEmpty(); });
  if (!warning.isEmpty()) warnings << warning;
  if (pixels.empty()) return std::nullopt;
  return ShownRegion{path, {pixels, file.image.size()}};
}

}  // namespace ads
