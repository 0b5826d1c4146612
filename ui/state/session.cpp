#include "ui/state/session.h"

#include "ui/state/edit.h"

namespace ads {

Session::Session(PairWorker& worker, const Method& method)
    : worker_(worker),
      usual_quality_(method.quality),
      usual_white_(method.white),
      shown_{{.method = method}} {
  connect(&worker, &PairWorker::progressed, this, &Session::announce);
  connect(&worker, &PairWorker::files_changed, this, &Session::reload);
  connect(&worker, &PairWorker::readiness_changed, this, &Session::readiness_changed);
  connect(&history_, &QUndoStack::cleanChanged, this, &Session::edited);
  worker.amend = [this](std::shared_ptr<const Comparison> comparison) {
    if (!verdict()) return ads::edited(std::move(comparison), shown_.finding_edits);
    Comparison judged = *comparison;
    judged.findings = verdict()->findings;
    return std::make_shared<const Comparison>(std::move(judged));
  };
}

Session::~Session() {
  history_.disconnect(this);
}

bool Session::open(PairRequest request) {
  // The list's copy of the row on show would be out of date after the next edit.
  if (request.row && request.row == shown_.row && has_pair()) {
    read_again(shown_.pair.images, false);
    emit shown_again();
    return true;
  }
  if (!may_leave()) return false;
  edited_since_asking_ = false;
  coming_ = std::move(request);
  read_coming();
  return true;
}

void Session::set_input(Side side, const ImageSpec& image) {
  PairRequest request{{latest_images_}};
  request.pair.images[side] = image;
  open(request);
}

void Session::swap() {
  PairRequest request{.pair = {{latest_images_.target, latest_images_.source}},
                      .keypoints = coming_ ? coming_->keypoints : shown_.keypoints};
  for (Match& pair : request.keypoints) std::swap(pair.in_source, pair.in_target);
  open(request);
}

Method Session::method_for(const PairRequest& request) const {
  Method method = request.keeps_method
                      ? request.pair.method
                      : Method{engine(),   request.quality.value_or(usual_quality_),
                               pose(),     request.pair.method.white,
                               findings(), assumptions()};
  if (method.white.value == 0) method.white = usual_white_;
  return method;
}

void Session::read_coming() {
  latest_images_ = coming_->pair.images;
  PairSpec pair = coming_->pair;
  pair.method = method_for(*coming_);
  const auto done = [this](PairWorker::Reading reading) {
    // This is the one place where edits are dropped, so none may have come since the user agreed.
    const PairRequest request = *coming_;
    if (!edited_since_asking_ || may_leave()) return replace_pair(request, std::move(reading));
    stay();
    emit stayed();
  };
  const auto failed = [this](const QString& message) {
    const std::optional<size_t> row = coming_->row;
    // The list has moved on to that row, so the last result must not pass for its own.
    const bool moves_on = row && (!edited_since_asking_ || may_leave());
    moves_on ? replace_pair({.pair = {}, .row = row}, {}) : stay();
    if (row && !moves_on) emit stayed();
    emit unreadable(message, row);
  };
  worker_.read(pair, false, done, failed);
  emit changed();
}

void Session::replace_pair(PairRequest request, PairWorker::Reading reading) {
  const Method before = shown_.pair.method;
  request.pair.method = method_for(request);
  request.keeps_method = false;
  request.pair.corrections = request.pair.corrections.fitted_to(sizes_of(reading.images));
  reading.scene.keypoints = request.keypoints;
  coming_.reset();
  reload_put_off_ = false;
  shown_ = std::move(request);
  latest_images_ = shown_.pair.images;
  worker_.show(reading);
  worker_.compute(shown_.pair);
  history_.clear();
  if (engine() != before.engine || pose() != before.pose || assumptions() != before.assumptions)
    emit engine_changed();
  emit opened();
  emit edited();
  announce();
}

void Session::stay() {
  coming_.reset();
  latest_images_ = shown_.pair.images;
  if (std::exchange(reload_put_off_, false)) reload();
  announce();
}

void Session::set_mask(const QString& path, Side side) {
  if (coming_) {
    coming_->pair.images[side].mask = {path};
    return read_coming();
  }
  BySide<ImageSpec> images = latest_images_;
  images[side].mask = {path};
  read_again(images, false);
}

void Session::reload() {
  if (coming_) {
    reload_put_off_ = true;
    return;
  }
  BySide<ImageSpec> images = latest_images_;
  for (const Side side : kSides) images[side].mask.prefer_file();
  read_again(images, true);
}

void Session::read_again(const BySide<ImageSpec>& images, bool afresh) {
  coming_.reset();
  reload_put_off_ = false;
  latest_images_ = images;
  PairSpec pair = shown_.pair;
  pair.images = images;
  const auto done = [this](PairWorker::Reading reading) {
    const bool other_mask = std::ranges::any_of(kSides, [this](Side side) {
      return latest_images_[side].mask.path != shown_.pair.images[side].mask.path;
    });
    shown_.unsaved |= other_mask && !shown_.document_path.isEmpty();
    shown_.pair.images = latest_images_;
    shown_.pair.corrections = corrections().fitted_to(sizes_of(reading.images));
    reading.scene.keypoints = shown_.keypoints;
    const QStringList rewritten = worker_.show(reading);
    worker_.compute(shown_.pair);
    emit reloaded(rewritten);
    emit edited();
    announce();
  };
  worker_.read(pair, afresh, done, [this](const QString& message) {
    stay();
    emit unreadable(message, std::nullopt);
  });
  emit changed();
}

void Session::set_engine(const QString& name) {
  if (name == engine()) return;
  shown_.pair.method.engine = name;
  worker_.cancel_download();
  worker_.compute(shown_.pair);
  emit engine_changed();
  announce();
}

void Session::set_pose(PoseModel pose) {
  if (pose == this->pose()) return;
  shown_.pair.method.pose = pose;
  follow_method();
}

void Session::set_assumptions(const Assumptions& assumptions) {
  if (std::exchange(shown_.pair.method.assumptions, assumptions) != assumptions) follow_method();
}

void Session::follow_method() {
  shown_.unsaved |= !shown_.document_path.isEmpty();
  worker_.compute(shown_.pair);
  emit engine_changed();
  emit edited();
  announce();
}

void Session::set_findings(int most) {
  if (most == findings()) return;
  shown_.pair.method.findings = most;
  worker_.compute(shown_.pair);
  announce();
}

void Session::set_rows_are_saved(bool saved) {
  if (std::exchange(rows_are_saved_, saved) != saved) emit edited();
}

void Session::set_quality(Quality quality) {
  if (quality == shown_.pair.method.quality) return;
  shown_.quality = shown_.pair.method.quality = quality;
  shown_.unsaved |= !shown_.document_path.isEmpty();
  worker_.compute(shown_.pair);
  emit edited();
  announce();
}

void Session::retry() {
  worker_.compute(shown_.pair);
  announce();
}

const Judged* Session::verdict() const {
  const auto& [source, target] = shown_.pair.images;
  const bool as_judged =
      corrections().empty() && !source.mask.names_file() && !target.mask.names_file();
  return shown_.judged && as_judged ? &*shown_.judged : nullptr;
}

void Session::set_verdict(std::optional<Judged> judged) {
  const auto words = [](const auto& of) { return of ? of->sentence + of->basis : QString(); };
  if (words(judged) == words(shown_.judged)) return;
  shown_.judged = std::move(judged);
  retry();
}

void Session::leave_list() {
  if (shown_.row) {
    shown_.unsaved = false;  // Its review has it, or the user has been asked.
    history_.setClean();
  }
  shown_.row.reset();
  set_verdict({});
  emit edited();
  if (!coming_ || !coming_->row) return announce();
  worker_.stop_reading();
  stay();
}

void Session::correct(const Corrections& corrections, const QString& description, int gesture) {
  if (corrections == this->corrections()) return;
  history_.push(new Edit(description, std::bind_front(&Session::apply, this, corrections),
                         std::bind_front(&Session::apply, this, this->corrections()), gesture));
}

void Session::apply(const Corrections& corrections) {
  shown_.pair.corrections = corrections.fitted_to(sizes_of(images()));
  edited_since_asking_ = true;
  worker_.compute(shown_.pair);
  emit edited();
  announce();
}

void Session::edit_findings(const FindingEdits& edits, const QString& description) {
  if (edits == shown_.finding_edits) return;
  history_.push(
      new Edit(description, std::bind_front(&Session::apply_finding_edits, this, edits),
               std::bind_front(&Session::apply_finding_edits, this, shown_.finding_edits)));
}

void Session::apply_finding_edits(const FindingEdits& edits) {
  shown_.finding_edits = edits;
  edited_since_asking_ = true;
  worker_.amend_again();
  emit edited();
  announce();
}

void Session::set_notes(const QString& notes) {
  if (notes == shown_.notes) return;
  shown_.notes = notes;
  shown_.unsaved = true;
  edited_since_asking_ = true;
  emit edited();
}

void Session::set_annotations(const Annotations& annotations) {
  if (annotations == shown_.annotations) return;
  shown_.annotations = annotations;
  shown_.unsaved = true;
  edited_since_asking_ = true;
  emit edited();
}

bool Session::save(const QString& path, Convention convention, const Overlays& overlays) {
  if (!has_pair()) throw Error("A comparison needs two images before it can be saved.");
  const auto& [source, target] = images();
  const std::optional<PairWorker::Finished> finished = worker_.finish(shown_.pair);
  Document document{shown_.pair,         {source.sha256, target.sha256},
                    convention,          overlays,
                    shown_.notes,        shown_.annotations,
                    shown_.finding_edits};
  for (const Side side : kSides)
    document.pair.images[side].mask.saved = images()[side].mask.value_or(Mask());
  document.pair.saved = finished ? std::make_shared<const SavedResult>(finished->result) : nullptr;
  write_document(path, document,
                 finished ? std::optional(finished->measures[convention]) : std::nullopt);
  shown_.document_path = path;
  shown_.unsaved = false;
  history_.setClean();
  emit edited();
  return finished.has_value();
}

void Session::announce() {
  emit changed();
  if (has_result()) emit finished();
}

}  // namespace ads
