#include <QJsonDocument>

#include "core/analysis/inspection/escapes.h"
#include "core/api/conversions.h"
#include "core/api/inspector_state.h"
#include "core/api/pixels.h"

namespace ads {
namespace {

GivenImage given_image(const Comparer::Image& image, const QString& name) {
  if (!image.pixels) return {path_text(image.path)};
  return {name, array_of(*image.pixels, name)};
}

InspectionSetup setup_within(const Comparer::Setup& setup) {
  InspectionSetup within{.drawn_on = given_image(setup.drawn_on, "part drawn on"),
                         .region = given_image(setup.region, "region mask"),
                         .ignored = given_image(setup.ignore, "ignore mask"),
                         .reference = path_text(setup.reference),
                         .false_alarms = setup.false_alarms,
                         .limit = setup.limit};
  for (const Comparer::Image& image : setup.good)
    within.good.push_back(given_image(image, QString("good part %1").arg(within.good.size() + 1)));
  return within;
}

}  // namespace

Comparer::Inspector::State::State(std::shared_ptr<Engine> shared, const Setup& setup,
                                  const Method& method, Convention of_measures)
    : engine(std::move(shared)),
      convention(of_measures),
      runner{pipeline, only(*engine)},
      inspector(inspector_for(runner, setup_within(setup), method)) {}

Comparer::Inspector::Inspector(std::unique_ptr<State> state) : state_(std::move(state)) {}
Comparer::Inspector::Inspector(Inspector&&) noexcept = default;
Comparer::Inspector& Comparer::Inspector::operator=(Inspector&&) noexcept = default;
Comparer::Inspector::~Inspector() = default;

Comparer::Verdict Comparer::Inspector::judge(const Image& part) const {
  return with_plain_errors([&] {
    const ads::Inspector& inspector = state_->inspector;
    auto [judgement, pictures] =
        inspector.inspect(state_->runner, part_for(inspector, given_image(part, "part")));
    judgement.findings.resize(
        std::min<size_t>(judgement.findings.size(), inspector.method().findings));
    Verdict verdict;
    verdict.verdict = verdict_name(judgement.verdict).toStdString();
    verdict.score = judgement.score;
    verdict.reason = judgement.reason.toStdString();
    for (const ads::Finding& found : judgement.findings)
      verdict.findings.push_back(public_finding(found));
    if (!pictures.map.empty()) verdict.map = map_of<float>(pictures.map_at_part_size());
    verdict.nearest = judgement.nearest.toStdString();
    verdict.mirrored = judgement.measures.object.pose.mirrored;
    verdict.json = QJsonDocument(to_json(judgement, state_->convention)).toJson().toStdString();
    return verdict;
  });
}

std::vector<Comparer::Escapes> Comparer::Inspector::check(const std::vector<Image>& faulty) const {
  return with_plain_errors([&] {
    const ads::Inspector& inspector = state_->inspector;
    std::vector<Judgement> judgements;
    for (const Image& part : faulty) {
      const ImageSpec image = part_for(inspector, given_image(part, "part"));
      judgements.push_back(inspector.inspect(state_->runner, image).judgement);
    }
    const EscapeCheck check = check_escapes(inspector, judgements);
    std::vector<Escapes> rows;
    rows.reserve(check.rows.size());
    for (const auto& [limit, escapes, good_failed, note] : check.rows)
      rows.push_back({limit, escapes, check.unsure, good_failed, note.toStdString()});
    return rows;
  });
}

void Comparer::Inspector::save(const std::filesystem::path& path) const {
  with_plain_errors([&] { save_reference(state_->inspector, path_text(path)); });
}

void Comparer::Inspector::set_limit(double limit) {
  with_plain_errors([&] { state_->inspector.set_limit({.by_hand = limit}); });
}

double Comparer::Inspector::limit() const {
  return state_->inspector.limit();
}

std::string Comparer::Inspector::reference() const {
  return state_->inspector.checksum().toStdString();
}

std::vector<std::string> Comparer::Inspector::warnings() const {
  std::vector<std::string> texts;
  for (const QString& text : state_->inspector.warnings()) texts.push_back(text.toStdString());
  return texts;
}

}  // namespace ads
