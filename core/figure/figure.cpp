#include "core/figure/figure.h"

#include <algorithm>
#include <cmath>

#include "core/figure/canvas.h"
#include "core/figure/deformation.h"
#include "core/figure/panel_painter.h"
#include "core/measure/summary.h"

namespace ads {
namespace {

// The smallest text is then 6.2 pt. Past kMostUnits the whole figure grows, as for a slide.
constexpr double kLeastPointsPerUnit = 0.52;
constexpr double kMostUnits = 880;
constexpr double kMargin = 4;
constexpr double kGap = 3;
constexpr double kRoomyColumn = 135;   // For readouts with their words.
constexpr double kLeastShare = 0.505;  // Half, also once it is rounded to pixels.
constexpr double kLetterWidth = 22;

// Height over width. Small pictures show some of the background rather than be strips.
double flattest_for(double width) {
  return width < 160 ? 0.75 : 0.6;
}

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

void leave_out_unwanted_findings(Scene& scene) {
  if (scene.finding_edits.empty()) return;
  Comparison printed = *scene.comparison;
  std::erase_if(printed.findings, [&](const Finding& finding) {
    return !edit_of(scene.finding_edits, finding).in_figures;
  });
  scene.comparison = std::make_shared<const Comparison>(std::move(printed));
}

QString origin_of(const std::vector<Scene>& rows, Convention convention, bool with_names) {
  QStringList origins;
  for (const Scene& scene : rows) {
    origins << provenance(*scene.comparison) +
                   (scene.finding_edits.empty() ? "" : " · findings edited");
  }
  const bool one_origin = origins.count(origins.front()) == origins.size();
  QStringList notes;
  for (size_t row = 0; with_names && row < rows.size(); ++row) {
    notes << (rows.size() > 1 ? '(' + row_letter(row) + ")\u00a0" : "") + rows[row].source_name +
                 " → " + rows[row].target_name + (one_origin ? "" : ", " + origins[row]);
  }
  if (one_origin) notes << origins.front();
  return (notes << convention_name(convention) + " convention").join(" · ");
}

}  // namespace

Figure::Figure(std::vector<Scene> rows, FigureOptions options)
    : rows_(std::move(rows)),
      options_(std::move(options)),
      extent_(std::min(kMostUnits, 72.0 * options_.width / options_.dpi / kLeastPointsPerUnit), 0),
      origin_(origin_of(rows_, options_.convention, true)) {
  for (Scene& scene : rows_) leave_out_unwanted_findings(scene);
  find_ranges();
  const size_t count = options_.panels.size();
  lay_out(count);
  if (rows_.size() > 1 || !options_.wraps || cells_.front().area.width() >= kRoomyColumn) return;
  for (size_t across = (count + 1) / 2; across >= 2 && picture_share() < kLeastShare; --across)
    lay_out(across);
}

bool Figure::shows(Panel panel) const {
  return std::ranges::count(options_.panels, panel) > 0;
}

double Figure::picture_share() const {
  double covered = 0;
  for (const Cell& cell : cells_) {
    const QRectF seen = to_qt(transformed_box(cell.figure_from_share, {0, 0, 1, 1})) & cell.area;
    covered += seen.width() * seen.height();
  }
  return covered / (extent_.width() * extent_.height());
}

Figure::Room Figure::next_line(double indent) const {
  return {kMargin + indent, extent_.height(), extent_.width() - 2 * kMargin - indent};
}

void Figure::find_ranges() {
  using enum ColourScale::Quantity;
  const Overlays& overlays = options_.overlays;
  for (const Scene& scene : rows_) {
    ranges_.error = std::max(ranges_.error.value_or(0), heatmap_range(*scene.comparison));
    if (!maps_deformation(overlays) || !shows(Panel::deform)) continue;
    const ColourScale own = deformation_map(*scene.comparison, overlays).scale;
    if (own.top > ranges_.deformation) scales_ = {own};
    ranges_.deformation = scales_.front().top;
  }
  if (!shows(Panel::subtract) && !shows(Panel::before)) return;
  const bool matched = overlays.match_light && shows(Panel::subtract);
  scales_.push_back(
      {matched ? surface_error : squared_error, overlays.heatmap_range.value_or(*ranges_.error)});
}

void Figure::lay_out(size_t across) {
  words_ = {};
  cells_.clear();
  extent_.setHeight(kMargin);
  std::vector<Block> blocks;
  Room free = {};
  if (rows_.size() == 1) {
    free = add_pair(across);
    blocks.push_back(findings_of(rows_.front()));
  } else {
    add_rows();
  }
  blocks.insert(blocks.end(), {key(), footer()});
  for (const Block& block : blocks) {
    Lettering trial;
    if (free.width >= kRoomyColumn &&
        free.y + block(trial, free) <= cells_.back().area.bottom() + 4) {
      free.y += block(words_, free);
    } else {
      extent_.rheight() += block(words_, next_line());
    }
  }
  if (!options_.caption.isEmpty()) {
    extent_.rheight() += kGap;
    extent_.rheight() += words_.paragraph(next_line(), options_.caption, on_white().ink, 14);
  }
  extent_.rheight() += kMargin;
}

Figure::Room Figure::add_pair(size_t across) {
  const Scene& scene = rows_.front();
  const std::vector<Panel>& panels = options_.panels;
  add_remarks(scene, 0);

  const double width = column_width(next_line().width, across);
  const bool wraps = across < panels.size();
  const bool roomy = !wraps && width >= kRoomyColumn;
  const size_t lines = (panels.size() + across - 1) / across;
  const double flattest = roomy || !options_.wraps ? 0 : flattest_for(width);
  const double tallest = wraps ? std::max(flattest, 1.3 * across / lines) : 1.9;
  const double aspect = std::clamp(suited_aspect(scene, options_), flattest, tallest);
  Room free = {};
  for (size_t first = 0; first < panels.size(); first += across) {
    const size_t count = std::min(across, panels.size() - first);
    free = next_line(count * (width + kGap) + 4);
    free.y += Lettering::kLine + 2;
    add_pictures(0, {panels.begin() + first, panels.begin() + first + count},
                 {width, width * aspect}, true);
  }

  extent_.rheight() += words_.readouts(next_line(), numbers_of(scene), !roomy, {},
                                       wraps ? std::map<Panel, double>() : column_starts()) +
                       2;
  return free;
}

void Figure::add_rows() {
  const double width = column_width(next_line().width, options_.panels.size());
  double aspect = 0;
  for (const Scene& scene : rows_) aspect += suited_aspect(scene, options_) / rows_.size();
  aspect = std::clamp(aspect, flattest_for(width), 1.3);
  std::vector<ColumnText> numbers;
  numbers.reserve(rows_.size());
  for (const Scene& scene : rows_) numbers.push_back(numbers_of(scene));
  for (size_t row = 0; row < rows_.size(); ++row) {
    const Scene& scene = rows_[row];
    add_pictures(row, options_.panels, {width, width * aspect}, row == 0);
    extent_.rheight() -= 2;
    const double indent = kLetterWidth + 7.0 * (row_letter(rows_.size() - 1).size() - 1);
    words_.paragraph({kMargin, extent_.height() + 1, indent + 4}, '(' + row_letter(row) + ')',
                     on_white().ink);
    extent_.rheight() += words_.readouts(next_line(indent), numbers[row], width < kRoomyColumn,
                                         numbers, column_starts());
    add_remarks(scene, indent);
    extent_.rheight() += findings_of(scene)(words_, next_line(indent)) + 5;
  }
}

void Figure::add_pictures(size_t row, const std::vector<Panel>& panels, QSizeF size, bool headed) {
  const Scene& scene = rows_[row];
  for (size_t i = 0; i < panels.size(); ++i) {
    const Panel panel = panels[i];
    Room room{kMargin + i * (size.width() + kGap), extent_.height(), size.width()};
    ColumnText text = column_text(scene, panel, options_.convention, options_.overlays);
    const bool names_file = panel == Panel::source || panel == Panel::target;
    if (names_file ? rows_.size() > 1 || !options_.footer : size.width() < kRoomyColumn)
      text.subtitle.clear();
    if (headed) room.y += words_.heading(room, text, panel_colour(panel, on_white()));

    const QRectF area({room.x, room.y}, size);
    const Zoom zoom = crop_of(scene, side_of(panel), area, options_);
    const cv::Rect2d frame = bounds_of(scene.photo(side_of(panel)).size());
    cells_.push_back(
        {row, panel, area, zoom, cell_from_frame(area, frame, zoom) * frame_from_share(frame)});
  }
  extent_.setHeight(cells_.back().area.bottom() + kGap);
}

std::map<Panel, double> Figure::column_starts() const {
  std::map<Panel, double> starts;
  for (const Cell& cell : cells_) starts[cell.panel] = cell.area.left();
  starts.erase(Panel::source);  // Its measure comes last.
  return starts;
}

ColumnText Figure::numbers_of(const Scene& scene) const {
  ColumnText text;
  for (const Measure measure : options_.measures) {
    text.readouts.push_back(readout_of(scene, measure, options_.convention));
    if (!options_.intervals) text.readouts.back().reading.interval.clear();
  }
  QStringList details{
      column_text(scene, Panel::align, options_.convention, {}).detail,
      column_text(scene, Panel::deform, options_.convention, options_.overlays).detail};
  // Without the footer, nothing else would say these.
  if (!options_.footer && scene.comparison->alignment.corrected) details << "corrected by hand";
  const bool worded = options_.sentence || options_.overlays.findings;
  if (!options_.footer && worded && !scene.finding_edits.empty()) details << "findings edited";
  details.removeAll({});
  text.detail = details.join(" · ");
  return text;
}

void Figure::add_remarks(const Scene& scene, double indent) {
  const Theme theme = on_white();
  const auto add = [&](const QString& text, const QColor& colour, int size) {
    extent_.rheight() += words_.paragraph(next_line(indent), text, colour, size) + 3;
  };
  const bool large = rows_.size() == 1 && extent_.width() == kMostUnits;
  if (options_.sentence) add(summary(*scene.comparison), theme.ink, large ? 14 : 12);
  // Doubts are never optional.
  for (const Doubt doubt : scene.comparison->doubts) {
    add((undermines(doubt) ? "Unreliable. " : "Note. ") + doubt_text(doubt),
        undermines(doubt) ? theme.error : theme.warning, Lettering::kSmallest);
  }
}

Figure::Block Figure::findings_of(const Scene& scene) const {
  return [this, &comparison = *scene.comparison](Lettering& words, Room room) {
    if (!options_.overlays.findings) return 0.0;
    if (!comparison.reliable() && rows_.size() == 1)
      return words.paragraph(room, no_findings_text(comparison), on_white().muted) + 3;
    return comparison.findings.empty() ? 0 : words.findings(room, comparison.findings) + 3;
  };
}

Figure::Block Figure::key() const {
  const bool outlined = options_.overlays.outline &&
                        (shows(Panel::align) || shows(Panel::deform)) &&
                        std::ranges::any_of(rows_, [](const Scene& scene) {
                          return !scene.comparison->alignment.target_mask.empty();
                        });
  return [=, this](Lettering& words, Room room) { return words.key(room, scales_, outlined); };
}

// It does not repeat the names that the headings have.
Figure::Block Figure::footer() const {
  const auto heading_names = [this](Panel panel) {
    return shows(panel) && Lettering::has_room(column_text(rows_.front(), panel, {}, {}),
                                               cells_.front().area.width());
  };
  const bool named =
      rows_.size() == 1 && heading_names(Panel::source) && heading_names(Panel::target);
  const QString text = options_.footer ? origin_of(rows_, options_.convention, !named) : QString();
  return
      [text](Lettering& words, Room room) { return words.paragraph(room, text, on_white().muted); };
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
    painter.fillRect(cell.area, on_white().well);
    paint_panel(painter, content, {cell.area, cell.zoom, pixels_per_unit() * detail}, on_white());
    const auto numbered = [&](size_t index) {
      const Finding& finding = scene.comparison->findings[index];
      const bool stands_in = cell.panel == Panel::target && !shows(step_of(finding.kind));
      return options_.overlays.findings && (stands_in || marks_finding(cell.panel, finding));
    };
    for (const FindingMark& mark : finding_marks(
             *scene.comparison, cell.panel, cell_from_frame(cell.area, content.frame, cell.zoom),
             cell.area, Lettering::kLine - 2, numbered)) {
      paint_finding(painter, mark, cell.area, std::min(1.0, cell.area.width() / kRoomyColumn));
    }
  }
  // After all pictures, since a label may reach beyond its own.
  for (const Cell& cell : cells_) {
    for (const Annotation& note : rows_[cell.row].annotations) {
      if (!annotated || note.panel != cell.panel) continue;
      paint_annotation(painter, annotation_mark(note, cell.figure_from_share, cell.area));
    }
  }
  painter.restore();
}

QImage Figure::image() const {
  QImage image = blank_sheet(size(), options_.dpi);
  image.setText("Description", origin_);
  QPainter painter(&image);
  paint(painter);
  return image;
}

}  // namespace ads
