#pragma once

#include <QHeaderView>

#include "tests/ui/rig.h"

// What a user sees of the list, and does to it.
namespace ads::test {

inline RunTable& table(const Rig& rig) {
  return *rig.tab().findChild<RunTable*>();
}

// By its heading, or a measure's name.
inline int column(const Rig& rig, const QString& heading) {
  const QAbstractItemModel& model = *table(rig).model();
  for (int i = 0; i < model.columnCount(); ++i) {
    if (model.headerData(i, Qt::Horizontal) == heading) return i;
  }
  return measure_named(heading) ? table(rig).rows().section_of(heading) : -1;
}

inline QStringList cells(const Rig& rig, const QString& heading) {
  const QAbstractItemModel& model = *table(rig).model();
  QStringList texts;
  for (int row = 0; row < model.rowCount(); ++row) {
    texts << plain_reading(model.index(row, column(rig, heading)).data().toString());
  }
  return texts;
}

inline void show_table(const Rig& rig) {
  if (!table(rig).isVisible()) QVERIFY(Rig::click(rig.window, "Table"));
  QTest::qWait(1);
}

inline void click_heading(const Rig& rig, const QString& heading) {
  show_table(rig);
  QHeaderView& header = *table(rig).horizontalHeader();
  const int section = column(rig, heading);
  table(rig).scrollTo(table(rig).model()->index(0, section));
  QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                    {header.sectionViewportPosition(section) + 15, 8});
}

inline void choose_plot(const Rig& rig, const QString& box_name, const QString& text) {
  if (box_name != "Sort by") show_table(rig);
  auto& box = Rig::named<QComboBox>(rig.tab(), box_name);
  QTest::keyClick(&box, Qt::Key_Home);
  for (int i = 0; i < box.count() && box.currentText() != text; ++i)
    QTest::keyClick(&box, Qt::Key_PageDown);
  QCOMPARE(box.currentText(), text);
}

[[nodiscard]] inline bool computes_all(Rig& rig) {
  return Rig::click(rig.window, "Compute all") &&
         QTest::qWaitFor([&] { return !rig.workspace().run.computing_all(); }, 60'000);
}

inline void type_filter(Rig& rig, const QString& text) {
  rig.press("Ctrl+F");
  rig.press("Backspace");
  QTest::keyClicks(rig.window.focusWidget(), text);
}

}  // namespace ads::test
