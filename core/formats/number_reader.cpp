#include "core/formats/number_reader.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <QLocale>
#include <QRegularExpression>

namespace ads {
namespace {

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// One to three digits, not starting with 0, then the mark and exactly three more.
bool could_be_thousands(std::string_view text, size_t mark) {
  const size_t first = text.starts_with('-') ? 1 : 0;
  return mark > first && mark - first <= 3 && text[first] != '0' && text.size() == mark + 4;
}

// As a spreadsheet may show it: with wide digits, with a loss in brackets, or with thousands marked
// in a way that cannot be a decimal mark.
std::string without_formatting(std::string_view shown) {
  static const QRegularExpression kNegative(R"(^(?|\((.+)\)|(.+)-)$)");
  static const QRegularExpression kGrouped(
      R"(^-?\d{1,3}(?|([ '’])\d{3}(?:\1\d{3})*(?:[.,]\d+)?|([.,])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+|([.,])\d{3}(?:\1\d{3})+)$)");
  QString text = QString::fromUtf8(shown).normalized(QString::NormalizationForm_KC);
  text.replace(u'−', '-').replace(kNegative, R"(-\1)");
  if (const auto grouped = kGrouped.match(text); grouped.hasMatch())
    text.remove(grouped.captured(1));
  return text.toStdString();
}

bool is_plain_number(std::string_view text) {
  return text.find_first_not_of("0123456789.,eE+-") == std::string_view::npos &&
         !text.ends_with('-') && text.find_first_of(".,") == text.find_last_of(".,");
}

}  // namespace

std::optional<double> number_in(const QString& cell) {
  bool numeric = false;
  const double value = QString(cell).replace(',', '.').replace(u'−', '-').toDouble(&numeric);
  return numeric && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> number_in(const QString& cell, char decimal_mark) {
  static const QRegularExpression kThousandsGap(R"((?<=\d)[ '’](?=\d{3}\b))");
  static const QLocale kWithPoints(QLocale::English);
  static const QLocale kWithCommas(QLocale::German);
  bool numeric = false;
  const QString text = cell.normalized(QString::NormalizationForm_KC).remove(kThousandsGap);
  const double value = (decimal_mark == ',' ? kWithCommas : kWithPoints).toDouble(text, &numeric);
  return numeric && std::isfinite(value) ? value : number_in(text);
}

char decimal_mark_of(size_t rows, const std::function<const QString&(size_t)>& cell) {
  static const QRegularExpression kDecimalComma(
      R"(^[-+−]?((0?|\d{4,}|[\d.]*[.\s\x{a0}\x{202f}]\d{3}),\d+|\d+,(\d\d?|\d{4,}))$)");
  for (size_t row = 0; row < rows; ++row) {
    if (cell(row).contains(',') && kDecimalComma.match(cell(row)).hasMatch()) return ',';
  }
  return '.';
}

std::optional<bool> flag_in(const QString& cell) {
  const QString text = cell.toLower();
  if (text.isEmpty() || text == "false" || text == "no" || number_in(text) == 0) return false;
  if (text == "true" || text == "yes" || number_in(text) == 1) return true;
  return std::nullopt;
}

std::optional<double> NumberReader::read(std::string_view text, int line) {
  text = trimmed(text);
  if (text.empty() || text == "NA" || text == "N/A" || text == "n/a" || text == "#N/A")
    return std::nan("");
  if (text.starts_with('+')) text.remove_prefix(1);

  std::string plain;
  if (!is_plain_number(text)) text = plain = without_formatting(text);

  std::string with_point;
  const auto* mark = std::ranges::find_if(text, [](char c) { return c == '.' || c == ','; });
  if (mark != text.end()) {
    const size_t at = mark - text.begin();
    Mark& seen = *mark == '.' ? point_ : comma_;
    if (!could_be_thousands(text, at)) {
      seen.surely_decimal = true;
    } else if (seen.doubtful_line == 0) {
      seen.doubtful_line = line;
      seen.doubtful_text = text;
    }
    if (*mark == ',') text = with_point.assign(text).replace(at, 1, ".");
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || std::isinf(value)) return std::nullopt;
  return value;
}

QString NumberReader::doubt() const {
  const bool commas = comma_.surely_decimal ||
                      (separator_ == ';' && !point_.surely_decimal && comma_.doubtful_line > 0);
  const Mark& other = commas ? point_ : comma_;
  if (other.doubtful_line == 0 || other.surely_decimal) return {};
  return QString(
             "line %1: “%2” could be a decimal or a thousand. Save the list with one decimal "
             "mark and no thousands separators")
      .arg(other.doubtful_line)
      .arg(QString::fromStdString(other.doubtful_text));
}

}  // namespace ads
