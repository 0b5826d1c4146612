#include "ui/plots/chart.h"

#include <set>

#include <QApplication>
#include <QRubberBand>
#include <QStyle>
#include <QVBoxLayout>
#include <qcustomplot.h>

#include "core/base/files.h"
#include "core/figure/figure_width.h"
#include "ui/plots/class_style.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

// Draws one Plot into a cell of a QCustomPlot's layout.
class PlotDrawer {
 public:
  PlotDrawer(QCustomPlot& canvas, QCPLayoutGrid& cell, const Theme& theme, const QFont& font)
      : canvas_(canvas),
        cell_(cell),
        theme_(theme),
        font_(font),
        axes_(new QCPAxisRect(&canvas)),
        x_(axes_->axis(QCPAxis::atBottom)),
        y_(axes_->axis(QCPAxis::atLeft)) {
    cell.addElement(0, 0, axes_);
    axes_->setMinimumMargins({6, 8, 12, 4});
  }

  void draw(const Plot& plot, bool roomy) {
    if (plot.series.empty()) {
      x_->setVisible(false);
      y_->setVisible(false);
      add_text(plot.placeholder, theme_.muted, QCPItemPosition::ptAxisRectRatio, {0.5, 0.5});
      return;
    }
    style_axis(*x_, plot.x_label, plot.log_log);
    style_axis(*y_, plot.y_label, plot.log_log);
    QCPLegend* legend = add_legend(plot.legend, roomy);
    for (const Series& series : plot.series) points_ += series.x.size();
    for (const Series& series : plot.series) {
      QCPAbstractPlottable* drawn =
          series.kind == Series::Kind::bars ? add_bars(series, plot) : add_graph(series);
      drawn->setName(series.name);
      if (legend) drawn->addToLegend(legend);
    }
    fit_ranges(plot);
    if (plot.equal_scales) keep_scales_equal();
    if (!plot.bar_names.isEmpty()) name_bars(plot);
  }

  void mark_selected(const std::vector<RowMark>& rows) {
    QCPGraph* rings = canvas_.addGraph(x_, y_);
    QList<double> x;
    QList<double> y;
    for (const RowMark& row : rows) {
      x << row.x;
      y << row.y.value_or(0);
    }
    rings->setData(x, y);
    rings->setLineStyle(QCPGraph::lsNone);
    rings->setScatterStyle({QCPScatterStyle::ssCircle, QPen(theme_.ink, 1), Qt::NoBrush, 10});
  }

  void mark(const RowMark& row) {
    if (row.y) {
      QCPGraph* ring = canvas_.addGraph(x_, y_);
      ring->addData(row.x, *row.y);
      ring->setScatterStyle({QCPScatterStyle::ssCircle, QPen(theme_.ink, 2), Qt::NoBrush, 12});
      return;
    }
    auto* line = new QCPItemStraightLine(&canvas_);
    line->point1->setCoords(row.x, 0);
    line->point2->setCoords(row.x, 1);
    line->setPen(QPen(theme_.ink, 1.5, Qt::DashLine));
  }

 private:
  void style_axis(QCPAxis& axis, const QString& label, bool logarithmic) {
    axis.setLayer("axes");
    axis.grid()->setLayer("grid");
    axis.setLabel(label);
    axis.setLabelFont(font_);
    axis.setLabelColor(theme_.ink);
    axis.setLabelPadding(3);
    axis.setTickLabelFont(font_);
    axis.setTickLabelColor(theme_.muted);
    axis.setBasePen(QPen(theme_.rule, 1));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.grid()->setPen(QPen(blend(theme_.paper, theme_.rule, 0.6), 1));
    axis.grid()->setZeroLinePen(QPen(theme_.rule, 1));
    axis.setNumberFormat("g");
    if (logarithmic) {
      axis.setScaleType(QCPAxis::stLogarithmic);
      axis.setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    }
    axis.ticker()->setTickCount(4);
  }

  QCPLegend* add_legend(Plot::Legend place, bool roomy) {
    if (place == Plot::Legend::none || (place == Plot::Legend::beside && !roomy)) return nullptr;
    auto* legend = new QCPLegend;
    if (place == Plot::Legend::beside) {
      auto* column = new QCPLayoutGrid;
      cell_.addElement(0, 1, column);
      column->addElement(0, 0, legend);
      // It takes the rest of the height, over which the entries would else be spread.
      column->addElement(1, 0, new QCPLayoutElement(&canvas_));
      column->setRowStretchFactor(0, 0.001);
      cell_.setColumnStretchFactor(1, 0.001);
    } else if (place == Plot::Legend::above) {
      legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
      cell_.insertRow(0);
      cell_.addElement(0, 0, legend);
      cell_.setRowStretchFactor(0, 0.001);
      cell_.setRowSpacing(0);
    } else {
      axes_->insetLayout()->addElement(legend, place == Plot::Legend::top_left
                                                   ? Qt::AlignTop | Qt::AlignLeft
                                                   : Qt::AlignBottom | Qt::AlignRight);
    }
    QColor veil = theme_.paper;
    veil.setAlpha(210);
    legend->setLayer("legend");
    legend->setBrush(veil);
    legend->setBorderPen(Qt::NoPen);
    legend->setFont(font_);
    legend->setTextColor(theme_.ink);
    legend->setIconSize(12, 10);
    legend->setIconTextPadding(8);
    legend->setRowSpacing(0);
    legend->setMargins({place == Plot::Legend::above ? 44 : 4, 2, 4, 2});
    return legend;
  }

