#include "tests/ui/rig.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QSettings>
#include <QWindow>

#include "core/base/cancel.h"
#include "core/base/files.h"
#include "core/figure/readouts.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"

namespace ads::test {
namespace {

constexpr int kPatienceMilliseconds = 60'000;
const cv::Size kRigSize(240, 180);

const Rendering& upright_teapot() {
  static const Rendering teapot = teapot_picture({.centre = {120, 95}, .radius = 42}, kRigSize);
  return teapot;
}

Method method_after_clearing(bool fresh_settings) {
  if (fresh_settings) QSettings().clear();
  return {};
}

}  // namespace

Rig::Rig(EngineFactory factory, bool fresh_settings)
    : window(factory ? std::move(factory) : [this](auto&&...) { return scripted_engine(); },
             method_after_clearing(fresh_settings),
             {store_.filePath("store.sqlite"), 500'000'000}) {
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  QObject::connect(&dialog_watch_, &QTimer::timeout, [this] { answer_dialogs(); });
  dialog_watch_.start(10);
  window.show();
  window.activateWindow();
  QVERIFY(QTest::qWaitForWindowActive(&window));
}

Affine Rig::target_from_source(int degrees) {
  return about(centre_of(kRigSize), rotation(degrees));
}

QImage Rig::picture(int degrees) {
  cv::Mat3b rgb = resample(upright_teapot().rgb, target_from_source(degrees).inverse(), kRigSize);
  rgb(0, 0) = cv::Vec3b::all(degrees);
  return to_qimage(rgb);
}

QString Rig::file(int degrees, const QString& name) const {
  QString path = folder.filePath(name.isEmpty() ? QString("%1.png").arg(degrees) : name);
  make_folder(QFileInfo(path).path());
  if (!name.isEmpty() || !QFileInfo::exists(path)) write_png(path, picture(degrees));
  return path;
}

QString Rig::write(const QString& name, const QByteArray& bytes) const {
  write_file(folder.filePath(name), bytes);
  return folder.filePath(name);
}

std::unique_ptr<Engine> Rig::scripted_engine() {
  return std::make_unique<ScriptedEngine>(
      [this](const Image& source, const Image& target, const Guidance& guidance,
             const Control& control) {
        const BySide<int> angle{source.rgb(0, 0)[0], target.rgb(0, 0)[0]};
        const Affine pose = resizing(source.size(), kRigSize) *
                            target_from_source(angle.source - angle.target) *
                            resizing(kRigSize, target.size());
        ++engine_calls;
        if (control.pose_found) control.pose_found(pose);
        while (held_angle == angle.target && !control.stop.stop_requested()) QThread::msleep(1);
        if (control.stop.stop_requested()) ++engine_stops;
        throw_if_stopped(control.stop);
        const auto mask = [](int degrees, const Image& image) {
          return Mask(
              resample(upright_teapot().mask, target_from_source(degrees).inverse(), kRigSize),
              image.size());
        };
        Estimate estimate{.source_from_target = Warp{pose},
                          .source_mask = mask(angle.source, source),
                          .target_mask = mask(angle.target, target),
                          .confidence = 0.9};
        if (tamper) tamper(estimate, guidance);
        return estimate;
      },
      engine_info);
}

void Rig::drop(const QStringList& paths, QWidget* onto) {
  QList<QUrl> urls;
  for (const QString& path : paths) urls << QUrl::fromLocalFile(path);
  QMimeData content;
  content.setUrls(urls);
  // Through the native window, so that Qt decides which widget takes it.
  const QPoint at = onto ? onto->mapTo(&window, onto->rect().center()) : QPoint(4, 80);
  QDragEnterEvent enter(at, Qt::CopyAction | Qt::MoveAction, &content, Qt::LeftButton, {});
  QApplication::sendEvent(window.windowHandle(), &enter);
  QDropEvent dropped(at, Qt::CopyAction | Qt::MoveAction, &content, Qt::LeftButton, {});
  QApplication::sendEvent(window.windowHandle(), &dropped);
  QVERIFY(enter.isAccepted() && dropped.isAccepted());
  QCOMPARE(dropped.dropAction(), Qt::CopyAction);
  QApplication::processEvents();
}

bool Rig::show_pair(int degrees) {
  drop({file(0), file(degrees)});
  return settles() && session().has_result();
}

bool is_busy(const Session& session, const QWidget& window) {
  return session.busy() || std::ranges::any_of(window.findChildren<PanelView*>(), [](auto* panel) {
           return panel->isVisible() && panel->behind();
         });
}

bool Rig::settles() {
  QApplication::processEvents();
  const bool idle = QTest::qWaitFor(
      [this] {
        const std::optional<size_t> row = session().request().row;
        const bool unrecorded =
            row && session().has_result() && !workspace().run.rows().result(*row);
        return !is_busy(session(), tab()) && !unrecorded;
      },
      kPatienceMilliseconds);
  QApplication::processEvents();
  return idle;
}

void Rig::press(const QString& keys) {
  // No window manager hands the focus back after a dialog.
  window.activateWindow();
  QVERIFY(QTest::qWaitForWindowActive(&window));
  QTest::keySequence(window.windowHandle(), QKeySequence(keys));
  QApplication::processEvents();
}

void Rig::choose(const QString& menu_text) const {
  for (QMenu* menu : tab().header().findChildren<QMenu*>()) {
    emit menu->aboutToShow();
    for (QAction* action : menu->actions()) {
      if (action->iconText() != menu_text && action->text() != menu_text &&
          action->text().remove('&') != menu_text) {
        continue;
      }
      QVERIFY(action->isEnabled());
      return action->trigger();
    }
  }
  QFAIL(qPrintable("No menu has " + menu_text));
}

void Rig::move(QWidget& widget, QPointF to, Qt::MouseButtons buttons) {
  QMouseEvent event(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, buttons, {});
  QApplication::sendEvent(&widget, &event);
}

void Rig::drag(QWidget& widget, QPointF from, QPointF to, Qt::MouseButton button) {
  constexpr int kSteps = 4;
  QTest::mousePress(&widget, button, {}, from.toPoint());
  for (int i = 1; i <= kSteps; ++i) move(widget, from + (to - from) * i / kSteps, button);
  QTest::mouseRelease(&widget, button, {}, to.toPoint());
}

void Rig::wheel(QWidget& widget, QPointF at, int notches) {
  QWheelEvent event(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                    false);
  QApplication::sendEvent(&widget, &event);
}

QAbstractButton* Rig::button(const QWidget& within, const QString& text) {
  for (QAbstractButton* candidate : within.findChildren<QAbstractButton*>()) {
    if (candidate->isVisible() && candidate->text().remove('&') == text) return candidate;
  }
  return nullptr;
}

bool Rig::click(const QWidget& within, const QString& text) {
  QApplication::processEvents();
  QAbstractButton* found = button(within, text);
  if (!found || !found->isEnabled()) return false;
  QTest::mouseClick(found, Qt::LeftButton, {}, {8, found->height() / 2});
  QApplication::processEvents();
  return true;
}

void Rig::on_dialog(const char* class_name, std::function<void(QDialog&)> answer) {
  expected_.push_back({class_name, std::move(answer)});
}

void Rig::on_file_dialog(const QString& path) {
  on_dialog("QFileDialog", [path](QDialog& dialog) {
    auto& name = named<QLineEdit>(dialog, "fileNameEdit");
    name.setText(path);
    QTest::keyClick(&name, Qt::Key_Return);
  });
}

void Rig::on_question(const QString& button_text) {
  on_dialog("QMessageBox", [button_text](QDialog& box) { QVERIFY(click(box, button_text)); });
}

void Rig::answer_dialogs() {
  auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
  if (!dialog || answered_.contains(dialog) || dialog->inherits("QProgressDialog")) return;
  if (!window.findChildren<QDialog*>().contains(dialog)) return;  // Another rig's.
  answered_ << dialog;
  if (expected_.empty() || !dialog->inherits(expected_.front().class_name)) {
    dialog->reject();
    QFAIL(qPrintable("Unexpected dialog: " + dialog->windowTitle()));
  }
  // From a timer of its own, since an answer may open the next dialog.
  QTimer::singleShot(0, dialog, [dialog, answer = expected_.front().answer] {
    answer(*dialog);
    if (QTest::currentTestFailed()) dialog->reject();
  });
  expected_.pop_front();
}

PanelView& Rig::panel(Panel panel) const {
  return named<PanelView>(tab(), panel_title(panel) + " picture");
}

QPoint Rig::on_screen(Panel panel, Point in_frame) const {
  return to_qt(this->panel(panel).widget_from_frame()(in_frame)).toPoint();
}

QString plain_reading(const QString& text) {
  const QString value = text.section(" ±", 0, 0);
  return value.endsWith("°") && !value.contains('.') ? value.chopped(1) + ".0°" : value;
}

QString Rig::readout(Measure measure) const {
  return plain_reading(label(measure_label(measure)));
}

QString Rig::banner(const QString& name) const {
  const auto& widget = named<QWidget>(tab(), name);
  return widget.isVisible() ? widget.findChild<QLabel*>()->text() : QString();
}

}  // namespace ads::test
