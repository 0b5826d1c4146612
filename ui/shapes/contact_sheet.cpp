#include "ui/shapes/contact_sheet.h"

#include <QDir>

#include "core/analysis/atlas/collection_files.h"
#include "core/figure/canvas.h"
#include "core/figure/theme.h"
#include "core/image/resample.h"

namespace ads {
namespace {

QPointF tile_point(Point p) {
  return {p.x + 0.5, p.y + 0.5};
}

// In the colours and shapes of the window's landmarks.
void paint_tile_landmark(QPainter& painter, const PlacedLandmark& landmark, QPointF at,
                         double radius) {
  const Theme theme = theme_on(Qt::black);
  painter.setPen(QPen(Qt::black, radius / 3));
  if (landmark.doubtful()) {
    const double reach = 1.5 * radius;
    painter.setBrush(theme.warning);
    painter.drawPolygon(QPolygonF({at + QPointF(reach, 0), at + QPointF(0, reach),
                                   at - QPointF(reach, 0), at - QPointF(0, reach)}));
  } else {
    painter.setBrush(landmark.origin == PlacedLandmark::Origin::carried ? theme.pose : Qt::white);
    painter.drawEllipse(at, radius, radius);
  }
}

// A4, in pixels.
class SheetPages {
 public:
  static constexpr int kDpi = 200;
  static constexpr QSize kPage{1654, 2339};
  static constexpr int kTile = 360;

  explicit SheetPages(QString title) : title_(std::move(title)) { canvas_.begin(painter_, false); }

  void add(const QImage& tile, const QString& name, const QString& remark, bool stands_out) {
    const int place = count_++ % (kColumns * kRows);
    if (place == 0) start_page();
    const QPoint corner(kMargin + place % kColumns * (kTile + kGap),
                        kMargin + 2 * kLine + place / kColumns * (kTile + 4 * kLine - kGap / 2));
    painter_.drawImage(corner + QPoint(kTile - tile.width(), kTile - tile.height()) / 2, tile);
    write({corner + QPoint(0, kTile + 4), QSize(kTile, kLine)}, name, theme_.ink, QFont::DemiBold);
    painter_.setFont(figure_font(18));
    painter_.setPen(stands_out ? theme_.warning : theme_.muted);
    painter_.drawText(QRect(corner + QPoint(0, kTile + 4 + kLine), QSize(kTile, 2 * kLine)),
                      Qt::TextWordWrap,
                      painter_.fontMetrics().elidedText(remark, Qt::ElideRight, 7 * kTile / 4));
  }

  QByteArray finish() { return canvas_.finish(painter_); }

 private:
  static constexpr int kColumns = 4;
  static constexpr int kRows = 5;
  static constexpr int kGap = 18;
  static constexpr int kLine = 24;
  static constexpr int kMargin = 80;

  void start_page() {
    if (count_ > 1) canvas_.turn_page(kPage);
    write({kMargin, kMargin - kLine, kPage.width() - 2 * kMargin, 2 * kLine},
          QString("%1 Page %2.").arg(title_, QString::number(count_ / (kColumns * kRows) + 1)),
          theme_.ink, QFont::Normal);
  }

  void write(const QRect& room, const QString& text, const QColor& colour, QFont::Weight weight) {
    painter_.setFont(figure_font(20, weight));
    painter_.setPen(colour);
    painter_.drawText(room, Qt::TextSingleLine,
                      painter_.fontMetrics().elidedText(text, Qt::ElideMiddle, room.width()));
  }

