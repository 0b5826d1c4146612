#pragma once

#include <memory>

#include <QBuffer>
#include <QPainter>

namespace ads {

enum class FigureFormat { png, svg, pdf };

// By the path's extension. Throws an Error for any other.
FigureFormat figure_format(const QString& path);

// Inter where it is installed, unhinted so that text is laid out alike at every size and format.
QFont figure_font(int pixel_size, QFont::Weight weight = QFont::Normal);

// A white picture. Throws an Error if it is too large to paint on.
QImage blank_sheet(QSize size, int dpi);

// A white sheet in any of the formats. Its painter's unit is a pixel at `dpi`.
class Canvas {
 public:
  Canvas(FigureFormat format, QSize size, int dpi);

  // Puts `text` in the file's metadata. It comes before begin().
  void describe(const QString& text);
  // Unless `lossless`, a PDF holds its pictures as JPEG.
  void begin(QPainter& painter, bool lossless = true);
  // For a PDF only.
  void turn_page(QSize size);
  // Ends the painting, and gives the file's content.
  QByteArray finish(QPainter& painter);

 private:
  void size_page(QSize size);

  FigureFormat format_;
  QSize size_;
  int dpi_;
  QBuffer file_;
  std::unique_ptr<QPaintDevice> device_;
};

}  // namespace ads
