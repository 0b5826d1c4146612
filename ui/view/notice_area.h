#pragma once

#include "ui/session/workspace.h"
#include "ui/widgets/banner.h"

namespace ads {

// Two banners: one for the engine and its download, and one for the latest problem.
class NoticeArea : public QWidget {
 public:
  explicit NoticeArea(Workspace& workspace);

 private:
  void show_problem(Notice notice);
  void show_download(qint64 received, qint64 total);
  void follow_engine();
  Notice::Choice classical_instead();

  Workspace& workspace_;
  Banner* engine_ = new Banner(&Theme::pose);
  Banner* problem_ = new Banner(&Theme::error);
  bool downloading_ = false;
};

}  // namespace ads
