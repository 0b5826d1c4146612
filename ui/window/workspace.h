#pragma once

#include <QUndoGroup>

#include "ui/inspect/inspection.h"
#include "ui/run/run.h"
#include "ui/shapes/landmark_work.h"
#include "ui/tools/corrector.h"

namespace ads {

// Everything that a window shows, without its widgets. It outlives the window, which hands each
// widget the parts that it uses.
struct Workspace {
  static constexpr int kMegabytesKept = 96;

  explicit Workspace(EngineFactory factory, const Method& method = {}, ResultStore store = {})
      : pipeline(kMegabytesKept, std::move(store)),
        engines(std::move(factory), pipeline),
        session(worker, method) {
    undo.addStack(&landmarks.history());
    undo.addStack(&session.history());
    undo.setActiveStack(&session.history());
    QObject::connect(&session, &Session::opened, &view, [this] { view.open(session.scene()); });
    QObject::connect(&session, &Session::changed, &view, [this] { view.follow(session.scene()); });
  }

  Notices notices;
  ViewState view;
  Pipeline pipeline;
  EngineThread engines;
  PairWorker worker{pipeline, engines};
  Session session;
  Run run{engines, session, view, notices};
  Inspection inspection{run, session};
  Collection collection{run, session, notices};
  LandmarkWork landmarks{collection, engines, notices};
  QUndoGroup undo;
  Corrector corrector{session, view};
};

}  // namespace ads
