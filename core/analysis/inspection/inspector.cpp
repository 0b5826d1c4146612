#include "core/analysis/inspection/inspector.h"

#include <algorithm>
#include <cmath>

#include <QFileInfo>

#include "core/analysis/inspection/anomaly_map.h"
#include "core/base/sampling.h"
#include "core/formats/image_folder.h"

namespace ads {
namespace {

std::vector<NamedImage> good_images(const InspectionSpec& spec, QStringList& warnings) {
  std::vector<NamedImage> good;
  if (!spec.good_folder.isEmpty()) {
    const ImageFolder folder = scan_for_images(spec.good_folder);
    if (folder.paths.isEmpty())
      throw cannot_read(spec.good_folder, "it holds no images of good parts");
    warnings << folder.warnings;
    const QStringList paths = folder.whole_paths(spec.good_folder);
    for (qsizetype i = 0; i < paths.size(); ++i) good.push_back({folder.paths[i], {paths[i]}});
  }
  for (const ImageSpec& image : spec.good) {
    QString name = QFileInfo(image.path).fileName();
    if (std::ranges::count(good, name, &NamedImage::name) > 0)
      name += QString(" (%1)").arg(good.size() + 1);
    good.push_back({name, image});
  }
  if (good.empty()) throw Error("An inspection needs a good part at least.");
  if (good.size() > kMostGoodParts) {
    warnings << QString("Of the %1 good parts, %2 are used, evenly spaced.")
                    .arg(good.size())
                    .arg(kMostGoodParts);
  }
  return evenly_spaced(good, kMostGoodParts);
}

// What learning rests on beside the method: files by their paths, and the rest as a text.
struct LearningInputs {
  QStringList images;
  QStringList masks;
  QString rest;