  QCPAbstractPlottable* add_graph(const Series& series) {
    QCPGraph* graph = canvas_.addGraph(x_, y_);
    graph->setData(series.x, series.y);
    const std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
    graph->setPen(QPen(series.colour, 2, dashes.at(series.shape % dashes.size())));
    if (series.kind == Series::Kind::points) {
      QColor fill = series.colour;
      fill.setAlpha(190);
      graph->setLineStyle(QCPGraph::lsNone);
      // QCustomPlot draws a path at a sixth of the size that it is given.
      graph->setScatterStyle({marker_path(series.shape, 6), QPen(Qt::transparent), QBrush(fill),
                              points_ > 400 ? 4.5 : 6.5});
    }
    return graph;
  }

  QCPAbstractPlottable* add_bars(const Series& series, const Plot& plot) {
    auto* bars = new QCPBars(x_, y_);
    bars->setData(series.x, series.y);
    bars->setWidth(0.92 * plot.bar_width);
    bars->setPen(Qt::NoPen);
    bars->setBrush(QBrush(series.colour, series.hatched ? Qt::Dense4Pattern : Qt::SolidPattern));
    bars->setStackingGap(0);
    if (top_bars_) bars->moveAbove(top_bars_);
    x_->grid()->setVisible(false);
    return top_bars_ = bars;
  }

  void fit_ranges(const Plot& plot) {
    // Values that are equal, or differ only by rounding, must not be spread over the axis.
    constexpr double kLeastSpan = 1e-3;
    for (QCPAxis* axis : {x_, y_}) {
      if (!plot.log_log) axis->setRange(0, kLeastSpan);
      axis->rescale();
      if (!plot.log_log && axis->range().size() < kLeastSpan)
        axis->setRange(axis->range().center(), kLeastSpan, Qt::AlignCenter);
    }
    if (plot.series.front().kind == Series::Kind::points) {
      x_->scaleRange(1.08);
      y_->scaleRange(1.1);
    } else {
      y_->setRange(0, 1.08 * y_->range().upper);
    }
    if (plot.y_range) y_->setRange(plot.y_range->first, plot.y_range->second);
  }

  // At any size of the axes, which only the layout knows.
  void keep_scales_equal() {
    const auto widen = [axes = axes_, x = x_, y = y_, across = x_->range(), up = y_->range()] {
      if (axes->width() <= 0 || axes->height() <= 0) return;
      const double unit = std::max(across.size() / axes->width(), up.size() / axes->height());
      x->setRange(across.center(), unit * axes->width(), Qt::AlignCenter);
      y->setRange(up.center(), unit * axes->height(), Qt::AlignCenter);
      axes->update(QCPLayoutElement::upPreparation);  // For the ticks.
    };
    QObject::connect(&canvas_, &QCustomPlot::afterLayout, axes_, widen);
  }

  void name_bars(const Plot& plot) {
    auto names = QSharedPointer<QCPAxisTickerText>::create();
    for (int i = 0; i < plot.bar_names.size(); ++i) {
      names->addTick(i, plot.bar_names[i]);
      add_text(plot.bar_values[i], theme_.ink, QCPItemPosition::ptPlotCoords,
               QPointF(i, plot.series[i].y.front()))
          ->setPositionAlignment(Qt::AlignBottom | Qt::AlignHCenter);
    }
    x_->setTicker(names);
    x_->setRange(-0.55, plot.bar_names.size() - 0.45);
  }

  QCPItemText* add_text(const QString& text, const QColor& colour,
                        QCPItemPosition::PositionType type, QPointF at) {
    auto* item = new QCPItemText(&canvas_);
    item->setClipToAxisRect(false);
    item->position->setAxisRect(axes_);
    item->position->setAxes(x_, y_);
    item->position->setType(type);
    item->position->setCoords(at);
    item->setText(text);
    item->setFont(font_);
    item->setColor(colour);
    item->setPadding({0, 0, 0, 2});
    return item;
  }

