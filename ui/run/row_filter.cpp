#include "ui/run/row_filter.h"

#include <cmath>

#include <QRegularExpression>

#include "core/base/error.h"
#include "core/figure/readouts.h"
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

struct FilterToken {
  enum class Kind { term, both, either, negation, open, close, end };
  Kind kind;
  QString text;  // As it was typed.
};

const QString& quoted_pattern() {
  static const QString kQuoted = R"(["“][^"”]*["”]?)";
  return kQuoted;
}

// Its groups are a condition's name, relation and value.
const QRegularExpression& term_pattern() {
  static const QRegularExpression kTerm("(" + quoted_pattern() +
                                        R"(|[^\s<>=!]+)\s*([<>!=]=|[<>=])\s*()" + quoted_pattern() +
                                        R"(|\S*)|)" + quoted_pattern() + R"(|\S+)");
  return kTerm;
}

std::vector<FilterToken> filter_tokens(QString rest) {
  using enum FilterToken::Kind;
  static const QMap<QString, FilterToken::Kind> kOperators{
      {"and", both}, {"&&", both},      {"&", both}, {"or", either}, {"||", either},
      {"|", either}, {"not", negation}, {"(", open}, {")", close}};
  static const QRegularExpression kOperator(R"(^([()]|(and|or|not|&&?|\|\|?)(?=[\s(]|$)))",
                                            QRegularExpression::CaseInsensitiveOption);
  std::vector<FilterToken> tokens;
  for (; !(rest = rest.trimmed()).isEmpty(); rest.remove(0, tokens.back().text.size())) {
    if (const QString word = kOperator.match(rest).captured(); !word.isEmpty()) {
      tokens.push_back({kOperators[word.toLower()], word});
      continue;
    }
    // A bracket that the term has opened is its own, as in "car(S)".
    QString text = term_pattern().match(rest).captured();
    while (text.endsWith(')') && text.count(')') > text.count('(')) text.chop(1);
    tokens.push_back({term, text});
  }
  tokens.push_back({end, {}});
  return tokens;
}

// `not` binds closest, and then `and`, which may be left out. What is not understood gives no test,
// and the rest still holds.
class FilterParser {
 public:
  FilterParser(const QString& text, const ListRows& rows)
      : tokens_(filter_tokens(text)), rows_(rows) {}

  RowTest parse() {
    constexpr size_t kMostTokens = 400;
    if (tokens_.size() > kMostTokens) return complain("The filter is too long.");
    RowTest test = any_of();
    while (take(close)) {
      complain("A “)” has no “(”.");
      test = joined(test, any_of(), RowVerdict::no);
    }
    return test;
  }
  const QString& fault() const { return fault_; }

 private:
  using enum FilterToken::Kind;

  // Either test decides by giving `decisive`.
  static RowTest joined(const RowTest& first, const RowTest& second, RowVerdict decisive) {
    if (!first || !second) return first ? first : second;
    return [=](size_t row) {
      const RowVerdict one = first(row);
      if (one == decisive) return one;
      return decisive == RowVerdict::no ? std::min(one, second(row)) : std::max(one, second(row));
    };
  }

  const FilterToken& next() const { return tokens_.at(at_); }
  bool starts_term() const {
    return next().kind == term || next().kind == negation || next().kind == open;
  }
  bool take(FilterToken::Kind kind) { return next().kind == kind && ++at_ > 0; }

  RowTest complain(const QString& fault) {
    if (fault_.isEmpty()) fault_ = fault;
    return {};
  }

  RowTest any_of() {
    RowTest test = all_of();
    while (take(either)) test = joined(test, all_of(), RowVerdict::yes);
    return test;
  }

  RowTest all_of() {
    RowTest test = one();
    while (take(both) || starts_term()) test = joined(test, one(), RowVerdict::no);
    return test;
  }

  RowTest one() {
    if (!starts_term()) {
      if (at_ > 0)
        return complain(QString("“%1” needs a term after it.").arg(tokens_[at_ - 1].text));
      return next().kind == end
                 ? RowTest()
                 : complain(QString("“%1” needs a term before it.").arg(next().text));
    }
    if (take(open)) {
      RowTest within = any_of();
      if (!take(close)) complain("A “(” is not closed.");
      return within;
    }
    if (!take(negation)) return term_test(tokens_[at_++].text);
    const RowTest negated = one();
    if (!negated) return {};
    return [negated](size_t row) {
      const RowVerdict verdict = negated(row);
      return verdict == RowVerdict::needs_result ? verdict : verdict_of(verdict == RowVerdict::no);
    };
  }

  RowTest term_test(const QString& text) {
    const QRegularExpressionMatch parts = term_pattern().match(text);
    QString name = unquoted(parts.captured(1)).toLower();
    const QString relation = parts.captured(2);
    const bool magnitude = name.size() > 2 && name.startsWith('|') && name.endsWith('|');
    if (magnitude) name = name.mid(1, name.size() - 2);
    const RowColumn* column = column_named(name, rows_.columns());
    if (!column) return word_or_fault(text, name);
    if (parts.captured(3).isEmpty()) return complain(QString("“%1” needs a value.").arg(text));
    try {
      return condition_test(*column, magnitude, relation, unquoted(parts.captured(3)), rows_);
    } catch (const Error& error) {
      return complain(message_of(error));
    }
  }

  // What looks like a condition is a word only if some row has it, as in "seed=3.png".
  RowTest word_or_fault(const QString& text, const QString& name) {
    static const QRegularExpression kCondition(R"(^[^"“]*[<>=!~]|^["“][^"”]*["”]\s*[<>=!])");
    RowTest test = word_test(unquoted(text), rows_);
    if (!text.contains(kCondition)) return test;
    for (size_t row = 0; row < rows_.list()->rows.size(); ++row) {
      if (test(row) == RowVerdict::yes) return test;
    }
    return complain(name.isEmpty() ? QString("“%1” is not understood.").arg(text)
                                   : QString("There is no column “%1”.").arg(name));
  }

  std::vector<FilterToken> tokens_;
  const ListRows& rows_;
  size_t at_ = 0;
  QString fault_;
};

}  // namespace

RowFilter::RowFilter(const QString& text, const ListRows& rows) : text_(text.simplified()) {
  QString plain = QString(text_).replace("≥", ">=").replace("≤", "<=").replace("≠", "!=");
  // A measure may be typed as the window labels it, such as "shape d".
  for (const Measure measure : kMeasures) {
    const QRegularExpression label(
        R"((?<![^\s(]))" + QRegularExpression::escape(measure_label(measure)) + R"((?=\s*[<>=!]))",
        QRegularExpression::CaseInsensitiveOption);
    plain.replace(label, measure_name(measure));
  }
  FilterParser parser(plain, rows);
  test_ = parser.parse();
  fault_ = parser.fault();
}

}  // namespace ads
