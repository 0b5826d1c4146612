#include "core/figure/figure.h"

#include <algorithm>
#include <cmath>

#include "core/figure/canvas.h"
#include "core/figure/panel_painter.h"
#include "core/measure/summary.h"

namespace ads {
namespace {

// The smallest text is then 6.2 pt. Past kMostUnits the whole figure grows, as for a slide.
constexpr double kLeastPointsPerUnit = 0.52;
constexpr double kMostUnits = 880;
constexpr double kMargin = 5;
constexpr double kGap = 6;
constexpr double kRoomyColumn = 135;  // For readouts with their words.
constexpr double kNarrowestColumn = 70;
constexpr double kLetterWidth = 17;

Theme on_white() {
  return theme_on(Qt::white);
}

double column_width(double room, size_t across) {
  return (room + kGap) / across - kGap;
}

// Such as "c", and "aa" after "z".
QString row_letter(size_t row) {
  constexpr size_t kLetters = 26;
  return (row < kLetters ? "" : row_letter(row / kLetters - 1)) +
         QChar(static_cast<char16_t>(u'a' + row % kLetters));
}

cv::Rect2d subject_of(const Scene& scene, Side side, const FigureOptions& options) {
  return options.whole ? bounds_of(scene.photo(side).size()) : object_frame(scene, side);
}

// Height over width. Most panels have the target's shape, so the source has a say only where it is
// taller.
double suited_aspect(const Scene& scene, const FigureOptions& options) {
  const BySide<double> aspect =
      by_side([&](Side side) { return 1 / subject_of(scene, side, options).size().aspectRatio(); });
  return std::max({0.4, aspect.target, std::sqrt(aspect.target * aspect.source)});
}

// The crop widens for an annotation's spot that it would hide.
Zoom crop_of(const Scene& scene, Side side, const QRectF& cell, const FigureOptions& options) {
  const cv::Size size = scene.photo(side).size();
  cv::Rect2d box = subject_of(scene, side, options);
  const Affine placed = cell_from_frame(cell, bounds_of(size), zoom_on(box, size));
  for (const Annotation& note : scene.annotations) {
    const Point spot = frame_from_share(bounds_of(size))(note.tip.value_or(note.tail));
    if (side_of(note.panel) != side || cell.contains(to_qt(placed(spot)))) continue;
    const Point around(0.03 * box.width, 0.03 * box.height);
    box |= cv::Rect2d(spot - around, spot + around);
  }
  return zoom_on(box & bounds_of(size), size);
}

QString names_of(const Scene& scene) {
  return scene.source_name + " → " + scene.target_name;
}

}  // namespace

Figure::Figure(std::vector<Scene> rows, FigureOptions options)
    : rows_(std::move(rows)),
      options_(std::move(options)),
      extent_(std::min(kMostUnits, 72.0 * options_.width / options_.dpi / kLeastPointsPerUnit),
              kMargin) {
  const bool displaces = options_.overlays.displacement && shows(Panel::deform);
  bool outlined = false;
  QStringList origins;
  for (const Scene& scene : rows_) {
    const Comparison& comparison = *scene.comparison;
    ranges_.error = std::max(ranges_.error.value_or(0), heatmap_range(comparison));
    if (displaces) {
      ranges_.displacement =
          std::max(ranges_.displacement.value_or(0), displacement_map(comparison).scale.top);
    }
    outlined |= options_.overlays.outline && !comparison.alignment.target_mask.empty();
    origins << provenance(comparison);
  }
  rows_.size() == 1 ? add_pair() : add_rows();

  const bool one_origin = origins.count(origins.front()) == origins.size();
  QStringList notes;
  for (size_t row = 0; row < rows_.size(); ++row) {
    notes << (rows_.size() > 1 ? '(' + row_letter(row) + ") " : "") + names_of(rows_[row]) +
                 (one_origin ? "" : ", " + origins[row]);
  }
  if (one_origin) notes << origins.front();
  notes << convention_name(options_.convention) + " convention";
  if (outlined && (shows(Panel::align) || shows(Panel::deform))) {
    notes << "yellow: the target’s outline";
  }
  extent_.rheight() += words_.paragraph(next_line(), notes.join(" · "), on_white().muted);
  if (!options_.caption.isEmpty()) {
    extent_.rheight() += kGap;
    extent_.rheight() += words_.paragraph(next_line(), options_.caption, on_white().ink, 14);
  }
  extent_.rheight() += kMargin;
}

bool Figure::shows(Panel panel) const {
  return std::ranges::count(options_.panels, panel) > 0;
}

Figure::Room Figure::next_line(double indent) const {
  return {kMargin + indent, extent_.height(), extent_.width() - 2 * kMargin - indent};
}

void Figure::add_pair() {
  constexpr double kTallestWrapped = 0.75;
  constexpr double kTallest = 1.9;
  constexpr double kUpright = 1.3;
  const Scene& scene = rows_.front();
  const std::vector<Panel>& panels = options_.panels;
  add_remarks(scene, 0);

  const double aspect = suited_aspect(scene, options_);
  const double least = aspect > kUpright ? kNarrowestColumn : kRoomyColumn;
  const double room = next_line().width;
  size_t lines = 1;
  const auto across = [&] { return (panels.size() + lines - 1) / lines; };
  while (options_.wraps && across() > 1 && column_width(room, across()) < least) ++lines;
  const double width = column_width(room, across());
  const double tallest = lines > 1 && aspect <= kUpright ? kTallestWrapped : kTallest;

  Room key = {};
  for (size_t first = 0; first < panels.size(); first += across()) {
    const size_t count = std::min(across(), panels.size() - first);
    const double top = extent_.height();
    add_pictures(0, {panels.begin() + first, panels.begin() + first + count}, {kMargin, top, width},
                 std::min(aspect, tallest), true);
    // The key takes the place that the last line leaves free.
    const double indent = count * (width + kGap);
    key = room - indent >= kRoomyColumn ? Room{kMargin + indent + 2, top + 2, room - indent - 2}
                                        : next_line();
  }
  key.y += add_findings(key, scene);
  key.y += add_colour_bars(key);
  extent_.setHeight(std::max(extent_.height(), key.y));
}

void Figure::add_rows() {
  constexpr double kTallestInRows = 1.5;
  const double width = column_width(next_line(kLetterWidth).width, options_.panels.size());
  for (size_t row = 0; row < rows_.size(); ++row) {
    const Scene& scene = rows_[row];
    add_pictures(row, options_.panels, {kMargin + kLetterWidth, extent_.height(), width},
                 std::min(suited_aspect(scene, options_), kTallestInRows), row == 0);
    words_.paragraph({kMargin - 2, cells_.back().area.top() - 2, kLetterWidth + 4}, row_letter(row),
                     on_white().ink, 14, QFont::DemiBold);
    add_remarks(scene, kLetterWidth);
    extent_.rheight() += add_findings(next_line(kLetterWidth), scene);
  }
  extent_.rheight() += add_colour_bars(next_line());
}

void Figure::add_pictures(size_t row, const std::vector<Panel>& panels, Room first, double aspect,
                          bool headed) {
  const Scene& scene = rows_[row];
  const bool several = rows_.size() > 1;
  for (size_t i = 0; i < panels.size(); ++i) {
    const Panel panel = panels[i];
    Room room = first;
    room.x += i * (first.width + kGap);
    ColumnText text = column_text(scene, panel, options_.convention, options_.overlays);
    if (several && (panel == Panel::source || panel == Panel::target)) text.subtitle.clear();
    if (headed) room.y += words_.heading(room, text, panel_colour(panel, on_white()));

    const QRectF area(room.x, room.y, room.width, room.width * aspect);
    const Zoom zoom = crop_of(scene, side_of(panel), area, options_);
    const cv::Rect2d frame = bounds_of(scene.photo(side_of(panel)).size());
    cells_.push_back(
        {row, panel, area, zoom, cell_from_frame(area, frame, zoom) * frame_from_share(frame)});
    room.y = area.bottom() + 1;
    room.y += words_.readouts(room, text, several || room.width < kRoomyColumn);
    extent_.setHeight(std::max(extent_.height(), room.y + (several ? 3 : kGap)));
  }
}

void Figure::add_remarks(const Scene& scene, double indent) {
  const Theme theme = on_white();
  const auto add = [&](const QString& text, const QColor& colour, int size) {
    extent_.rheight() += words_.paragraph(next_line(indent), text, colour, size) + 4;
  };
  const bool large = rows_.size() == 1 && extent_.width() == kMostUnits;
  if (options_.sentence) add(summary(*scene.comparison), theme.ink, large ? 14 : 12);
  // Doubts are never optional.
  for (const Doubt doubt : scene.comparison->doubts) {
    add((undermines(doubt) ? "Unreliable. " : "Note. ") + doubt_text(doubt),
        undermines(doubt) ? theme.error : theme.warning, Lettering::kSmallest);
  }
}

double Figure::add_findings(Room room, const Scene& scene) {
  if (!options_.overlays.findings || std::ranges::none_of(options_.panels, marks_findings))
    return 0;
  const Comparison& comparison = *scene.comparison;
  if (!comparison.reliable() && rows_.size() == 1) {
    return words_.paragraph(room, no_findings_text(comparison), on_white().muted) + 4;
  }
  return comparison.findings.empty() ? 0 : words_.findings(room, comparison.findings) + 4;
}

double Figure::add_colour_bars(Room room) {
  using enum ColourScale::Quantity;
  const double top = room.y;
  const Overlays& overlays = options_.overlays;
  if (ranges_.displacement)
    room.y += words_.colour_bar(room, {displacement, *ranges_.displacement});
  if (shows(Panel::subtract) || shows(Panel::before)) {
    const bool matched = overlays.match_light && shows(Panel::subtract);
    room.y += words_.colour_bar(room, {matched ? surface_error : squared_error,
                                       overlays.heatmap_range.value_or(*ranges_.error)});
  }
  return room.y - top;
}

QSize Figure::size() const {
  return {options_.width, qRound(extent_.height() * pixels_per_unit())};
}

void Figure::paint(QPainter& painter, double detail, bool annotated) const {
  painter.save();
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
  painter.scale(pixels_per_unit(), pixels_per_unit());
  words_.paint(painter);
  for (const Cell& cell : cells_) {
    // A preview of many rows paints only those in view.
    if (painter.hasClipping() && !painter.clipBoundingRect().intersects(cell.area)) continue;
    const Scene& scene = rows_[cell.row];
    const PanelContent content = panel_content(scene, cell.panel, options_.overlays, ranges_);
    paint_panel(painter, content, {cell.area, cell.zoom, pixels_per_unit() * detail}, on_white());
    if (options_.overlays.findings && marks_findings(cell.panel)) {
      const Affine placed = cell_from_frame(cell.area, content.frame, cell.zoom);
      for (const FindingMark& mark : finding_marks(*scene.comparison, Side::target, placed,
                                                   cell.area, Lettering::kLine - 2)) {
        paint_finding(painter, mark, cell.area);
      }
    }
    for (const Annotation& note : scene.annotations) {
      if (!annotated || note.panel != cell.panel) continue;
      paint_annotation(painter, annotation_mark(note, cell.figure_from_share, cell.area));
    }
  }
  painter.restore();
}

QImage Figure::image() const {
  QImage image = blank_sheet(size(), options_.dpi);
  QPainter painter(&image);
  paint(painter);
  return image;
}

}  // namespace ads
