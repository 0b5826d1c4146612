#include "ui/run/pair_model.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>

#include "core/figure/readouts.h"
#include "core/formats/number_reader.h"
#include "ui/plots/class_style.h"
#include "ui/plots/plots.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

using Kind = PairModel::Field;

bool holds_text(Kind field) {
  using enum PairModel::Field;
  return field == pictures || field == mark || field == category || field == status ||
         field == own_text || field >= finding;
}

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

QString status_help(const ListRows& rows, size_t row) {
  switch (rows.status(row)) {
    case RowStatus::missing:
      return "An image or a mask is not where the list says.";
    case RowStatus::changed:
      return "An image or a mask has changed since this row was computed. Open the row, or use "
             "Compute all, for its new numbers.";
    case RowStatus::checking:
      return "Its numbers return once its files are known to be the same.";
    default:
      return rows.result(row) ? rows.result(row)->message : QString();
  }
}

}  // namespace

PairModel::PairModel(const Run& run, const ViewState& view, QObject* parent)
    : QAbstractTableModel(parent), run_(run), rows_(run.rows()), view_(view) {
  choose_columns();
  connect(&run_, &Run::about_to_reset, this, [this] { beginResetModel(); });
  connect(&run_, &Run::replaced, this, [this] {
    choose_columns();
    endResetModel();
  });
  connect(&run_, &Run::rows_changed, this, [this](size_t first, size_t last) {
    emit dataChanged(index(static_cast<int>(first), 0),
                     index(static_cast<int>(last), columnCount() - 1));
  });
}

void PairModel::choose_columns() {
  const PairList& list = run_.list();
  classes_ = classes_of(list);
  const auto add_measures = [this](std::initializer_list<Measure> measures) {
    for (const Measure measure : measures) {
      columns_.push_back({Kind::measure, measure_symbol(measure), measure_help(measure), measure});
    }
  };
  columns_ = {{Kind::number, "#", "The pair’s place in the list"},
              {Kind::pictures, "Pair"},
              {Kind::mark, "✓", "Your review: A accepts a pair, and R rejects it"},
              {Kind::status, "Status"}};
  if (run_.ranking()) {
    columns_.push_back({Kind::distance, "Distance", "The difference that the search is by"});
  }
  using enum Measure;
  add_measures({d, a, worst});
  if (list.truth == Truth::keypoints) {
    columns_.push_back({Kind::score, "PCK",
                        QString("Keypoints within %1 of the longer side of %2, in percent")
                            .arg(list.quoted_alpha())
                            .arg(pck_length_text(list.pck_length))});
  } else if (list.truth == Truth::outlines) {
    columns_.push_back(
        {Kind::score, "IoU", "Overlap of the warped source outline and the target’s"});
  }
  if (classes_ != QStringList{{}}) columns_.push_back({Kind::category, "Class"});
  add_own_columns();
  add_measures(
      {turn, s, t, d_view, d_shape, d_full, a_light, a_surface, mse, theta, sx, sy, shear, tx, ty});
  columns_.push_back({Kind::confidence, "Confidence"});
  for (int cell = 0; const QString& heading : rows_.table().score_headings)
    columns_.push_back({Kind::table_score, heading, "As the table of results gave it", {}, cell++});
  columns_.insert(columns_.end(),
                  {{Kind::finding, "Finding", "The strongest"},
                   {Kind::summary, "Summary", "The difference in a sentence or two"},
                   {Kind::same_object, "Same object",
                    "Whether both pictures show one object, as far as its surface tells"},
                   {Kind::notes, "Notes"},
                   {Kind::source, "Source"},
                   {Kind::target, "Target"}});
}