  QString title_;
  Theme theme_ = theme_on(Qt::white);
  Canvas canvas_{FigureFormat::pdf, kPage, kDpi};
  QPainter painter_;
  int count_ = 0;
};

}  // namespace

QImage specimen_tile(const ShapeCollection& collection, size_t specimen,
                     const std::vector<PlacedLandmark>& landmarks, int side) {
  constexpr double kRoom = 1.1;  // For one that is stouter than the template.
  const Specimen& shown = collection.specimens.at(specimen);
  const SpecimenFit& fit = shown.fit;
  if (fit.image.empty()) return {};
  const Atlas& atlas = *collection.atlas;
  const cv::Size frame = fit.reliable() ? atlas.image().size() : fit.image;
  const double scale = static_cast<double>(side) / std::max(frame.width, frame.height);
  const cv::Size size(cvCeil(scale * frame.width - 1e-6), cvCeil(scale * frame.height - 1e-6));
  const Affine image_from_tile =
      (fit.reliable() ? pose_of(fit, atlas) * about(centre_of(frame), scaling(kRoom, kRoom))
                      : Affine()) *
      resizing(frame, size);
  QImage tile;
  try {
    const cv::Mat3b pixels = collection.with_image(shown, [&](const Image& image) {
      cv::Mat3b view = resample(image.rgb, image_from_tile, size);
      view.setTo(cv::Scalar::all(235),
                 ~inside(source_points({image_from_tile}, {}, size), fit.image));
      return view;
    });
    tile = to_qimage(pixels).convertToFormat(QImage::Format_RGB32);
  } catch (const Error&) {
    return {};
  }
  if (!fit.reliable()) return tile;

  QPainter painter(&tile);
  painter.setRenderHint(QPainter::Antialiasing);
  const Affine tile_from_image = image_from_tile.inverse();
  const Warp image_from_template = atlas.warp_to(fit.places);
  painter.setPen(QPen(theme_on(Qt::black).shape, side / 220.0));
  for (const std::vector<Point>& outline : atlas.mask().outlines()) {
    QPolygonF polygon;
    for (const Point& p : outline) polygon << tile_point(tile_from_image(image_from_template(p)));
    painter.drawPolygon(polygon);
  }
  const double radius = side / (landmarks.size() > 60 ? 180.0 : 100.0);
  for (const PlacedLandmark& landmark : landmarks) {
    if (!landmark.missing())
      paint_tile_landmark(painter, landmark, tile_point(tile_from_image(landmark.place)), radius);
  }
  return tile;
}

QString specimen_remark(const ShapeCollection& collection, size_t specimen,
                        const std::vector<PlacedLandmark>& landmarks) {
  const Specimen& one = collection.specimens.at(specimen);
  if (!one.reliable()) return "Set aside. " + one.fit.message;
  QStringList parts{(collection.is_outlier(one) ? "Outlier: score " : "Score ") +
                    QString::number(std::max(0.0, collection.outlier_score(one)), 'f', 1)};
  if (one.fit.mirrored) parts << "mirrored back";
  if (const auto count = std::ranges::count_if(landmarks, &PlacedLandmark::doubtful); count > 0)
    parts << QString("%1 doubtful").arg(count);
  if (const auto count = std::ranges::count_if(landmarks, &PlacedLandmark::missing); count > 0)
    parts << QString("%1 missing").arg(count);
  return parts.join(" · ");
}

QByteArray contact_sheet(const Runner& runner, const ShapeCollection& collection,
                         const std::optional<PropagatedLandmarks>& landmarks) {
  const std::vector<size_t> order = collection.least_usual_first();
  const auto landmarks_of = [&](size_t i) {
    return landmarks ? landmarks->by_specimen[i] : std::vector<PlacedLandmark>();
  };
  SheetPages pages(QDir(QDir(collection.folder).absolutePath()).dirName() + ": " +
                   collection_tally(collection) + " The least usual come first.");
  runner.each(
      "Drawing the contact sheet", order.size(),
      [&](size_t i) {
        return specimen_tile(collection, order[i], landmarks_of(order[i]), SheetPages::kTile);
      },
      [&](size_t i, const QImage& tile) {
        const Specimen& specimen = collection.specimens[order[i]];
        pages.add(tile, specimen.image,
                  specimen_remark(collection, order[i], landmarks_of(order[i])),
                  !specimen.reliable() || collection.is_outlier(specimen));
      });
  return pages.finish();
}

}  // namespace ads
