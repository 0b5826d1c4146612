#pragma once

#include <QPainter>
#include <QWidget>

namespace ads {

// Shows a picture as large as fits.
class FittedPicture : public QWidget {
 public:
  explicit FittedPicture(const QString& name) {
    setAccessibleName(name);
    setMinimumSize(320, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  }

  void set_picture(const QImage& picture) {
    picture_ = picture;
    scaled_ = {};
    update();
  }
  const QImage& picture() const { return picture_; }
  QSize sizeHint() const override { return picture_.size().scaled(900, 560, Qt::KeepAspectRatio); }

  // Where it is drawn.
  QRect area() const {
    QRect fitted({}, picture_.size().scaled(size(), Qt::KeepAspectRatio));
    fitted.moveCenter(rect().center());
    return fitted;
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    const QSize pixels = area().size() * devicePixelRatio();
    if (scaled_.size() != pixels)
      scaled_ = picture_.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QPainter(this).drawImage(area(), scaled_);
  }

 private:
  QImage picture_;
  QImage scaled_;
};

}  // namespace ads
