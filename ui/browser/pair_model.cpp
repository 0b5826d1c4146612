#include "ui/browser/pair_model.h"

#include <QApplication>
#include <QPalette>

#include "core/figure/readouts.h"
#include "ui/plots/plots.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

using Kind = PairModel::Field;

bool holds_text(Kind field) {
  return field == Kind::pictures || field == Kind::category || field == Kind::status ||
         field == Kind::source || field == Kind::target;
}

QString status_of(const std::optional<PairResult>& result) {
  if (!result) return {};
  if (!result->ok) return "error";
  if (result->corrected) return result->reliable ? "corrected" : "corrected, unreliable";
  return result->reliable ? "ok" : "unreliable";
}

std::optional<double> score_of(const PairResult& result, const PairList& list) {
  if (result.keypoints)
    return 100 * result.keypoints->pck(Stage::deformed, list.quoted_alpha(), list.pck_length);
  if (result.mask_iou) return (*result.mask_iou)[Stage::deformed];
  return std::nullopt;
}

}  // namespace

PairModel::PairModel(const Collection& collection, const ViewState& view, QObject* parent)
    : QAbstractTableModel(parent), collection_(collection), view_(view) {
  choose_columns();
  connect(&collection_, &Collection::about_to_reset, this, [this] { beginResetModel(); });
  connect(&collection_, &Collection::replaced, this, [this] {
    choose_columns();
    endResetModel();
  });
  connect(&collection_, &Collection::row_changed, this, [this](size_t row) {
    emit dataChanged(index(static_cast<int>(row), 0),
                     index(static_cast<int>(row), columnCount() - 1));
  });
  connect(&view_, &ViewState::convention_changed, this, [this] {
    emit layoutAboutToBeChanged();
    emit layoutChanged();
  });
}

void PairModel::choose_columns() {
  const PairList& list = collection_.list();
  classes_ = classes_of(list);
  const auto add_measures = [this](std::initializer_list<Measure> measures) {
    for (const Measure measure : measures) {
      columns_.push_back({Kind::measure, measure_symbol(measure), measure_help(measure), measure});
    }
  };
  columns_ = {{Kind::number, "#", "The pair’s place in the list"}, {Kind::pictures, "Pair"}};
  if (classes_ != QStringList{{}}) columns_.push_back({Kind::category, "Class"});
  columns_.push_back({Kind::status, "Status"});
  if (collection_.ranking()) {
    columns_.push_back({Kind::distance, "Distance", "The difference that the search is by"});
  }
  if (list.truth == Truth::keypoints) {
    columns_.push_back({Kind::score, "PCK",
                        QString("Keypoints within %1 of the longer side of %2, in percent")
                            .arg(list.quoted_alpha())
                            .arg(pck_length_text(list.pck_length))});
  } else if (list.truth == Truth::outlines) {
    columns_.push_back(
        {Kind::score, "IoU", "Overlap of the warped source outline and the target’s"});
  }
  using enum Measure;
  add_measures({d, a, turn, s, t, d_full, mse, theta, sx, sy, shear, tx, ty});
  columns_.insert(
      columns_.end(),
      {{Kind::confidence, "Confidence"}, {Kind::source, "Source"}, {Kind::target, "Target"}});
}

int PairModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(collection_.list().rows.size());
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
  const std::optional<PairResult>& result = collection_.results()[row];
  if (!result || !result->ok) return std::nullopt;
  const Measures& measures = result->measures[view_.options().convention];
  if (column.field == Kind::measure) return value_of(measures, column.measure);
  if (column.field == Kind::distance) return distance(measures, *collection_.ranking());
  return column.field == Kind::score ? score_of(*result, collection_.list()) : result->confidence;
}

