#pragma once

#include <optional>
#include <vector>

#include <QDir>

#include <opencv2/core.hpp>

#include "core/base/error.h"

// What the readers of published sets share.
namespace ads {

// Where a set may be: an archive unpacks into a folder of its own, and people open either.
std::vector<QDir> folder_and_subfolders(const QString& folder);

// SPair-71k, PF-PASCAL or PF-WILLOW. Throws an Error for one that is damaged.
bool holds_published_set(const QString& folder);

Error no_such_split(const QString& folder, const QString& split, const QStringList& present);

// From x1, y1, x2, y2, counted from 1. None unless they are four, and enclose something.
std::optional<cv::Rect2d> box_from_corners(const std::vector<double>& corners);

}  // namespace ads
