#pragma once

#include <QUndoGroup>

#include "ui/inspect/inspection.h"
#include "ui/run/run.h"
#include "ui/shapes/landmark_work.h"
#include "ui/tools/corrector.h"

namespace ads {

// Everything that a tab shows, without its widgets. It outlives them, and each is handed the parts
// that it uses.
struct Workspace {
  Workspace(Pipeline& pipeline, EngineThread& thread, const Method& method)
      : engines(thread), worker(pipeline, engines), session(worker, method) {
    undo.addStack(&landmarks.history());
    undo.addStack(&session.history());
    undo.setActiveStack(&session.history());
    QObject::connect(&session, &Session::opened, &view, [this] { view.open(session.scene()); });
    QObject::connect(&session, &Session::changed, &view, [this] { view.follow(session.scene()); });
  }

  Notices notices;
  ViewState view;
  EngineJobs engines;
  PairWorker worker;
  Session session;
  Run run{engines, session, view, notices};
  Inspection inspection{run, session};
  Collection collection{run, session, notices};
  LandmarkWork landmarks{collection, engines, notices};
  QUndoGroup undo;
  Corrector corrector{session, view};
};

}  // namespace ads
