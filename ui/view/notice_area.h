#pragma once

#include "ui/jobs/notices.h"
#include "ui/state/session.h"
#include "ui/widgets/banner.h"

namespace ads {

// Two banners: one for the engine and its download, and one for the latest problem.
class NoticeArea : public QWidget {
 public:
  NoticeArea(Session& session, EngineThread& engines, const Notices& notices);

 private:
  void show_problem(Notice notice);
  void show_download(qint64 received, qint64 total);
  void follow_engine();
  Notice::Choice classical_instead();

  Session& session_;
  EngineThread& engines_;
  Banner* engine_ = new Banner(&Theme::pose);
  Banner* problem_ = new Banner(&Theme::error);
  bool downloading_ = false;
};

}  // namespace ads
