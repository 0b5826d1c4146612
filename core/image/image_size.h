#pragma once

#include <optional>

#include <QString>

#include <opencv2/core.hpp>

namespace ads {

// The size that read_image() would give, from the file's header alone; none if that is unreadable.
std::optional<cv::Size> upright_size(const QString& path);

}  // namespace ads