  void add(const QString& name, const ImageSpec& image) {
    if (image.on_disk()) images << image.path;
    if (image.mask.names_file()) masks << image.mask.path;
    rest += name + (image.mask.empty() ? " " : " mask ") + choices_key({.images = {image}}) + '\n';
  }
};

}  // namespace

Inspector::Inspector(const Runner& runner, const InspectionSpec& spec) : origin_(spec.good_folder) {
  const std::vector<NamedImage> good = good_images(spec, folder_warnings_);
  LearningInputs inputs;
  for (const auto& [name, image] : good) inputs.add(name, image);
  const Regions& regions = spec.regions;
  inputs.add(QFileInfo(regions.drawn_on.path).fileName(), regions.drawn_on);
  for (const MaskSpec& mask : {regions.region, regions.ignored}) inputs.add({}, {.mask = mask});

  // A part is read as the good ones are, whatever other parts there may be.
  Method method = spec.method;
  if (const White white = runner.white_of(inputs.images, method.white); white.value > 0)
    method.white = white;
  method.findings = kListedFindings;
  const QStringList files = inputs.images + inputs.masks;
  const QString stamps = stamps_of_files(files);
  // Masks that are only in memory have no key.
  const bool lasts = !regions.region.pixels && !regions.ignored.pixels;
  const auto learn = [&] {
    const QByteArray body = reference_body(learn_reference(runner, good, regions, method));
    cv::Mat1b bytes(1, static_cast<int>(body.size()));  // Which the store packs in one piece.
    std::ranges::copy(body, bytes.data);
    return bytes;
  };
  const cv::Mat1b body = runner.kept("reference " + inputs.rest, method, files, learn,
                                     [&](const cv::Mat1b&) { return lasts; });
  adopt(QByteArray(body.ptr<char>(), body.cols));
  if (stamps_of_files(files) != stamps)
    throw Error("The good parts’ images changed while they were learnt.");
  set_most_findings(spec.method.findings);
  set_limit({});
}

Inspector::Inspector(const QString& path, const QByteArray& bytes) : origin_(path) {
  try {
    const ReferenceFile file = parse_reference_file(bytes);
    adopt(file.body);
    set_limit(file.limit);
  } catch (const Error& error) {
    throw cannot_read(path, message_of(error));
  }
}

// What has just been learnt is read from its bytes too, so it judges exactly as its file will.
void Inspector::adopt(const QByteArray& body) {
  reference_ = std::make_shared<const Reference>(read_reference_body(body));
  body_ = body;
  checksum_ = reference_checksum(body);
  method_ = reference_->method;
  exemplar_ = Pipeline(1).load({.images = {reference_->exemplar}, .method = method_}).source;
}

double Inspector::limit_at(double false_alarms) const {
  std::vector<double> anomalies;
  for (const GoodPart& part : reference_->good) anomalies.push_back(part.anomaly);
  return limit_for(anomalies, false_alarms);
}

void Inspector::set_limit(const LimitChoice& choice) {
  if (std::isnan(choice.false_alarms) || choice.false_alarms < 1e-9 || choice.false_alarms > 0.5)
    throw Error("The share of false alarms must be above 0 and up to 0.5, such as 0.05.");
  if (choice.by_hand && (*choice.by_hand < 1e-9 || !std::isfinite(*choice.by_hand)))
    throw Error("The limit must be a number above 0, such as 1.2.");
  choice_ = choice;
  limit_ = choice.by_hand ? *choice.by_hand : limit_at(choice.false_alarms);
}

QStringList Inspector::warnings() const {
  constexpr size_t kFew = 5;
  QStringList all = folder_warnings_ + reference_->warnings;
  const int needed = good_parts_needed(choice_.false_alarms);
  const size_t count = good_count();
  if (choice_.by_hand || std::cmp_greater_equal(count, needed)) return all;
  const QString few = count == 1 ? "One good part is" : QString("%1 good parts are").arg(count);
  const QString meaning =
      count == 1      ? "It shows nothing of how parts vary, so the limit is a guess: plain damage "
                        "fails, slight flaws may pass, and good parts that differ may fail."
      : count <= kFew ? "The limit is rough: slight flaws may pass, and good parts may fail more "
                        "often."
                      : "The limit is an estimate, and good parts may fail more often.";
  return all << QString("%1 too few to hold false alarms to %2%: that takes %3. %4")
                    .arg(few)
                    .arg(100 * choice_.false_alarms)
                    .arg(needed)
                    .arg(meaning);
}

void Inspector::check_engine(const EngineInfo& engine) const {
  if (model_name(engine) == reference_->model) return;
  throw Error(QString("The reference was learnt with the model “%1”, not with “%2”.")
                  .arg(reference_->model, model_name(engine)));
}

PairList Inspector::list_of(const QStringList& parts) const {
  PairList list = one_against_many(PairList::Kind::parts, "good parts", origin_, parts);
  for (PairRow& row : list.rows) row.category.clear();
  list.common_source = exemplar_;
  list.white = method_.white;
  return list;
}

Inspected Inspector::inspect(const Runner& runner, const ImageSpec& part) const {
  return examined(runner, part, true);
}

Inspected Inspector::examined(const Runner& runner, const ImageSpec& part, bool pictured) const {
  const PairSpec pair{.images = {exemplar_.spec, part}, .method = method_};
  const bool whole = exemplar_.mask->is_whole();
  Inspected result{
      {.image = part.path, .mask_origin = whole ? MaskOrigin::whole_image : MaskOrigin::automatic}};
  try {
    runner.with_images(pair, exemplar_, [&](const LoadedPair& images) {
      const Examination made = examine(runner, pair, images, *reference_);
      result.judgement = verdict_on(made, images.target.warnings);
      if (pictured) result.pictures = pictures_of(made, *reference_, limit_);
    });
  } catch (const Error& error) {
    result.judgement.reason = message_of(error);
  }
  result.judgement.limit = limit_;
  result.judgement.reference = checksum_;
  return result;
}

Judgement Inspector::judge(const Runner& runner, const QString& path) const {
  const QString stamps = stamps_of_files({path});
  std::optional<Judgement> fresh;
  const auto kept_under = [&](const QString& basis) {
    return runner.kept(
        "judgement " + basis + path, method_, {path},
        [&] { return fresh ? *fresh : fresh.emplace(examined(runner, {path}, false).judgement); },
        [&](const Judgement& made) { return made.score && stamps_of_files({path}) == stamps; });
  };
  // This may have been judged by another limit. That changes the words only where a part fails.
  Judgement judgement = kept_under(checksum_);
  if (judgement.score) judgement.score = judgement.anomaly / limit_;
  judgement.limit = limit_;
  if (judgement.verdict == Verdict::fail || judgement.score > 1) judgement = kept_under(key());
  if (std::ssize(judgement.findings) > method_.findings)
    judgement.findings.resize(method_.findings);
  return judgement;
}

Judgement Inspector::verdict_on(const Examination& made, const QStringList& file_warnings) const {
  const Comparison& comparison = *made.comparison;
  Judgement judgement{.image = comparison.inputs.target.name,
                      .verdict = Verdict::pass,
                      .score = made.anomaly() / limit_,
                      .findings = findings_of(made, *reference_, limit_),
                      .measures = comparison.measures,
                      .confidence = comparison.confidence,
                      .mask_origin = comparison.alignment.mask_origin,
                      .anomaly = made.anomaly(),
                      .cues = made.cues,
                      .nearest = reference_->good.at(nearest_good_part(made, *reference_)).name};
  QStringList remarks;
  if (!judgement.findings.empty()) {
    judgement.verdict = Verdict::fail;
    remarks << judgement.findings[0].text;
  } else if (is_cut_off(made, *reference_)) {
    judgement.verdict = Verdict::unsure;
    remarks << "Some of it is out of the picture.";
  }
  if (!comparison.reliable()) {
    remarks << (made.places ? "It cannot be aligned with certainty."
                            : "It cannot be aligned, so only its patches are judged.");
    if (reference_->frame.is_drawn_on()) remarks << "The regions may be misplaced.";
  }
  for (const QString& remark : remarks + file_warnings) {
    if (!judgement.reason.isEmpty())
      judgement.reason += judgement.reason.endsWith('.') ? " " : ". ";
    judgement.reason += remark;
  }
  return judgement;
}

}  // namespace ads
