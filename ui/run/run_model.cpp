#include "ui/run/run_model.h"

#include <QApplication>
#include <QPainter>

#include "core/figure/readouts.h"
#include "ui/plots/class_style.h"
#include "ui/plots/plots.h"
#include "ui/run/list_columns.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

Theme table_theme() {
  return theme_on(QApplication::palette().color(QPalette::Base));
}

// The class's marker in the plots.
QPixmap class_marker(size_t index) {
  constexpr int kSide = 12;
  const double scale = qApp->devicePixelRatio();
  QPixmap pixmap(QSize(kSide, kSide) * scale);
  pixmap.setDevicePixelRatio(scale);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(kSide / 2.0, kSide / 2.0);
  const ClassStyle style = class_style(index, table_theme());
  painter.fillPath(marker_path(style.shape, 8), style.colour);
  return pixmap;
}

}  // namespace

RunModel::RunModel(const Run& run, QObject* parent)
    : QAbstractTableModel(parent), rows_(run.rows()) {
  choose_columns();
  connect(&run, &Run::about_to_reset, this, [this] { beginResetModel(); });
  connect(&run, &Run::replaced, this, [this] {
    choose_columns();
    endResetModel();
  });
  connect(&run, &Run::rows_changed, this, [this](size_t first, size_t last) {
    emit dataChanged(index(static_cast<int>(first), 0),
                     index(static_cast<int>(last), columnCount() - 1));
  });
}

void RunModel::choose_columns() {
  classes_ = classes_of(*rows_.list());
  columns_.clear();
  for (const RowColumn& one : rows_.columns()) {
    if (!one.heading.isEmpty()) columns_.push_back(&one);
  }
}

int RunModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.list()->rows.size());
}

int RunModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

int RunModel::section_of(const QString& name) const {
  const auto found = std::ranges::find(columns_, name, &RowColumn::name);
  return name.isEmpty() || found == columns_.end() ? -1
                                                   : static_cast<int>(found - columns_.begin());
}

QVariant RunModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const size_t row = index.row();
  const RowColumn& of = column(index.column());
  switch (role) {
    case Qt::DisplayRole:
      return index.column() == kPicturesColumn ? QString() : of.text(row).replace('\n', ' ');
    case Qt::AccessibleTextRole:
      return index.column() == kMarkColumn ? rows_.mark_text(row) : of.text(row);
    case Qt::ToolTipRole: {
      const QString text = of.tooltip ? of.tooltip(row) : of.number ? QString() : of.text(row);
      return text.isEmpty() ? text : plain_tooltip(text);
    }
    case Qt::TextAlignmentRole:
      if (index.column() == kMarkColumn) return int{Qt::AlignCenter};
      return int{Qt::AlignVCenter} | (of.number ? Qt::AlignRight : Qt::AlignLeft);
    case Qt::DecorationRole:
      if (of.heading != "Class" || of.decimal_mark != 0) return {};
      return class_marker(std::ranges::lower_bound(classes_, of.text(row)) - classes_.begin());
    case Qt::ForegroundRole:
      if (of.colour) return table_theme().*of.colour(row);
      return of.of_result && rows_.status(row) == RowStatus::outdated ? table_theme().muted
                                                                      : QVariant();
    default:
      return {};
  }
}

QVariant RunModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  const RowColumn& of = column(section);
  if (role == Qt::AccessibleTextRole && section == kMarkColumn) return "Review";
  if (role == Qt::DisplayRole) return of.heading;
  if (role == Qt::TextAlignmentRole && !of.number && section > kMarkColumn)
    return int{Qt::AlignVCenter} | Qt::AlignLeft;
  if (role == Qt::ToolTipRole && !of.help.isEmpty()) return plain_tooltip(of.help);
  if (role == Qt::ForegroundRole && of.measure)
    return measure_colour(*of.measure, theme_on(QApplication::palette().color(QPalette::Window)));
  return {};
}

RunOrder::RunOrder(RunModel& model, QObject* parent)
    : QSortFilterProxyModel(parent), model_(model) {
  setSourceModel(&model);
  setDynamicSortFilter(false);
}

bool RunOrder::lessThan(const QModelIndex& left, const QModelIndex& right) const {
  const RowColumn& by = model_.column(left.column());
  // For a descending order, the base class swaps its arguments.
  const bool ascending = sortOrder() == Qt::AscendingOrder;
  if (by.number && !by.before) {
    const std::optional<double> a = by.number(left.row());
    const std::optional<double> b = by.number(right.row());
    return a && b ? a < b : (ascending ? a : b).has_value();
  }
  const QString a = by.text(left.row());
  const QString b = by.text(right.row());
  if (a.isEmpty() || b.isEmpty()) return !(ascending ? a : b).isEmpty();
  return by.before ? by.before(left.row(), right.row()) : a.compare(b, Qt::CaseInsensitive) < 0;
}

}  // namespace ads
