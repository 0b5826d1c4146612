#pragma once

#include <optional>

#include <QString>

namespace ads {

// Something that the user should know about a result. The order is that of importance.
enum class Doubt {
  blank_image,
  no_common_object,
  little_overlap,
  different_viewpoint,
  ambiguous_pose,
  poor_fit,
  folded_warp,
  few_landmarks,
  several_candidates,
  no_object_found,
  partly_outside,
  rough_selection,
  looks_like_perspective,
};

// Whether it makes the result unreliable. The others are only warnings.
bool undermines(Doubt doubt);

// The reason and what to do about it, in one or two plain sentences.
QString doubt_text(Doubt doubt);

// As files and JSON spell it, such as "blank_image".
QString doubt_name(Doubt doubt);
std::optional<Doubt> doubt_named(const QString& name);

}  // namespace ads
