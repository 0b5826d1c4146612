#include "ui/plots/chart.h"

#include <QVBoxLayout>
#include <qcustomplot.h>

#include "core/base/files.h"
#include "core/figure/canvas.h"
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
    for (const Series& series : plot.series) {
      QCPAbstractPlottable* drawn =
          series.kind == Series::Kind::bars ? add_bars(series, plot) : add_graph(series);
      drawn->setName(series.name);
      if (legend) drawn->addToLegend(legend);
    }
    fit_ranges(plot);
    if (!plot.bar_names.isEmpty()) name_bars(plot);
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
      cell_.addElement(0, 1, legend);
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
    graph->setPen(QPen(series.colour, 2));
    if (series.kind == Series::Kind::points) {
      QColor fill = series.colour;
      fill.setAlpha(190);
      graph->setLineStyle(QCPGraph::lsNone);
      graph->setScatterStyle({QCPScatterStyle::ssCircle, QPen(Qt::transparent), QBrush(fill),
                              series.x.size() > 400 ? 3.5 : 5.5});
    }
    return graph;
  }

  QCPAbstractPlottable* add_bars(const Series& series, const Plot& plot) {
    auto* bars = new QCPBars(x_, y_);
    bars->setData(series.x, series.y);
    bars->setWidth(0.92 * plot.bar_width);
    bars->setPen(Qt::NoPen);
    bars->setBrush(series.colour);
    bars->setStackingGap(0);
    if (top_bars_) bars->moveAbove(top_bars_);
    x_->grid()->setVisible(false);
    return top_bars_ = bars;
  }

  void fit_ranges(const Plot& plot) {
    x_->rescale();
    y_->rescale();
    if (plot.series.front().kind == Series::Kind::points) {
      x_->scaleRange(1.08);
      y_->scaleRange(1.1);
    } else {
      y_->setRange(0, 1.08 * y_->range().upper);
    }
    if (plot.y_range) y_->setRange(plot.y_range->first, plot.y_range->second);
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

void clear_canvas(QCustomPlot& canvas, const Theme& theme) {
  canvas.clearPlottables();
  canvas.clearItems();
  canvas.plotLayout()->clear();
  canvas.setAutoAddPlottableToLegend(false);
  canvas.setLocale(QLocale::c());
  canvas.setBackground(theme.paper);
}

}  // namespace

Chart::Chart(QWidget* parent) : QWidget(parent), canvas_(new QCustomPlot(this)) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(canvas_);
  canvas_->setFocusPolicy(Qt::NoFocus);
  canvas_->setMinimumSize(200, 110);
  connect(canvas_, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
    canvas_->setCursor(row_at(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
  });
  connect(canvas_, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
    const std::optional<size_t> row = row_at(event->pos());
    if (row && event->button() == Qt::LeftButton) emit row_clicked(*row);
  });
}

void Chart::show_plot(Plot plot, const Theme& theme, std::optional<size_t> marked_row) {
  constexpr int kRoomForLegend = 480;
  plot_ = std::move(plot);
  clear_canvas(*canvas_, theme);
  const QFont small = scaled_font(font(), 0.9);
  QCPLayoutGrid& cell = grid_over(plot_.corrected ? plot_.origin : "", *canvas_, theme, small);
  PlotDrawer drawer(*canvas_, cell, theme, small);
  drawer.draw(plot_, width() >= kRoomForLegend);
  for (const RowMark& mark : plot_.rows) {
    if (mark.row == marked_row) drawer.mark(mark);
  }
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

void write_charts(const QString& path, const std::vector<Plot>& plots) {
  constexpr int kMostColumns = 4;
  constexpr int kDpi = 300;
  const int count = static_cast<int>(plots.size());
  const int rows = (count + kMostColumns - 1) / kMostColumns;
  const int columns = (count + rows - 1) / rows;
  const QSize size = count == 1 ? QSize(560, 380) : QSize(320 * columns, 290 * rows);
  const int pixels_per_unit = count == 1 ? 3 : 2;
  const Theme theme = theme_on(Qt::white);
  Canvas sheet(figure_format(path), size * pixels_per_unit, kDpi);

  QCustomPlot canvas;
  clear_canvas(canvas, theme);
  canvas.plotLayout()->setMargins({8, 8, 8, 8});
  const QString origin =
      std::ranges::max(plots, {}, &Plot::origin).origin;  // Empty plots have none.
  QCPLayoutGrid& grid = grid_over(origin, canvas, theme, figure_font(11));
  for (int i = 0; i < count; ++i) {
    auto* cell = new QCPLayoutGrid;
    grid.addElement(i / columns, i % columns, cell);
    PlotDrawer(canvas, *cell, theme, figure_font(13)).draw(plots[i], true);
  }
  QCPPainter painter;
  sheet.begin(painter);
  painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
  painter.scale(pixels_per_unit, pixels_per_unit);
  canvas.toPainter(&painter, size.width(), size.height());
  write_file(path, sheet.finish(painter));
}

}  // namespace ads