  QCustomPlot& canvas_;
  QCPLayoutGrid& cell_;
  Theme theme_;
  QFont font_;
  QCPAxisRect* axes_;
  QCPAxis* x_;
  QCPAxis* y_;
  QCPBars* top_bars_ = nullptr;
  qsizetype points_ = 0;
};

// A grid for the plots, over a line that says where their numbers come from.
QCPLayoutGrid& grid_over(const QString& origin, QCustomPlot& canvas, const Theme& theme,
                         const QFont& font) {
  auto* grid = new QCPLayoutGrid;
  canvas.plotLayout()->addElement(0, 0, grid);
  if (origin.isEmpty()) return *grid;
  auto* line = new QCPTextElement(&canvas, origin, font);
  line->setTextColor(theme.muted);
  line->setTextFlags(Qt::AlignRight | Qt::AlignVCenter);
  line->setMinimumSize(1, QFontMetrics(font).height());
  canvas.plotLayout()->addElement(1, 0, line);
  canvas.plotLayout()->setRowSpacing(0);
  return *grid;
}

// Pictures at the two ends of a strip along an axis, at their own resolution.
class EndPictures : public QCPLayoutElement {
 public:
  EndPictures(QCustomPlot& canvas, QList<QImage> pictures, Qt::Orientation along)
      : QCPLayoutElement(&canvas),
        pictures_(std::move(pictures)),
        size_(pictures_.front().size().scaled(kSide, kSide, Qt::KeepAspectRatio)) {
    const bool across = along == Qt::Horizontal;
    setAutoMargins(QCP::msNone);
    // The axis starts beyond the other's labels.
    setMargins(across ? QMargins(kLabels, 0, 0, 0) : QMargins(0, 0, 0, kLabels));
    setMinimumSize(size_);
    setMaximumSize(across ? QWIDGETSIZE_MAX : size_.width(),
                   across ? size_.height() : QWIDGETSIZE_MAX);
  }

 private:
  static constexpr int kSide = 120;
  static constexpr int kLabels = 44;

  void draw(QCPPainter* painter) override {
    const auto at = [&](Qt::Alignment corner) {
      return QStyle::alignedRect(Qt::LeftToRight, corner, size_, rect());
    };
    painter->setRenderHint(QPainter::SmoothPixmapTransform);
    painter->drawImage(at(Qt::AlignLeft | Qt::AlignBottom), pictures_.front());
    painter->drawImage(at(Qt::AlignRight | Qt::AlignTop), pictures_.back());
  }

  QList<QImage> pictures_;
  QSize size_;
};

// The cell within `outer` that is left for the plot's axes.
QCPLayoutGrid& within_ends(const Plot& plot, QCustomPlot& canvas, QCPLayoutGrid& outer) {
  if (plot.x_ends.isEmpty()) return outer;
  const int column = plot.y_ends.isEmpty() ? 0 : 1;
  auto* cell = new QCPLayoutGrid;
  outer.addElement(0, column, cell);
  outer.addElement(1, column, new EndPictures(canvas, plot.x_ends, Qt::Horizontal));
  if (column > 0) outer.addElement(0, 0, new EndPictures(canvas, plot.y_ends, Qt::Vertical));
  return *cell;
}

void clear_canvas(QCustomPlot& canvas, const Theme& theme) {
  canvas.clearPlottables();
  canvas.clearItems();
  canvas.plotLayout()->clear();
  canvas.setAutoAddPlottableToLegend(false);
  canvas.setLocale(QLocale::c());
  canvas.setBackground(theme.paper);
}

}  // namespace

Chart::Chart(QWidget* parent)
    : QWidget(parent),
      canvas_(new QCustomPlot(this)),
      band_(new QRubberBand(QRubberBand::Rectangle, this)) {
  band_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(canvas_);
  canvas_->setFocusPolicy(Qt::NoFocus);
  canvas_->setMinimumSize(200, 110);
  connect(canvas_, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !plot_.rows.empty()) pressed_at_ = event->pos();
  });
  connect(canvas_, &QCustomPlot::mouseMove, this,
          [this](const QMouseEvent* event) { follow(event->pos()); });
  connect(canvas_, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) release(event->pos());
  });
}

void Chart::follow(QPoint pointer) {
  if (!pressed_at_) {
    const Qt::CursorShape otherwise =
        plot_.rows.empty() || !selects_ ? Qt::ArrowCursor : Qt::CrossCursor;
    return canvas_->setCursor(row_at(pointer) ? Qt::PointingHandCursor : otherwise);
  }
  const bool far = (pointer - *pressed_at_).manhattanLength() >= QApplication::startDragDistance();
  if (!selects_ || plot_.rows.empty() || (band_->isHidden() && !far)) return;
  QRect area = QRect::span(*pressed_at_, pointer);
  if (!plot_.rows.front().y) {
    area.setTop(canvas_->axisRect()->top());
    area.setBottom(canvas_->axisRect()->bottom());
  }
  band_->setGeometry(area);
  band_->show();
  band_->raise();
}

