#include "ui/window/help.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QMenuBar>
#include <QMessageBox>

#include "ui/widgets/label.h"

namespace ads {
namespace {

struct KeyLine {
  QString keys;  // Empty for a heading.
  QString text;
};

QString spoken_text(const QAction& action) {
  return action.text().remove('&').remove(u'…');
}

std::vector<KeyLine> key_lines(const QMenuBar& bar) {
  std::vector<KeyLine> lines;
  for (const QAction* title : bar.actions()) {
    const size_t start = lines.size();
    QList<QAction*> waiting = title->menu()->actions();
    while (!waiting.isEmpty()) {
      const QAction* action = waiting.takeFirst();
      if (action->menu()) waiting = action->menu()->actions() + waiting;
      if (action->shortcut().isEmpty()) continue;
      lines.push_back(
          {action->shortcut().toString(QKeySequence::NativeText), spoken_text(*action)});
    }
    if (lines.size() > start) lines.insert(lines.begin() + start, {{}, spoken_text(*title)});
  }
  lines.insert(lines.end(), {{{}, "On a picture"},
                             {"Hold Space", "Show the target in place"},
                             {"Click a number", "Zoom to that finding"},
                             {"Right-click its words", "Reword, name, move or dismiss it"},
                             {"Wheel", "Zoom"},
                             {"Drag", "Pan; with a tool, Ctrl+drag"},
                             {"Double-click", "Enlarge, and back"},
                             {"Tab, arrows", "Move the pointer; Ctrl for less"},
                             {"Enter", "Press or release the tool"}});
  return lines;
}

}  // namespace

void show_keys(QWidget& window, const QMenuBar& menus) {
  constexpr int kColumns = 3;
  auto* dialog = new QDialog(&window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Keys");
  auto* grid = new QGridLayout(dialog);
  grid->setContentsMargins(20, 14, 20, 14);
  grid->setHorizontalSpacing(14);
  grid->setVerticalSpacing(4);
  const std::vector<KeyLine> lines = key_lines(menus);
  const int rows = static_cast<int>(lines.size() + kColumns - 1) / kColumns;
  for (int i = 0; std::cmp_less(i, lines.size()); ++i) {
    const auto& [keys, text] = lines[i];
    const bool heading = keys.isEmpty();
    auto* left = heading ? new Label(&Theme::pose, 1, QFont::DemiBold) : new Label(&Theme::muted);
    auto* right = new Label;
    left->setText(heading ? text : keys);
    right->setText(heading ? QString() : text);
    right->setContentsMargins(0, 0, 20, 0);
    grid->addWidget(left, i % rows, i / rows * 2);
    grid->addWidget(right, i % rows, i / rows * 2 + 1);
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
  grid->addWidget(buttons, rows, 0, 1, -1);
  dialog->show();
}

void show_about(QWidget& window) {
  QMessageBox::about(
      &window, "About ads",
      QString("ads %1 explains how the objects in two images differ.\n\nThe method is "
              "Align-Deform-Subtract, by Eastwood, Nanbo and Williams (arXiv 2203.04694).\n\nFree "
              "software under the GNU GPL, version 3 or later.")
          .arg(QApplication::applicationVersion()));
}

}  // namespace ads
