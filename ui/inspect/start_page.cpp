#include "ui/inspect/start_page.h"

#include <QBoxLayout>
#include <QDir>
#include <QPushButton>

#include "ui/widgets/drop_area.h"
#include "ui/widgets/label.h"

namespace ads {

QWidget* make_inspection_start(const Inspection& inspection, const Intake& of_good,
                               const Intake& of_parts, const std::function<void()>& close) {
  auto* title = new Label(&Theme::ink, 2.1, QFont::DemiBold);
  title->setText("Do these parts match the good ones?");
  auto* how = new Label(&Theme::muted, 1.2);
  how->setText("The good parts show what is normal, and set the limit.");

  auto* good = new DropArea("Good parts", "open", {});
  auto* parts = new DropArea("Parts to inspect", "image", {});
  const auto follow = [&inspection, good, parts] {
    const qsizetype waiting = inspection.parts().size();
    parts->set_words((waiting > 0 ? QString("✓ %1 to judge").arg(waiting)
                                  : "Photographed as the good ones were") +
                     "\nDrop images or folders, or click to choose");
    const QString folder = inspection.origin();
    good->set_words(
        folder.isEmpty()
            ? "A photograph of each, 19 or more if you can\nDrop their folder or a reference, or "
              "click to choose"
            : "✓ " + QDir(folder).dirName() + "\nDrop another folder to replace it");
  };
  follow();
  QObject::connect(&inspection, &Inspection::changed, good, follow);
  for (const auto& [area, intake] : {std::pair(good, of_good), {parts, of_parts}}) {
    QObject::connect(area, &DropArea::clicked, intake.choose);
    QObject::connect(area, &DropArea::dropped, [take = intake.take](const QMimeData* content) {
      take(local_paths(*content));
    });
  }

  auto* back = new QPushButton("Close the inspection");
  back->setMinimumSize(back->sizeHint() + QSize(28, 12));
  QObject::connect(back, &QPushButton::clicked, close);

  auto* areas = new QHBoxLayout;
  areas->setSpacing(24);
  areas->addWidget(good);
  areas->addWidget(parts);
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(56, 12, 56, 12);
  layout->addStretch(1);
  layout->addWidget(title, 0, Qt::AlignHCenter);
  layout->addWidget(how, 0, Qt::AlignHCenter);
  layout->addSpacing(20);
  layout->addLayout(areas, 9);
  layout->addSpacing(16);
  layout->addWidget(back, 0, Qt::AlignHCenter);
  layout->addStretch(1);
  return page;
}

}  // namespace ads
