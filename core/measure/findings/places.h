#pragma once

#include <functional>

#include "core/base/side.h"
#include "core/measure/appearance/joined_view.h"
#include "core/measure/findings/finding.h"

// Where a finding lies, in pixels and in words.
namespace ads {

// How a grid lies on the two images.
struct GridPlacement {
  BySide<std::function<Point(Point)>> image_from_grid;
  BySide<cv::Size> images;
};

GridPlacement placement_of(const JoinedPair& pair, const Affine& target_from_grid);

// A finding with its boxes and its outline. `region` starts at the grid's pixel `corner`.
Finding finding_at(const cv::Mat1b& region, const GridPlacement& placement, cv::Point corner = {});

// Gives it that clause, and the clause as its text.
void set_statement(Finding& finding, const QString& subject, const QString& predicate);

// By thirds of the object's box, such as "at the upper left", "on the right" or "in the middle".
QString place_words(Point at, const cv::Rect& object);

// The side that `direction` points to, such as "top", "left" or "lower right".
QString side_words(Point direction);

// As a subject, such as "the top" or "the left end". A short side is an end.
QString end_words(Point direction, const cv::Rect& object);

}  // namespace ads