// A column sorts by number if most of its cells are numbers; the rest, such as "NA", come last.
void PairModel::add_own_columns() {
  const PairList& list = run_.list();
  for (int cell = 0; cell < list.other_headings.size(); ++cell) {
    const QString& heading = list.other_headings[cell];
    ColumnSpec column{Kind::own_number, heading, plain_tooltip("The list’s " + heading), {}, cell};
    const char decimal_mark = decimal_mark_in(list, cell);
    qsizetype lead = 0;
    column.numbers.reserve(list.rows.size());
    for (const PairRow& row : list.rows) {
      const QString& text = row.other_cells[cell];
      const bool numeric = column.numbers.emplace_back(number_in(text, decimal_mark)).has_value();
      if (!text.isEmpty() && text != "NA") lead += numeric ? 1 : -1;
    }
    if (lead <= 0) column = {Kind::own_text, heading, column.help, {}, cell};
    columns_.push_back(std::move(column));
  }
}

int PairModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(run_.list().rows.size());
}

int PairModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

int PairModel::column_of(Field field, Measure measure) const {
  const auto found = std::ranges::find_if(columns_, [&](const ColumnSpec& column) {
    return column.field == field && column.measure == measure;
  });
  return found == columns_.end() ? -1 : static_cast<int>(found - columns_.begin());
}

std::optional<double> PairModel::number_at(size_t row, const ColumnSpec& column) const {
  if (column.field == Kind::number) return row + 1;
  if (column.field == Kind::own_number) return column.numbers[row];
  const PairResult* result = rows_.result(row);
  if (!result || !result->ok) return std::nullopt;
  const Convention convention = view_.options().convention;
  switch (column.field) {
    case Kind::measure:
      return value_of(*result, convention, column.measure);
    case Kind::distance:
      return distance(result->measures[convention], *run_.ranking());
    case Kind::score:
      return truth_score(*result, run_.list());
    case Kind::table_score:
      return number_in(result->table_scores.value(column.cell));
    default:
      return std::isnan(result->confidence) ? std::nullopt : std::optional(result->confidence);
  }
}

QString PairModel::text_at(size_t row, const ColumnSpec& column) const {
  const PairRow& pair = run_.list().rows[row];
  switch (column.field) {
    case Kind::pictures:
      return pair.source + " → " + pair.target;
    case Kind::mark:
      return rows_.mark_text(row);
    case Kind::category:
      return pair.category;
    case Kind::status:
      return row_status_text(rows_.status(row));
    case Kind::own_text:
    case Kind::own_number:
      return pair.other_cells[column.cell];
    case Kind::finding:
      return rows_.result(row) ? rows_.result(row)->finding : QString();
    case Kind::summary:
      return rows_.result(row) ? rows_.result(row)->summary : QString();
    case Kind::same_object:
      return rows_.result(row) ? same_object_text(*rows_.result(row)) : QString();
    case Kind::notes:
      return rows_.work(row).notes;
    case Kind::source:
      return pair.source;
    case Kind::target:
      return pair.target;
    default:
      break;
  }
  const std::optional<double> value = number_at(row, column);
  if (!value) return {};
  if (column.field == Kind::measure)
    return reading_of(rows_.result(row)->measures[rows_.convention()], column.measure).text();
  const bool whole = column.field == Kind::number ||
                     (column.field == Kind::score && run_.list().truth == Truth::keypoints);
  return QString::number(*value, 'f', whole ? 0 : column.field == Kind::distance ? 4 : 2);
}

QString PairModel::tooltip_at(size_t row, const ColumnSpec& column) const {
  QString text = column.field == Kind::status ? status_help(rows_, row) : text_at(row, column);
  if (column.field == Kind::mark) {
    if (rows_.mark_is_outdated(row))
      text = "It was " + mark_name(rows_.work(row).marking.mark) + " before its files changed.";
    text = (text + '\n' + rows_.work(row).notes).trimmed();
  }
  return holds_text(column.field) && !text.isEmpty() ? plain_tooltip(text) : QString();
}

