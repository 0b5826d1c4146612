#pragma once

#include "ui/session/collection.h"
#include "ui/session/corrector.h"

namespace ads {

// Everything that a window shows, without its widgets. It outlives the window.
struct Workspace {
  Workspace(EngineFactory factory, const QString& engine)
      : engines(std::move(factory)), session(engines, engine) {
    QObject::connect(&session, &Session::opened, &view, [this] {
      view.fit();
      view.set_probe({});
    });
  }

  Notices notices;
  ViewState view;
  EngineThread engines;
  Session session;
  Collection collection{engines, session, notices};
  Corrector corrector{session, view};
};

}  // namespace ads
