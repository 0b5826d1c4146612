#include "core/figure/canvas.h"

#include <QFileInfo>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/base/files.h"

namespace ads {
namespace {

constexpr double kInchesPerMetre = 39.3701;

QByteArray portable_svg(const QByteArray& bytes) {
  QString text = QString::fromUtf8(bytes);
  // Qt names one font, which a reader may lack, and writes characters that XML forbids.
  text.replace(QRegularExpression(R"re(font-family="([^"<>]*)" font-size)re"),
               R"(font-family="\1, sans-serif" font-size)");
  text.replace(QRegularExpression(R"([\x{0}-\x{8}\x{B}\x{C}\x{E}-\x{1F}])"), "�");
  return text.toUtf8();
}

}  // namespace

FigureFormat figure_format(const QString& path) {
  const qsizetype index =
      QStringList{"png", "svg", "pdf"}.indexOf(QFileInfo(path).suffix().toLower());
  if (index < 0) throw cannot_write(path, "a figure’s name must end in .png, .svg or .pdf");
  return static_cast<FigureFormat>(index);
}

QFont figure_font(int pixel_size, QFont::Weight weight) {
  QFont font("Inter");
  // Shaping swaps a number's sign for a glyph that cannot be searched or copied from a PDF.
  font.setStyleHint(QFont::SansSerif,
                    QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
  font.setHintingPreference(QFont::PreferNoHinting);
  font.setPixelSize(pixel_size);
  font.setWeight(weight);
  return font;
}

QImage blank_sheet(QSize size, int dpi) {
  constexpr int kLongestPaintable = 32767;
  const bool paintable = std::max(size.width(), size.height()) <= kLongestPaintable;
  QImage image(paintable ? size : QSize(), QImage::Format_RGB32);
  if (image.isNull()) {
    throw Error(QString("A picture of %1×%2 pixels is too large. Choose a smaller width, or PDF.")
                    .arg(size.width())
                    .arg(size.height()));
  }
  image.fill(Qt::white);
  image.setDotsPerMeterX(qRound(dpi * kInchesPerMetre));
  image.setDotsPerMeterY(qRound(dpi * kInchesPerMetre));
  return image;
}

Canvas::Canvas(FigureFormat format, QSize size, int dpi) : format_(format), size_(size), dpi_(dpi) {
  file_.open(QIODevice::WriteOnly);
  if (format == FigureFormat::png) {
    device_ = std::make_unique<QImage>(blank_sheet(size, dpi));
  } else if (format == FigureFormat::svg) {
    auto svg = std::make_unique<QSvgGenerator>();
    svg->setOutputDevice(&file_);
    svg->setResolution(dpi);
    svg->setSize(size);
    svg->setViewBox(QRect({}, size));
    svg->setTitle("Align, Deform, Subtract");
    svg->setDescription("Made with ads");
    device_ = std::move(svg);
  } else {
    auto pdf = std::make_unique<QPdfWriter>(&file_);
    pdf->setResolution(dpi);
    pdf->setCreator("ads");
    device_ = std::move(pdf);
    size_page(size);
  }
}

void Canvas::describe(const QString& text) {
  if (auto* image = dynamic_cast<QImage*>(device_.get())) {
    image->setText("Comment", "Made with ads");  // Too short to be compressed; see is_own_file().
    image->setText("Description", text);
  }
  // Qt writes an SVG file's description as it is.
  if (auto* svg = dynamic_cast<QSvgGenerator*>(device_.get()))
    svg->setDescription(text.toHtmlEscaped());
  if (auto* pdf = dynamic_cast<QPdfWriter*>(device_.get())) pdf->setTitle(text);
}

void Canvas::size_page(QSize size) {
  const QPageSize page(QSizeF(size) / dpi_, QPageSize::Inch, {}, QPageSize::ExactMatch);
  dynamic_cast<QPdfWriter&>(*device_).setPageLayout({page, QPageLayout::Portrait, {}});
}

void Canvas::begin(QPainter& painter, bool lossless) {
  painter.begin(device_.get());
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing |
                         QPainter::SmoothPixmapTransform);
  painter.setRenderHint(QPainter::LosslessImageRendering, lossless);
  painter.fillRect(QRect({}, size_), Qt::white);
}

void Canvas::turn_page(QSize size) {
  size_page(size);
  dynamic_cast<QPdfWriter&>(*device_).newPage();
}

QByteArray Canvas::finish(QPainter& painter) {
  painter.end();
  if (format_ == FigureFormat::png && !dynamic_cast<QImage&>(*device_).save(&file_, "PNG")) {
    throw Error("The picture cannot be encoded as PNG.");
  }
  return format_ == FigureFormat::svg ? portable_svg(file_.data()) : file_.data();
}

}  // namespace ads
