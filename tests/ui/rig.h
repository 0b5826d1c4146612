#pragma once

#include <atomic>

#include <QAbstractButton>
#include <QDialog>
#include <QPointer>
#include <QTemporaryDir>

#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "ui/window/main_window.h"

namespace ads::test {

// Until a result is both worked out and drawn.
bool is_busy(const Session& session, const QWidget& window);

// An angle as "+20.0°", whatever its interval and the digits that this leaves it.
QString plain_reading(const QString& text);

// The real window on a scripted engine, with the gestures of a user.
//
// Its pictures are one teapot turned by whole degrees. The top-left pixel tells the engine the
// angle, so that each pair has a known answer.
class Rig {
 public:
  // Without a factory, the engine is the scripted one.
  explicit Rig(EngineFactory factory = {}, bool fresh_settings = true);

  // Those on show.
  Workbench& tab() const { return window.current(); }
  Workspace& workspace() const { return tab().workspace(); }
  Session& session() const { return workspace().session; }

  static QImage picture(int degrees);
  static Affine target_from_source(int degrees);
  // Writes picture(degrees), as "N.png" unless it is given a name.
  QString file(int degrees, const QString& name = {}) const;
  QString write(const QString& name, const QByteArray& bytes) const;
  std::unique_ptr<Engine> scripted_engine();

  void drop(const QStringList& paths, QWidget* onto = nullptr);
  // Drops the pair 0° and `degrees`, and waits for its result.
  [[nodiscard]] bool show_pair(int degrees);
  [[nodiscard]] bool settles();
  // Such as "Ctrl+Z", to the widget that has the focus.
  void press(const QString& keys);
  void choose(const QString& menu_text) const;
  static void move(QWidget& widget, QPointF to, Qt::MouseButtons buttons = {});
  static void drag(QWidget& widget, QPointF from, QPointF to,
                   Qt::MouseButton button = Qt::LeftButton);
  static void wheel(QWidget& widget, QPointF at, int notches);
  // The visible button with that text, or null.
  static QAbstractButton* button(const QWidget& within, const QString& text);
  [[nodiscard]] static bool click(const QWidget& within, const QString& text);

  // Runs `answer` on the next modal dialog of that class. A dialog that nothing expects is
  // rejected, and fails the test.
  void on_dialog(const char* class_name, std::function<void(QDialog&)> answer);
  void on_file_dialog(const QString& path);
  void on_question(const QString& button_text);
  bool all_dialogs_came() const { return expected_.empty(); }

  // By accessible name, or else by object name.
  template <typename Widget>
  static Widget& named(const QWidget& within, const QString& name) {
    for (Widget* widget : within.findChildren<Widget*>()) {
      if (widget->accessibleName() == name || widget->objectName() == name) return *widget;
    }
    qFatal("There is no widget named %s.", qPrintable(name));
  }
  PanelView& panel(Panel panel) const;
  // Where a point of that panel's frame is on screen.
  QPoint on_screen(Panel panel, Point in_frame) const;
  QString readout(Measure measure) const;
  QString label(const QString& name) const { return named<QLabel>(tab(), name).text(); }
  // The text of a banner; empty while it is hidden.
  QString banner(const QString& name = "problem") const;
  const Comparison& result() const { return *session().scene().comparison; }

  QTemporaryDir folder;
  // While the target's angle is this, the engine gives its rough pose and then waits.
  std::atomic<int> held_angle = -1;
  std::atomic<int> engine_calls = 0;
  std::atomic<int> engine_stops = 0;
  // Set these before the engine runs.
  std::function<void(Estimate&, const Guidance&)> tamper;
  EngineInfo engine_info{"scripted"};

 private:
  struct Expected {
    const char* class_name;
    std::function<void(QDialog&)> answer;
  };

  void answer_dialogs();

  QTemporaryDir store_;
  std::deque<Expected> expected_;
  QList<QPointer<QDialog>> answered_;
  QTimer dialog_watch_;

 public:
  MainWindow window;
};

}  // namespace ads::test
