#pragma once

#include <QAbstractButton>
#include <QMimeData>

namespace ads {

// A large button that invites a drop: an icon, its text, and a few smaller words.
class DropArea : public QAbstractButton {
  Q_OBJECT

 public:
  DropArea(const QString& title, const QString& icon, const QString& words);

  void set_words(const QString& words);

 signals:
  void dropped(const QMimeData* content);

 protected:
  bool lit() const { return hovered_by_drag_ || hasFocus(); }

  void paintEvent(QPaintEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  bool hovered_by_drag_ = false;
};

// Accepts a drag or a drop that holds something to open, and says whether it did.
bool accept_copy(QDropEvent& event);

// The files and folders on this computer that it names.
QStringList local_paths(const QMimeData& content);

}  // namespace ads