void Chart::release(QPoint pointer) {
  follow(pointer);
  pressed_at_.reset();
  if (band_->isHidden()) {
    if (const std::optional<size_t> row = row_at(pointer)) emit row_clicked(*row);
    return;
  }
  band_->hide();
  std::vector<size_t> within;
  for (const RowMark& mark : plot_.rows) {
    if (band_->geometry().contains(position_of(mark))) within.push_back(mark.row);
  }
  emit rows_enclosed(within);
}

void Chart::show_plot(Plot plot, const Theme& theme, std::optional<size_t> marked_row,
                      const std::vector<size_t>& selected_rows) {
  constexpr int kRoomForLegend = 480;
  plot_ = std::move(plot);
  clear_canvas(*canvas_, theme);
  const QFont small = scaled_font(font(), 0.9);
  const QString origin = QFontMetrics(small).elidedText(plot_.origin, Qt::ElideLeft, width() - 8);
  QCPLayoutGrid& cell = grid_over(plot_.corrected ? origin : "", *canvas_, theme, small);
  PlotDrawer drawer(*canvas_, cell, theme, small);
  drawer.draw(plot_, width() >= kRoomForLegend);
  const std::set<size_t> chosen(selected_rows.begin(), selected_rows.end());
  std::vector<RowMark> selected;
  for (const RowMark& mark : plot_.rows) {
    if (mark.row == marked_row) drawer.mark(mark);
    if (chosen.size() > 1 && chosen.contains(mark.row)) selected.push_back(mark);
  }
  if (!selected.empty()) drawer.mark_selected(selected);
  canvas_->setBufferDevicePixelRatio(devicePixelRatio());
  canvas_->replot(QCustomPlot::rpQueuedRefresh);
}

QPoint Chart::position_of(const RowMark& mark) const {
  const QCPAxisRect* axes = canvas_->axisRect();
  return {qRound(axes->axis(QCPAxis::atBottom)->coordToPixel(mark.x)),
          mark.y ? qRound(axes->axis(QCPAxis::atLeft)->coordToPixel(*mark.y)) : axes->center().y()};
}

std::optional<size_t> Chart::row_at(QPoint position) const {
  std::optional<size_t> nearest;
  double least = 10;
  for (const RowMark& mark : plot_.rows) {
    const QPoint miss = position_of(mark) - position;
    const double distance = std::hypot(miss.x(), mark.y ? miss.y() : 0);
    if (distance >= least) continue;
    least = distance;
    nearest = mark.row;
  }
  return nearest;
}

void write_charts(const QString& path, const std::vector<Plot>& plots, std::optional<int> width) {
  write_file(path, charts_file(figure_format(path), plots, width));
}

QByteArray charts_file(FigureFormat format, const std::vector<Plot>& plots,
                       std::optional<int> width) {
  constexpr int kColumnUnits = 320;
  constexpr double kLeastPixelsPerUnit = 2.3;  // The smallest text is then 6.1 pt.
  const int room = width ? static_cast<int>(*width / kLeastPixelsPerUnit) : INT_MAX;
  const int most_columns = std::clamp(room / kColumnUnits, 1, 4);
  const int count = static_cast<int>(plots.size());
  const int rows = (count + most_columns - 1) / most_columns;
  const int columns = (count + rows - 1) / rows;
  const QSize single = plots[0].x_ends.isEmpty() ? QSize(560, 380) : QSize(680, 520);
  QSize size = count == 1 ? single : QSize(kColumnUnits * columns, 290 * rows);
  if (room < size.width()) size = {room, 290 * rows};
  const double pixels_per_unit = width ? double(*width) / size.width() : count == 1 ? 3 : 2;
  const Theme theme = theme_on(Qt::white);
  Canvas sheet(format, size * pixels_per_unit, kFigureDpi);

  QCustomPlot canvas;
  clear_canvas(canvas, theme);
  canvas.plotLayout()->setMargins({8, 8, 8, 8});
  const QString origin =
      std::ranges::max(plots, {}, &Plot::origin).origin;  // Empty plots have none.
  QCPLayoutGrid& grid = grid_over(origin, canvas, theme, figure_font(11));
  for (int i = 0; i < count; ++i) {
    auto* cell = new QCPLayoutGrid;
    grid.addElement(i / columns, i % columns, cell);
    PlotDrawer(canvas, within_ends(plots[i], canvas, *cell), theme, figure_font(13))
        .draw(plots[i], true);
  }
  QCPPainter painter;
  sheet.begin(painter);
  painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
  painter.scale(pixels_per_unit, pixels_per_unit);
  canvas.toPainter(&painter, size.width(), size.height());
  return sheet.finish(painter);
}

}  // namespace ads