QVariant PairModel::colour_at(size_t row, const ColumnSpec& column) const {
  if (column.field == Kind::mark) {
    const Theme theme = table_theme();
    const std::array colours{rows_.mark_is_outdated(row) ? theme.warning : theme.muted, theme.shape,
                             theme.error};
    return colours.at(static_cast<size_t>(rows_.mark(row)));
  }
  if (column.field != Kind::status) return {};
  switch (rows_.status(row)) {
    case RowStatus::missing:
    case RowStatus::failed:
      return table_theme().error;
    case RowStatus::changed:
    case RowStatus::unreliable:
    case RowStatus::corrected_unreliable:
      return table_theme().warning;
    case RowStatus::checking:
    case RowStatus::reliable:
      return table_theme().muted;
    default:
      return {};
  }
}

QVariant PairModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const size_t row = index.row();
  const ColumnSpec& column = columns_[index.column()];
  switch (role) {
    case Qt::DisplayRole:
      if (column.field == Kind::mark) {
        const std::array signs{rows_.mark_is_outdated(row) ? "?" : "", "✓", "✗"};
        return QString(signs.at(static_cast<size_t>(rows_.mark(row)))) +
               (rows_.work(row).notes.isEmpty() ? "" : "✎");
      }
      return column.field == Kind::pictures ? QString() : text_at(row, column).replace('\n', ' ');
    case Qt::AccessibleTextRole:
      return text_at(row, column);
    case Qt::ToolTipRole:
      return tooltip_at(row, column);
    case Qt::TextAlignmentRole:
      if (column.field == Kind::mark) return int{Qt::AlignCenter};
      return int{Qt::AlignVCenter} | (holds_text(column.field) ? Qt::AlignLeft : Qt::AlignRight);
    case Qt::DecorationRole:
      if (column.field != Kind::category) return {};
      return class_marker(std::ranges::lower_bound(classes_, text_at(row, column)) -
                          classes_.begin());
    case Qt::ForegroundRole:
      return colour_at(row, column);
    default:
      return {};
  }
}

QVariant PairModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  const ColumnSpec& column = columns_[section];
  if (role == Qt::AccessibleTextRole && column.field == Kind::mark) return "Review";
  if (role == Qt::DisplayRole) return column.heading;
  if (role == Qt::ToolTipRole) return column.help;
  if (role == Qt::ForegroundRole && column.field == Kind::measure) {
    return measure_colour(column.measure,
                          theme_on(QApplication::palette().color(QPalette::Window)));
  }
  return {};
}

bool PairModel::sorts_before(int column, size_t row, size_t other, Qt::SortOrder order) const {
  const ColumnSpec& spec = columns_[column];
  const auto in_order = [order](const auto& a, const auto& b) {
    return order == Qt::AscendingOrder ? a < b : b < a;
  };
  if (holds_text(spec.field)) {
    const QString a = text_at(row, spec);
    const QString b = text_at(other, spec);
    if (a.isEmpty() || b.isEmpty()) return !a.isEmpty();
    if (spec.field == Kind::status) return in_order(rows_.status(row), rows_.status(other));
    return spec.field == Kind::own_text ? in_order(a.compare(b, Qt::CaseInsensitive), 0)
                                        : in_order(a, b);
  }
  const std::optional<double> a = number_at(row, spec);
  const std::optional<double> b = number_at(other, spec);
  if (!a || !b) return a.has_value();
  if (spec.field == Kind::distance && order == Qt::AscendingOrder) {
    return ranks_before(*rows_.result(row), *rows_.result(other), *run_.ranking(),
                        view_.options().convention);
  }
  return in_order(*a, *b);
}

PairOrder::PairOrder(PairModel& model, QObject* parent)
    : QSortFilterProxyModel(parent), model_(model) {
  setSourceModel(&model);
}

bool PairOrder::lessThan(const QModelIndex& left, const QModelIndex& right) const {
  // For a descending order, the base class swaps its arguments.
  const bool swapped = sortOrder() == Qt::DescendingOrder;
  return model_.sorts_before(left.column(), (swapped ? right : left).row(),
                             (swapped ? left : right).row(), sortOrder());
}

bool PairOrder::filterAcceptsRow(int row, const QModelIndex&) const {
  return model_.kept(row);
}

}  // namespace ads
