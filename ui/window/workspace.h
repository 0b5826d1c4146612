#pragma once

#include "ui/inspect/inspection.h"
#include "ui/run/run.h"
#include "ui/shapes/landmark_work.h"
#include "ui/tools/corrector.h"

namespace ads {

// Everything that a window shows, without its widgets. It outlives the window, which hands each
// widget the parts that it uses.
struct Workspace {
  static constexpr int kMegabytesKept = 96;

  explicit Workspace(EngineFactory factory, const Method& method = {}, int rows_at_once = 2)
      : engines(std::move(factory), rows_at_once), session(worker, method) {
    QObject::connect(&session, &Session::opened, &view, [this] { view.open(session.scene()); });
    QObject::connect(&session, &Session::changed, &view, [this] { view.follow(session.scene()); });
  }

  Notices notices;
  ViewState view;
  Pipeline pipeline{kMegabytesKept};
  EngineThread engines;
  PairWorker worker{pipeline, engines};
  Session session;
  Run run{pipeline, engines, session, view, notices};
  Inspection inspection{engines, session, notices};
  ShapeStudy study{engines, session, notices};
  LandmarkWork landmarks{study, engines, notices};
  Corrector corrector{session, view};
};

}  // namespace ads
