#include "core/analysis/inspection/escapes.h"

#include <algorithm>
#include <cmath>

namespace ads {

EscapeCheck::Row EscapeCheck::at(double other_limit) const {
  const auto above = [&](const std::vector<double>& anomalies) -> size_t {
    return std::ranges::count_if(anomalies, [&](double one) { return one > other_limit; });
  };
  return {other_limit, faulty.size() - above(faulty), above(good)};
}

QString EscapeCheck::sentence() const {
  if (faulty.empty() && unsure == 0)
    return QString("%1 of %2 good parts would fail at the limit of %3.")
        .arg(at(limit).good_failed)
        .arg(good.size())
        .arg(limit, 0, 'f', 2);
  QString text = QString("%1 of %2 known faulty parts would escape at the limit of %3.")
                     .arg(escaped.size())
                     .arg(faulty.size())
                     .arg(limit, 0, 'f', 2);
  if (unsure > 0) text += QString(" Another %1 cannot be judged.").arg(unsure);
  return text;
}

std::vector<QStringList> EscapeCheck::table() const {
  std::vector<QStringList> cells{{"limit", "faulty that escape", "good that fail", ""}};
  const auto share = [](size_t count, size_t all) {
    return all == 0 ? "–" : QString("%1 of %2").arg(count).arg(all);
  };
  for (const Row& row : rows) {
    cells.push_back({QString::number(row.limit, 'f', 2), share(row.escapes, faulty.size()),
                     share(row.good_failed, good.size()), row.note});
  }
  return cells;
}

EscapeCheck check_escapes(const Inspector& inspector, const std::vector<Judgement>& faulty) {
  EscapeCheck check;
  check.limit = inspector.limit();
  for (const GoodPart& part : inspector.reference().good) {
    if (inspector.good_count() > 1) check.good.push_back(part.anomaly);
  }
  for (const Judgement& part : faulty) {
    if (part.verdict == Verdict::unsure) {
      ++check.unsure;
      continue;
    }
    check.faulty.push_back(part.anomaly);
    if (part.anomaly <= check.limit) check.escaped << part.image;
  }

  const auto add = [&](double limit, const QString& note) {
    auto row = std::ranges::find(check.rows, limit, &EscapeCheck::Row::limit);
    if (row == check.rows.end()) row = check.rows.insert(row, check.at(limit));
    row->note += (row->note.isEmpty() ? "" : "; ") + note;
  };
  add(check.limit, "in use");
  for (const int percent : {1, 5, 20})
    add(inspector.limit_at(percent / 100.0), QString("for %1% false alarms").arg(percent));
  if (!check.faulty.empty()) {
    // Rounded down, so that it can be given by hand as it is shown.
    const double tight = (std::ceil(100 * std::ranges::min(check.faulty)) - 1) / 100;
    if (tight > 0) add(tight, "the highest at which none escapes");
  }
  std::ranges::sort(check.rows, {}, &EscapeCheck::Row::limit);
  return check;
}

}  // namespace ads
