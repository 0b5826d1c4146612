#include "app/serve/inspections.h"

#include "core/analysis/inspection/escapes.h"
#include "core/figure/inspection_figure.h"
#include "core/store/json_fields.h"

namespace ads {
namespace {

cv::Mat1b array_of_bytes(const QByteArray& bytes) {
  cv::Mat1b array(1, static_cast<int>(bytes.size()));
  std::ranges::copy(bytes, array.data);
  return array;
}

std::optional<double> number_if_given(const Field& field) {
  return field.absent() ? std::nullopt : std::optional(field.number(-HUGE_VAL, HUGE_VAL));
}

// A text is a file's path, unless an array has that name.
GivenImage image_given(const Field& field, const std::map<QString, cv::Mat>& arrays) {
  if (field.absent()) return {};
  const auto array = arrays.find(field.text());
  return {field.text(), array == arrays.end() ? cv::Mat() : array->second};
}

Message state_of(const Inspector& inspector) {
  const LimitChoice& choice = inspector.limit_choice();
  return {{{"checksum", inspector.checksum()},
           {"limit", inspector.limit()},
           {"by_hand", choice.by_hand.has_value()},
           {"false_alarms", choice.false_alarms},
           {"good_count", static_cast<int>(inspector.good_count())},
           {"warnings", QJsonArray::fromStringList(inspector.warnings())}}};
}

Message escapes_reply(const Inspector& inspector, const Message& request) {
  std::vector<Judgement> faulty;
  for (const double anomaly : Field(request.fields)["anomalies"].numbers()) {
    faulty.push_back({.image = {},
                      .verdict = std::isnan(anomaly) ? Verdict::unsure : Verdict::fail,
                      .anomaly = anomaly});
  }
  const EscapeCheck check = check_escapes(inspector, faulty);
  QJsonArray rows;
  for (const auto& [limit, escapes, good_failed, note] : check.rows) {
    rows << QJsonObject{{"limit", limit},
                        {"escapes", static_cast<int>(escapes)},
                        {"good_failed", static_cast<int>(good_failed)},
                        {"note", note}};
  }
  return {{{"rows", rows}, {"summary", check.sentence()}},
          {{"plot", array_of_bytes(png_of(escape_plot(check)))}}};
}

}  // namespace

std::optional<Message> Inspections::answer(const QString& task, const Message& request) {
  if (task == "hold") {
    for (const auto& [name, array] : request.arrays) held_[name] = array;
    return Message();
  }
  if (task == "learn") return learn(request);
  if (!QStringList{"limit", "judge", "escapes", "save_reference"}.contains(task)) return {};
  const std::optional<Inspector> inspector = inspector_of(request);
  if (!inspector) return Message{{{"unknown", true}}};
  if (task == "judge") return judge(*inspector, request);
  if (task == "escapes") return escapes_reply(*inspector, request);
  if (task == "save_reference") save_reference(*inspector, Field(request.fields)["path"].text());
  return state_of(*inspector);
}

Message Inspections::learn(const Message& request) {
  const std::map<QString, cv::Mat> arrays = std::exchange(held_, {});
  const Field fields(request.fields);
  InspectionSetup setup{.drawn_on = image_given(fields["drawn_on"], arrays),
                        .region = image_given(fields["region"], arrays),
                        .ignored = image_given(fields["ignore"], arrays),
                        .reference = image_given(fields["reference"], {}).path,
                        .false_alarms = number_if_given(fields["false_alarms"]),
                        .limit = number_if_given(fields["limit"])};
  for (const Field& one : fields["good"].items()) setup.good.push_back(image_given(one, arrays));
  const Inspector& inspector = keep(inspector_for(runner_, setup, method_));
  Message reply = state_of(inspector);
  reply.arrays["reference"] = array_of_bytes(inspector.file_bytes());
  return reply;
}

const Inspector& Inspections::keep(const Inspector& inspector) {
  constexpr size_t kMostLoaded = 4;
  std::erase_if(loaded_,
                [&](const Inspector& one) { return one.checksum() == inspector.checksum(); });
  if (loaded_.size() == kMostLoaded) loaded_.pop_back();
  return loaded_.emplace_front(inspector);
}

std::optional<Inspector> Inspections::inspector_of(const Message& request) {
  const Field fields(request.fields);
  std::optional<Inspector> inspector;
  if (const auto sent = request.arrays.find("reference"); sent != request.arrays.end()) {
    const cv::Mat& bytes = sent->second;
    inspector.emplace("reference",
                      QByteArray(bytes.ptr<char>(), static_cast<qsizetype>(bytes.total())));
    inspector->check_engine(runner_.engines(method_.engine).info());
    inspector->set_most_findings(method_.findings);
  } else if (const auto known =
                 std::ranges::find(loaded_, fields["checksum"].text(), &Inspector::checksum);
             known != loaded_.end()) {
    inspector = *known;
  } else {
    return {};
  }
  keep(*inspector);
  inspector->set_limit({number_if_given(fields["false_alarms"]).value_or(kUsualFalseAlarms),
                        number_if_given(fields["limit"])});
  return inspector;
}

Message Inspections::judge(const Inspector& inspector, const Message& request) const {
  const Field fields(request.fields);
  Inspected part =
      inspector.inspect(runner_, part_for(inspector, image_given(fields["part"], request.arrays)));
  std::vector<Finding>& findings = part.judgement.findings;
  findings.resize(std::min<size_t>(findings.size(), method_.findings));
  Message reply{
      {{"verdict", to_json(part.judgement, convention_)}, {"anomaly", part.judgement.anomaly}}};
  if (part.pictures.map.empty()) return reply;
  reply.arrays["map"] = part.pictures.map_at_part_size();
  if (request.fields["figure"].toBool())
    reply.arrays["figure"] = array_of_bytes(png_of(verdict_figure(part, method_.findings)));
  return reply;
}

}  // namespace ads
