#pragma once

#include "core/analysis/inspection/inspector.h"
#include "ui/state/session.h"

namespace ads {

// A part that has been judged, in a few kilobytes: enough to list it, and to show it again with no
// engine.
struct Part {
  Judgement judgement;
  FileStamp stamp = {};   // From before it was read.
  QImage thumbnail = {};  // Of its strongest finding, or else of the whole object.
  QString template_path = {};
  BySide<QString> sha256 = {};
  BySide<cv::Size> sizes = {};
  QJsonObject alignment = {};  // Packed as in a comparison file. Empty for an unreadable part.
};

// Throws Cancelled.
Part judge_part(const Inspector& inspector, const QString& path, const std::stop_token& stop);

// The part as the target, against the template. `against` says what it was judged against.
PairRequest request_for(const Part& part, const Method& method, const QString& against);

}  // namespace ads
