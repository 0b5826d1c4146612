#include "ui/window/welcome_page.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

#include "ui/view/input_slot.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/label.h"
#include "ui/window/settings.h"

namespace ads {
namespace {

// What was opened lately. It is read whenever it comes into view, since other tabs add to it.
class RecentList : public QListWidget {
 public:
  explicit RecentList(Opener& opener) {
    setAccessibleName("Recent work");
    setFrameShape(NoFrame);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus);
    setSpacing(2);
    viewport()->setAutoFillBackground(false);
    viewport()->setCursor(Qt::PointingHandCursor);
    const auto open = [&opener](const QListWidgetItem* item) {
      opener.open_paths(item->data(Qt::UserRole).toStringList());
    };
    connect(this, &QListWidget::itemClicked, &opener, open);
    // Enter. A double click has opened it with its first click.
    connect(this, &QListWidget::itemActivated, &opener, [this, open](const QListWidgetItem* item) {
      if (hasFocus()) open(item);
    });
  }

 protected:
  void showEvent(QShowEvent*) override {
    clear();
    for (const QStringList& paths : recent_entries()) {
      const bool listed = is_list_path(paths.front());
      auto* item =
          new QListWidgetItem(line_icon(listed ? "table" : "split"), recent_title(paths), this);
      item->setData(Qt::UserRole, paths);
      item->setToolTip(plain_tooltip(paths.join('\n')));
    }
    if (count() == 0) (new QListWidgetItem("What you open is listed here.", this))->setFlags({});
  }
};

QVBoxLayout* recent_work(Opener& opener) {
  auto* heading = new Label(&Theme::ink, 1.08, QFont::DemiBold);
  heading->setText("Recent work");
  auto* column = new QVBoxLayout;
  column->addWidget(heading);
  column->addWidget(new RecentList(opener), 1);
  return column;
}

QHBoxLayout* slot_pair(const Session& session, Opener& opener) {
  auto* row = new QHBoxLayout;
  row->setSpacing(24);
  for (const Side side : kSides) {
    auto* slot = new InputSlot(session, side);
    QObject::connect(slot, &InputSlot::clicked, &opener,
                     [&opener, side] { opener.choose_image(side); });
    QObject::connect(slot, &InputSlot::dropped, &opener, [&opener, side](const QMimeData* content) {
      opener.open_content(content, side);
    });
    row->addWidget(slot, 3);
  }
  row->addLayout(recent_work(opener), 2);
  return row;
}

}  // namespace

QWidget* make_welcome_page(const Session& session, Opener& opener) {
  auto* title = new Label(&Theme::ink, 2.1, QFont::DemiBold);
  title->setText("How do these two objects differ?");
  auto* steps = new QHBoxLayout;
  steps->setSpacing(5);
  steps->addStretch();
  for (const auto& [step, finds, colour] :
       {std::tuple("Align", "finds the pose,", &Theme::pose),
        std::tuple("Deform", "the shape, and", &Theme::shape),
        std::tuple("Subtract", "the appearance.", &Theme::appearance)}) {
    auto* name = new Label(colour, 1.2, QFont::DemiBold);
    auto* rest = new Label(&Theme::muted, 1.2);
    name->setText(step);
    rest->setText(finds);
    steps->addWidget(name);
    steps->addWidget(rest);
  }
  steps->addStretch();

  // In two rows, so that they do not keep the window from being narrow.
  auto* buttons = new QGridLayout;
  buttons->setColumnStretch(0, 1);
  buttons->setColumnStretch(3, 1);
  for (const auto& [text, action] :
       {std::pair("Try the sample pair", &Opener::open_sample),
        std::pair("Open a pair list or a saved comparison…", &Opener::choose_files),
        std::pair("Open specimens or a data set’s folder…", &Opener::choose_folder),
        std::pair("Inspect parts against good ones", &Opener::start_inspection)}) {
    auto* button = new QPushButton(text);
    button->setMinimumSize(button->sizeHint() + QSize(28, 12));
    QObject::connect(button, &QPushButton::clicked, &opener, action);
    buttons->addWidget(button, buttons->count() / 2, 1 + buttons->count() % 2);
  }

  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(56, 12, 56, 12);
  layout->addStretch(1);
  layout->addWidget(title, 0, Qt::AlignHCenter);
  layout->addLayout(steps);
  layout->addSpacing(20);
  layout->addLayout(slot_pair(session, opener), 9);
  layout->addSpacing(16);
  layout->addLayout(buttons);
  layout->addStretch(1);
  return page;
}

}  // namespace ads
