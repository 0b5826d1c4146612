#pragma once

#include "ui/state/session.h"
#include "ui/widgets/label.h"

namespace ads {

// The answer in one sentence, and under it whether to trust it.
class Verdict : public QWidget {
 public:
  explicit Verdict(const Session& session);

 private:
  void refresh();

  const Session& session_;
  Label* sentence_ = new Label(&Theme::ink, 1.3);
  Label* trust_ = new Label(&Theme::muted);
};

}  // namespace ads
