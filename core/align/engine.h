#pragma once

#include <functional>
#include <optional>
#include <set>
#include <stop_token>

#include <QStringList>

#include "core/align/confidence.h"
#include "core/align/descriptor.h"
#include "core/geometry/warp.h"
#include "core/image/image.h"
#include "core/segment/selection.h"

namespace ads {

// The names that --engine takes; the first is the default.
inline QStringList engine_names() {
  return {"dino", "cnngeo", "classical"};
}

// What made a result. All but the name are empty for an engine without a network.
struct EngineInfo {
  QString name;
  QString model = {};
  QString revision = {};
  QString mask_head = {};   // The SHA-256 of the file that holds it.
  QString regressors = {};  // Likewise, for cnngeo.
  QString device = {};
  QString precision = {};
  QString features = {};  // The SHA-256 of the tuned features' file.
  QString settings = {};  // Those of dino's options that were changed.
};

// `best` may take several times as long.
enum class Quality { fast, best };

// What the user says holds for every pair.
struct Assumptions {
  bool whole_picture = false;  // It is the object, unless another is chosen.
  bool no_mirror = false;      // No pose is mirrored.

  // Such as "whole picture, no mirror"; empty for the usual ones.
  QString text() const {
    QStringList words;
    if (whole_picture) words << "whole picture";
    if (no_mirror) words << "no mirror";
    return words.join(", ");
  }
  // As --object, JSON and CSV spell it.
  QString object_name() const { return whole_picture ? "whole" : "auto"; }
  bool operator==(const Assumptions&) const = default;
};

// What the user has said about which object is meant. Boxes are in their image's pixels.
struct Guidance {
  std::optional<Mask> source_mask = {};
  std::optional<cv::Rect2d> source_box = {};
  std::optional<cv::Rect2d> target_box = {};
  Quality quality = Quality::fast;
  std::optional<Mask> target_mask = {};
  BySide<bool> outlined = {};  // Whether a mask is known to follow its object's outline.
  bool no_mirror = false;
};

// How a caller follows and stops work, which then throws Cancelled.
struct Control {
  std::stop_token stop = {};
  // Called on the working thread once a rough source_from_target is known.
  std::function<void(const Affine&)> pose_found = {};
  // Likewise, with the masks that prompts have chosen; the other is empty.
  std::function<void(const BySide<Mask>&)> objects_chosen = {};
  std::stop_token download_stop = {};  // See SelectionControl.
};

enum class WarpOrigin {
  fitted,     // As a whole; its pose is its least-squares affine over the object.
  regressed,  // As a pose and a shape, which are kept as they are.
  none,       // Nothing was found, and one image is only stretched onto the other.
};

// What an engine found.
struct Estimate {
  std::optional<Warp> source_from_target = {};  // None without a usable affine.
  WarpOrigin origin = WarpOrigin::fitted;
  Mask source_mask = {};  // Automatic; empty where nothing was found.
  Mask target_mask = {};  // Likewise.
  double confidence = 0;  // Within [0, 1]; below one half is unreliable.
  std::set<Doubt> doubts = {};
  BySide<std::vector<Mask>> alternatives =
      {};                                 // Other objects that might as well be the one; rough.
  std::optional<Evidence> evidence = {};  // What the confidence rests on.
};

// Turns two images into a warp. Any number of threads may use an engine at once. It may keep
// what it learns of each image, within a memory limit, but its results never depend on that.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual EngineInfo info() const = 0;
  virtual Estimate estimate(const Image& source, const Image& target, const Guidance& guidance,
                            const Control& control) = 0;

  // These two serve to find an image's like among many, and are empty without a network. A kind is
  // a row of unit length, and like ones have a high dot product. A mask says which object is meant.
  virtual cv::Mat1f kind_of(const Image&, const Control&) { return {}; }
  virtual std::vector<Descriptor> describe(const Image&, const std::optional<Mask>&, Views,
                                           const Control&) {
    return {};
  }

  // The object that a prompt points at.
  virtual Selection select(const Image& image, const Prompt& prompt, const SelectionControl&) {
    return select_by_colour(image.rgb, prompt);
  }
  // Does the slow part of that ahead.
  virtual void prepare_selection(const Image&, const SelectionControl&) {}
};

}  // namespace ads