QString PairModel::text_at(size_t row, const ColumnSpec& column) const {
  const PairRow& pair = collection_.list().rows[row];
  switch (column.field) {
    case Kind::pictures:
      return pair.source + " → " + pair.target;
    case Kind::category:
      return pair.category;
    case Kind::status:
      return status_of(collection_.results()[row]);
    case Kind::source:
      return pair.source;
    case Kind::target:
      return pair.target;
    default:
      break;
  }
  const std::optional<double> value = number_at(row, column);
  if (!value) return {};
  if (column.field == Kind::measure) return formatted(column.measure, value);
  const bool whole = column.field == Kind::number ||
                     (column.field == Kind::score && collection_.list().truth == Truth::keypoints);
  return QString::number(*value, 'f', whole ? 0 : column.field == Kind::distance ? 4 : 2);
}

QString PairModel::tooltip_at(size_t row, const ColumnSpec& column) const {
  const std::optional<PairResult>& result = collection_.results()[row];
  const QString text =
      column.field == Kind::status && result ? result->message : text_at(row, column);
  return holds_text(column.field) && !text.isEmpty() ? plain_tooltip(text) : QString();
}

QVariant PairModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const size_t row = index.row();
  const ColumnSpec& column = columns_[index.column()];
  const std::optional<PairResult>& result = collection_.results()[row];
  switch (role) {
    case Qt::DisplayRole:
      return column.field == Kind::pictures ? QString() : text_at(row, column);
    case Qt::AccessibleTextRole:
      return text_at(row, column);
    case Qt::ToolTipRole:
      return tooltip_at(row, column);
    case Qt::TextAlignmentRole:
      return int{Qt::AlignVCenter} | (holds_text(column.field) ? Qt::AlignLeft : Qt::AlignRight);
    case Qt::DecorationRole:
      if (column.field != Kind::category) return {};
      return series_colour(classes_.indexOf(collection_.list().rows[row].category));
    case Qt::ForegroundRole: {
      if (column.field != Kind::status || !result || result->reliable) return {};
      const Theme theme = theme_on(QApplication::palette().color(QPalette::Base));
      return result->ok ? theme.warning : theme.error;
    }
    default:
      return {};
  }
}

QVariant PairModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  const ColumnSpec& column = columns_[section];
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
    return a.isEmpty() || b.isEmpty() ? !a.isEmpty() : in_order(a, b);
  }
  const std::optional<double> a = number_at(row, spec);
  const std::optional<double> b = number_at(other, spec);
  if (!a || !b) return a.has_value();
  if (spec.field == Kind::distance && order == Qt::AscendingOrder) {
    return ranks_before(*collection_.results()[row], *collection_.results()[other],
                        *collection_.ranking(), view_.options().convention);
  }
  return in_order(*a, *b);
}

bool PairModel::matches(size_t row, const QStringList& words) const {
  const PairRow& pair = collection_.list().rows[row];
  const auto occurs = [&](const QString& word) {
    const auto has = [&](const QString& text) { return text.contains(word, Qt::CaseInsensitive); };
    return has(pair.source) || has(pair.target) || has(pair.category) ||
           has(status_of(collection_.results()[row]));
  };
  return std::ranges::all_of(words, occurs);
}

PairOrder::PairOrder(PairModel& model, QObject* parent)
    : QSortFilterProxyModel(parent), model_(model) {
  setSourceModel(&model);
}

void PairOrder::set_filter(const QString& text) {
  words_ = text.split(' ', Qt::SkipEmptyParts);
  // Anew: removing scattered rows one run at a time takes minutes on a long list.
  invalidate();
}

bool PairOrder::lessThan(const QModelIndex& left, const QModelIndex& right) const {
  // For a descending order, the base class swaps its arguments.
  const bool swapped = sortOrder() == Qt::DescendingOrder;
  return model_.sorts_before(left.column(), (swapped ? right : left).row(),
                             (swapped ? left : right).row(), sortOrder());
}

bool PairOrder::filterAcceptsRow(int row, const QModelIndex&) const {
  return model_.matches(row, words_);
}

}  // namespace ads
