#include "core/run/row_filter.h"

#include <cmath>

#include <QRegularExpression>

#include "core/base/error.h"
#include "core/formats/number_reader.h"

namespace ads {
namespace {

using RowVerdict = RowFilter::Verdict;
using RowTest = std::function<RowVerdict(const RowFacts&)>;

// A column as a condition reads it: by either of the two.
struct FilterColumn {
  std::function<std::optional<double>(const RowFacts&)> number = {};
  std::function<QString(const RowFacts&)> text = {};
  bool of_result = false;
  char decimal_mark = '.';
};

RowVerdict verdict_of(bool holds) {
  return holds ? RowVerdict::yes : RowVerdict::no;
}

// Such as "unreliable" in "unreliable, corrected", where "reliable" is not.
bool starts_a_word(const QString& word, const QString& text) {
  return text.startsWith(word, Qt::CaseInsensitive) ||
         (text.contains(' ') && text.contains(' ' + word, Qt::CaseInsensitive));
}

// `status` as a results table spells it.
QString table_status(const RowFacts& facts) {
  if (!facts.result) return {};
  return facts.result->ok ? QStringLiteral("ok") : QStringLiteral("error");
}

RowTest word_test(const QString& word) {
  const bool may_be_status =
      starts_a_word(word, "reliable unreliable warning corrected failed ok error");
  return [=](const RowFacts& facts) {
    const PairRow& pair = facts.list.rows[facts.row];
    const auto has = [&](const QString& text) { return text.contains(word, Qt::CaseInsensitive); };
    if (has(pair.source) || has(pair.target) || has(pair.category) || has(facts.notes) ||
        std::ranges::any_of(pair.other_cells, has) || starts_a_word(word, facts.status) ||
        starts_a_word(word, facts.mark) || word == table_status(facts)) {
      return RowVerdict::yes;
    }
    return may_be_status && !facts.result ? RowVerdict::needs_result : RowVerdict::no;
  };
}

std::optional<FilterColumn> result_column(const QString& name, const QStringList& scores) {
  const auto number = [](auto read) { return FilterColumn{.number = read, .of_result = true}; };
  const auto text = [](auto read) { return FilterColumn{.text = read, .of_result = true}; };
  if (const std::optional<Measure> measure = measure_named(name == "θ" ? "theta" : name)) {
    return number(
        [m = *measure](const RowFacts& f) { return value_of(*f.result, f.convention, m); });
  }
  for (const Measure measure : kUncertainMeasures) {
    if (name != uncertainty_name(measure)) continue;
    return number([=](const RowFacts& f) {
      return f.result->measures[f.convention].uncertainty.of(measure);
    });
  }
  if (const qsizetype at = scores.indexOf(name); at >= 0)
    return number([at](const RowFacts& f) { return number_in(f.result->table_scores.value(at)); });
  if (name == "confidence") {
    return number([](const RowFacts& f) {
      return f.result->ok ? std::optional(f.result->confidence) : std::nullopt;
    });
  }
  if (name == "pck" || name == "iou")
    return number([](const RowFacts& f) { return truth_score(*f.result, f.list); });
  if (name == "message") return text([](const RowFacts& f) { return f.result->message; });
  if (name == "summary") return text([](const RowFacts& f) { return f.result->summary; });
  if (name == "same_object")
    return text([](const RowFacts& f) { return same_object_text(*f.result); });
  if (name == "finding") return text([](const RowFacts& f) { return f.result->finding; });
  return std::nullopt;
}

std::optional<FilterColumn> list_column(const QString& name, const PairList& list) {
  const auto text = [](auto read) { return FilterColumn{.text = read}; };
  for (int at = 0; at < list.other_headings.size(); ++at) {
    const QString heading = list.other_headings[at].toLower();
    if (heading == name || "list_" + heading == name) {
      return FilterColumn{
          .text = [at](const RowFacts& f) { return f.list.rows[f.row].other_cells[at]; },
          .decimal_mark = decimal_mark_in(list, at)};
    }
  }
  for (const auto& [key, member] : {std::pair("source", &PairRow::source),
                                    {"target", &PairRow::target},
                                    {"class", &PairRow::category}}) {
    if (name == key) return text([m = member](const RowFacts& f) { return f.list.rows[f.row].*m; });
  }
  for (const auto& [key, member] : {std::pair("status", &RowFacts::status),
                                    {"review", &RowFacts::mark},
                                    {"notes", &RowFacts::notes}}) {
    if (name == key) return text([m = member](const RowFacts& f) { return f.*m; });
  }
  if (name == "row" || name == "#")
    return FilterColumn{[](const RowFacts& f) { return static_cast<double>(f.row + 1); }};
  return std::nullopt;
}

bool relation_holds(const QString& relation, std::partial_ordering order) {
  if (relation.startsWith('!')) return std::is_neq(order);
  return (std::is_eq(order) && relation.contains('=')) ||
         (std::is_lt(order) && relation.contains('<')) ||
         (std::is_gt(order) && relation.contains('>'));
}

// A cell is compared as a number where the value is one, and else as text.
RowTest condition_test(const FilterColumn& column, bool magnitude, const QString& relation,
                       const QString& value) {
  static const QRegularExpression kUnit("[°×%]$");
  const std::optional<double> goal = number_in(QString(value).remove(kUnit));
  if (!goal && (column.number || magnitude))
    throw Error(QString("“%1” is not a number.").arg(value));
  return [=](const RowFacts& facts) {
    if (column.of_result && !facts.result) return RowVerdict::needs_result;
    if (!goal) {
      const QString text = column.text(facts);
      // An empty cell is neither less nor more than anything.
      if (text.isEmpty() && !value.isEmpty()) return verdict_of(relation == "!=");
      return verdict_of(relation_holds(relation, text.compare(value, Qt::CaseInsensitive) <=> 0));
    }
    const auto number =
        column.number ? column.number(facts) : number_in(column.text(facts), column.decimal_mark);
    if (!number) return verdict_of(!column.number && relation == "!=");
    return verdict_of(
        relation_holds(relation, (magnitude ? std::abs(*number) : *number) <=> *goal));
  };
}

QString unquoted(const QString& text) {
  static const QRegularExpression kQuote("[\"“”]");
  return QString(text).remove(kQuote);
}

}  // namespace

std::optional<double> truth_score(const PairResult& result, const PairList& list) {
  if (result.keypoints)
    return 100 * result.keypoints->pck(Stage::deformed, list.quoted_alpha(), list.pck_length);
  if (result.mask_iou) return (*result.mask_iou)[Stage::deformed];
  return std::nullopt;
}

char decimal_mark_in(const PairList& list, int column) {
  return decimal_mark_of(list.rows.size(), [&](size_t row) -> const QString& {
    return list.rows[row].other_cells[column];
  });
}

RowFilter::RowFilter(const QString& text, const PairList& list, const QStringList& score_headings)
    : text_(text.simplified()) {
  static const QString kQuoted = R"(["“][^"”]*["”]?)";
  static const QRegularExpression kTerm("(" + kQuoted + R"(|[^\s<>=!]+)\s*([<>!=]=|[<>=])\s*()" +
                                        kQuoted + R"(|\S*)|)" + kQuoted + R"(|\S+)");
  const QString plain = QString(text_).replace("≥", ">=").replace("≤", "<=").replace("≠", "!=");
  for (const QRegularExpressionMatch& term : kTerm.globalMatch(plain)) {
    QString name = unquoted(term.captured(1)).toLower();
    const QString relation = term.captured(2);
    const bool magnitude = name.size() > 2 && name.startsWith('|') && name.endsWith('|');
    if (magnitude) name = name.mid(1, name.size() - 2);
    std::optional<FilterColumn> column = result_column(name, score_headings);
    if (!column) column = list_column(name, list);
    // File names such as "seed=3.png" are words.
    if (relation.isEmpty() || (!column && relation == "=")) {
      terms_.push_back(word_test(unquoted(term.captured())));
    } else if (!column) {
      fault_ = QString("There is no column “%1”.").arg(name);
    } else if (!term.captured(3).isEmpty()) {  // Else it is still being typed.
      try {
        terms_.push_back(condition_test(*column, magnitude, relation, unquoted(term.captured(3))));
      } catch (const Error& error) {
        fault_ = message_of(error);
      }
    }
  }
}

RowFilter::Verdict RowFilter::judge(const RowFacts& facts) const {
  Verdict all = Verdict::yes;
  for (const Term& term : terms_) {
    all = std::min(all, term(facts));
    if (all == Verdict::no) break;
  }
  return all;
}

}  // namespace ads
