#include "ui/view/notice_area.h"

#include "core/models/manifest.h"

namespace ads {
namespace {

constexpr auto kEngineWithoutModel = "classical";

}  // namespace

NoticeArea::NoticeArea(Session& session, EngineThread& engines, const Notices& notices)
    : session_(session), engines_(engines) {
  engine_->setObjectName("engine notice");
  problem_->setObjectName("problem");
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(engine_);
  layout->addWidget(problem_);

  const auto clear = [this] { problem_->show_notice({}); };
  connect(&notices, &Notices::problem, this, &NoticeArea::show_problem);
  connect(&notices, &Notices::done, this, clear);
  connect(&session, &Session::opened, this, clear);
  connect(&session, &Session::reloaded, this, clear);
  connect(&session, &Session::unreadable, this,
          [this](const QString& message) { show_problem({message}); });
  connect(&session, &Session::changed, this, &NoticeArea::follow_engine);
  connect(&engines, &EngineThread::download_progressed, this, &NoticeArea::show_download);
  connect(&engines, &EngineThread::download_ended, this, [this] {
    downloading_ = false;
    follow_engine();
  });
}

void NoticeArea::show_problem(Notice notice) {
  notice.choices.push_back({"Dismiss", [this] { problem_->show_notice({}); }});
  problem_->show_notice(notice);
}

Notice::Choice NoticeArea::classical_instead() {
  return {"Use the classical engine", [this] { session_.set_engine(kEngineWithoutModel); }};
}

void NoticeArea::show_download(qint64 received, qint64 total) {
  const QString text = QString("Downloading the model, once only: %1 of %2.")
                           .arg(megabytes(received), megabytes(total));
  if (!std::exchange(downloading_, true)) {
    engine_->show_notice(
        {text, {classical_instead(), {"Cancel", [this] { engines_.cancel_download(); }}}});
  }
  engine_->show_progress(text, total > 0 ? double(received) / double(total) : 0);
}

void NoticeArea::follow_engine() {
  if (downloading_) return;
  const std::optional<Failure>& failure = session_.failure();
  if (!failure) return engine_->show_notice({});
  Notice notice{failure->message, {{"Try again", [this] { session_.retry(); }}}};
  if (failure->of_engine && session_.engine() != kEngineWithoutModel) {
    notice.text += "\nThe classical engine needs no model, but suits only two views of one object.";
    notice.choices.push_back(classical_instead());
  }
  engine_->show_notice(notice);
}

}  // namespace ads
