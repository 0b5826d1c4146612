#pragma once

#include <QListView>

#include "ui/run/run_table.h"

namespace ads {

// What is said of a row: its comparison's sentence, or what its analysis made of it.
QString row_sentence(const Run& run, size_t row);

// The table's rows as tiles, in its order and with its selection. Each has its pictures, its mark,
// the value that the table is sorted by and, but for a specimen, its sentence.
class RunGallery : public QListView {
 public:
  RunGallery(const Run& run, const RunTable& table);

  // As a strip, which scrolls sideways.
  void set_in_one_line(bool on);
  void scrollTo(const QModelIndex& index, ScrollHint hint) override;

 protected:
  QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
  void wheelEvent(QWheelEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  // Letters are the window's keys.
  void keyboardSearch(const QString&) override {}

 private:
  const RunTable& table_;
};

}  // namespace ads
