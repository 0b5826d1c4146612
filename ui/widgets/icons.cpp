#include "ui/widgets/icons.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include "core/base/files.h"

namespace ads {
namespace {

class LineIconEngine : public QIconEngine {
 public:
  explicit LineIconEngine(QByteArray svg) : svg_(std::move(svg)) {}

  QIconEngine* clone() const override { return new LineIconEngine(svg_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
    const QColor colour = QApplication::palette().color(
        mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::WindowText);
    QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1()))
        .render(painter, rect);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    paint(&painter, pixmap.rect(), mode, state);
    return pixmap;
  }

 private:
  QByteArray svg_;
};

}  // namespace

QIcon line_icon(const QString& name) {
  return QIcon(new LineIconEngine(read_file(":/icons/" + name + ".svg")));
}

}  // namespace ads
