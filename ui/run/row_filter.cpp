#include "ui/run/row_filter.h"

#include <cmath>

#include <QRegularExpression>

#include "core/base/error.h"
#include "core/formats/number_reader.h"
#include "ui/run/list_rows.h"

namespace ads {
namespace {

using RowVerdict = RowFilter::Verdict;
using RowTest = std::function<RowVerdict(size_t row)>;

RowVerdict verdict_of(bool holds) {
  return holds ? RowVerdict::yes : RowVerdict::no;
}

// Such as "unreliable" in "unreliable, corrected", where "reliable" is not.
bool starts_a_word(const QString& word, const QString& text) {
  return text.startsWith(word, Qt::CaseInsensitive) ||
         (text.contains(' ') && text.contains(' ' + word, Qt::CaseInsensitive));
}

RowTest word_test(const QString& word, const ListRows& rows) {
  bool may_be_result = starts_a_word(word, "reliable unreliable warning corrected failed ok error");
  std::vector<RowColumn::Cell<QString>> texts;
  for (const RowColumn& column : rows.columns()) {
    if (column.searched) texts.push_back(column.text);
    may_be_result |= column.searched && column.of_result;
  }
  return [=, &rows](size_t row) {
    const auto has = [&](const auto& text) {
      return text(row).contains(word, Qt::CaseInsensitive);
    };
    const PairResult* result = rows.result(row);
    if (std::ranges::any_of(texts, has) || starts_a_word(word, rows.status_text(row)) ||
        starts_a_word(word, rows.mark_text(row)) ||
        (result && word == (result->ok ? "ok" : "error"))) {
      return RowVerdict::yes;
    }
    return may_be_result && !result ? RowVerdict::needs_result : RowVerdict::no;
  };
}

// Of columns with one name, a result's comes first, and then the list's own.
const RowColumn* column_named(const QString& name, const RowColumns& columns) {
  const QString plain = name == "θ" ? "theta" : name == "#" ? "row" : name;
  const auto claim = [&](const RowColumn& column) {
    const bool own = column.decimal_mark != 0;
    if (column.name != plain && (!own || "list_" + column.name != plain)) return 0;
    return column.of_result ? 3 : own ? 2 : 1;
  };
  const auto best = std::ranges::max_element(columns, {}, claim);
  return name.isEmpty() || claim(*best) == 0 ? nullptr : &*best;
}

bool relation_holds(const QString& relation, std::partial_ordering order) {
  if (relation.startsWith('!')) return std::is_neq(order);
  return (std::is_eq(order) && relation.contains('=')) ||
         (std::is_lt(order) && relation.contains('<')) ||
         (std::is_gt(order) && relation.contains('>'));
}

// A cell is compared as a number where the value is one, and else as text.
RowTest condition_test(const RowColumn& column, bool magnitude, const QString& relation,
                       const QString& value, const ListRows& rows) {
  static const QRegularExpression kUnit("[°×%]$");
  const std::optional<double> goal = number_in(QString(value).remove(kUnit));
  const bool numeric = column.number && column.decimal_mark == 0;
  if (!goal && (numeric || magnitude)) throw Error(QString("“%1” is not a number.").arg(value));
  return [=, &column, &rows](size_t row) {
    if (column.of_result && !rows.result(row)) return RowVerdict::needs_result;
    if (!goal) {
      const QString text = column.text(row);
      // An empty cell is neither less nor more than anything.
      if (text.isEmpty() && !value.isEmpty()) return verdict_of(relation == "!=");
      return verdict_of(relation_holds(relation, text.compare(value, Qt::CaseInsensitive) <=> 0));
    }
    const auto number = column.number
                            ? column.number(row)
                            : number_in(column.text(row), column.decimal_mark == ',' ? ',' : '.');
    if (!number) return verdict_of(!numeric && relation == "!=");
    return verdict_of(
        relation_holds(relation, (magnitude ? std::abs(*number) : *number) <=> *goal));
  };
}

QString unquoted(const QString& text) {
  static const QRegularExpression kQuote("[\"“”]");
  return QString(text).remove(kQuote);
}

}  // namespace

RowFilter::RowFilter(const QString& text, const ListRows& rows) : text_(text.simplified()) {
  static const QString kQuoted = R"(["“][^"”]*["”]?)";
  static const QRegularExpression kTerm("(" + kQuoted + R"(|[^\s<>=!]+)\s*([<>!=]=|[<>=])\s*()" +
                                        kQuoted + R"(|\S*)|)" + kQuoted + R"(|\S+)");
  const QString plain = QString(text_).replace("≥", ">=").replace("≤", "<=").replace("≠", "!=");
  for (const QRegularExpressionMatch& term : kTerm.globalMatch(plain)) {
    QString name = unquoted(term.captured(1)).toLower();
    const QString relation = term.captured(2);
    const bool magnitude = name.size() > 2 && name.startsWith('|') && name.endsWith('|');
    if (magnitude) name = name.mid(1, name.size() - 2);
    const RowColumn* column = column_named(name, rows.columns());
    // File names such as "seed=3.png" are words.
    if (relation.isEmpty() || (!column && relation == "=")) {
      terms_.push_back(word_test(unquoted(term.captured()), rows));
    } else if (!column) {
      fault_ = QString("There is no column “%1”.").arg(name);
    } else if (!term.captured(3).isEmpty()) {  // Else it is still being typed.
      try {
        terms_.push_back(
            condition_test(*column, magnitude, relation, unquoted(term.captured(3)), rows));
      } catch (const Error& error) {
        fault_ = message_of(error);
      }
    }
  }
}

RowFilter::Verdict RowFilter::judge(size_t row) const {
  Verdict all = Verdict::yes;
  for (const RowTest& term : terms_) {
    all = std::min(all, term(row));
    if (all == Verdict::no) break;
  }
  return all;
}

}  // namespace ads
