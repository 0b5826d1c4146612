#include "ui/session/session.h"

#include <future>

#include <QFileInfo>

#include "core/base/files.h"

namespace ads {
namespace {

BySide<cv::Size> sizes_of(const LoadedPair& pair) {
  return {pair.source.image.size(), pair.target.image.size()};
}

// Not every file system reports changes. An image whose file has gone can still be swapped.
bool still_current(const LoadedInput& input) {
  return !input.file.on_disk() || !QFileInfo::exists(input.file.path) ||
         sha256_of_file(input.file.path) == input.sha256;
}

QStringList paths_on_disk(const BySide<InputFile>& files) {
  QStringList paths;
  for (const Side side : kSides) {
    if (files[side].on_disk()) paths << files[side].path;
  }
  if (!files.source.mask_path.isEmpty()) paths << files.source.mask_path;
  return paths;
}

}  // namespace

class Session::Correction : public QUndoCommand {
 public:
  Correction(Session& session, Corrections after, const QString& description, int gesture)
      : QUndoCommand(description),
        session_(session),
        before_(session.corrections()),
        after_(std::move(after)),
        gesture_(gesture) {}

  void undo() override { session_.apply(before_); }
  void redo() override { session_.apply(after_); }
  int id() const override { return gesture_ == 0 ? -1 : gesture_; }
  bool mergeWith(const QUndoCommand* next) override {
    after_ = static_cast<const Correction*>(next)->after_;
    return true;
  }

 private:
  Session& session_;
  Corrections before_;
  Corrections after_;
  int gesture_;
};

// A request with its images, and with its result where that needs no engine, so that a pair
// computed ahead appears all at once.
struct Session::Reading {
  PairRequest request;
  QString engine;
  LoadedPair pair = {};
  Scene scene = {};
  std::optional<Alignment> found = {};

  void load(const std::vector<LoadedInput>& at_hand) {
    const auto input = [&](Side side) {
      const auto same = std::ranges::find(at_hand, request.files[side], &LoadedInput::file);
      return same != at_hand.end() && still_current(*same) ? *same
                                                           : load_input(request.files[side]);
    };
    std::future<LoadedInput> target = std::async(std::launch::async, input, Side::target);
    pair = {input(Side::source), target.get()};
    request.files = {pair.source.file, pair.target.file};
    if (request.saved && request.edits.corrections.sizes != sizes_of(pair)) request.saved.reset();
    request.edits.corrections = request.edits.corrections.fitted_to(sizes_of(pair));
    scene = scene_of(inputs_of(pair));
    scene.keypoints = request.keypoints;
  }

  void recall(ResultCache& cache) {
    if (request.saved) {
      found = request.saved->found;
      scene.comparison =
          std::make_shared<const Comparison>(explain(inputs_of(pair), request.saved->shown));
      return;
    }
    const Question question{engine, pair, request.edits.corrections.boxes};
    found = cache.find(question);
    if (found) scene.comparison = cache.comparison(question, *found, request.edits.corrections);
  }
};

QString subject_of(const BySide<InputFile>& files) {
  return files.source.path + '\n' + files.target.path;
}

Session::Session(EngineThread& engines, QString engine)
    : engines_(engines), engine_(std::move(engine)) {
  connect(&watch_, &FileWatch::changed, this, &Session::reload);
  connect(&history_, &QUndoStack::cleanChanged, this, &Session::edited);
  next_measurement_.setSingleShot(true);
  connect(&next_measurement_, &QTimer::timeout, this, [this] {
    compute();
    announce();
  });
}

Session::~Session() {
  history_.disconnect(this);
}

bool Session::open(PairRequest request) {
  if (!may_leave()) return false;
  read(std::move(request), false);
  return true;
}

void Session::set_input(Side side, const InputFile& file) {
  PairRequest request{wanted_.files};
  request.files[side] = file;
  open(request);
}

void Session::swap() {
  PairRequest request{{wanted_.files.target, wanted_.files.source}, wanted_.keypoints};
  for (Match& pair : request.keypoints) std::swap(pair.in_source, pair.in_target);
  open(request);
}

void Session::reload() {
  // A pair that is on its way is read afresh in any case.
  if (reader_.busy() && wanted_.files != shown_.files) return;
  read(shown_, true);
}

void Session::read(PairRequest request, bool is_reload) {
  wanted_ = request;
  std::vector<LoadedInput> at_hand;
  if (!is_reload) at_hand = {pair_.source, pair_.target};
  const auto work = [this, at_hand, is_reload, start = Reading{std::move(request), engine_}] {
    Reading reading = start;
    reading.load(at_hand);
    reading.recall(engines_.cache());
    return Reply([this, reading, is_reload] { take(reading, is_reload); });
  };
  reader_.start(work, [this, is_reload](const QString& message) {
    const std::optional<size_t> row = is_reload ? std::nullopt : wanted_.row;
    wanted_ = shown_;
    // The list has moved on to that row, so the last result must not pass for its own.
    if (row) take({{.files = {}, .row = row}, engine_}, false);
    announce();
    emit unreadable(message, row);
  });
  emit changed();
}

void Session::take(const Reading& reading, bool is_reload) {
  const bool same_pixels = reading.pair.source.sha256 == pair_.source.sha256 &&
                           reading.pair.target.sha256 == pair_.target.sha256 &&
                           reading.request.files.source.mask_path.isEmpty();
  if (is_reload && same_pixels && scene_.comparison) return announce();

  abandon_work();
  const Corrections corrections_now = corrections();
  pair_ = reading.pair;
  scene_ = reading.scene;
  ++scene_revision_;
  found_.clear();
  watch_.watch(paths_on_disk(reading.request.files));
  if (is_reload) {
    shown_.edits.corrections = corrections_now.fitted_to(sizes_of(pair_));
  } else {
    shown_ = reading.request;
    shown_.saved.reset();
    history_.clear();
  }
  wanted_ = shown_;

  const std::optional<SavedAlignments>& saved = reading.request.saved;
  if (saved && saved->found.engine.name != engine_ &&
      engine_names().contains(saved->found.engine.name)) {
    engine_ = saved->found.engine.name;
    emit engine_changed();
  }
  // The engine or the corrections may have changed while the files were being read.
  const bool answered = reading.found && (saved || reading.engine == engine_) &&
                        reading.request.edits.corrections == corrections();
  if (answered) {
    found_.emplace_back(corrections().boxes, *reading.found);
  } else {
    compute();
  }
  emit is_reload ? reloaded() : opened();
  emit edited();
  announce();
}

void Session::set_engine(const QString& name) {
  if (name == engine_) return;
  engine_ = name;
  found_.clear();
  abandon_work();
  engines_.cancel_download();
  show_result(nullptr);
  emit engine_changed();
  retry();
}

void Session::retry() {
  compute();
  announce();
}

void Session::leave_list() {
  if (wanted_.row) reader_.abandon();
  if (shown_.row && modified()) {
    shown_.unsaved = false;  // The user has been asked.
    history_.setClean();
  }
  shown_.row.reset();
  if (!reader_.busy()) wanted_ = shown_;
  emit edited();
  announce();
}

void Session::correct(const Corrections& corrections, const QString& description, int gesture) {
  if (corrections == this->corrections()) return;
  history_.push(new Correction(*this, corrections, description, gesture));
}

void Session::apply(const Corrections& corrections) {
  shown_.edits.corrections = corrections.fitted_to(sizes_of(pair_));
  // During a drag, each measurement is shown, and then starts the next.
  if (!measuring()) compute();
  emit edited();
  announce();
}

void Session::set_notes(const QString& notes) {
  if (notes == shown_.edits.notes) return;
  shown_.edits.notes = notes;
  shown_.unsaved = true;
  emit edited();
}

void Session::save(const QString& path, Convention convention, const Overlays& overlays) {
  const Alignment* found = found_for(corrections().boxes);
  if (!has_result() || !found) throw Error("There is no finished comparison to save yet.");
  const Comparison& comparison = *scene_.comparison;
  write_document(path,
                 {shown_.files,
                  {pair_.source.sha256, pair_.target.sha256},
                  convention,
                  overlays,
                  shown_.edits,
                  {*found, comparison.alignment}},
                 comparison.measures[convention]);
  shown_.document_path = path;
  shown_.unsaved = false;
  history_.setClean();
  emit edited();
}

const Alignment* Session::found_for(const Boxes& boxes) const {
  const auto match = std::ranges::find(found_, boxes, &decltype(found_)::value_type::first);
  return match == found_.end() ? nullptr : &match->second;
}

void Session::show_result(std::shared_ptr<const Comparison> comparison,
                          const std::optional<Affine>& rough_pose) {
  scene_.comparison = std::move(comparison);
  scene_.rough_source_from_target = rough_pose;
  ++scene_revision_;
}

void Session::abandon_work() {
  engines_.drop(EngineThread::Lane::viewed);
  measurer_.abandon();
  next_measurement_.stop();
  aligning_ = false;
  failure_.reset();
}

void Session::compute() {
  abandon_work();
  if (!has_pair()) return;
  if (const Alignment* found = found_for(corrections().boxes)) return measure(*found);
  show_result(nullptr);
  ask_engine();
}

void Session::ask_engine() {
  aligning_ = true;
  const Question question{engine_, pair_, corrections().boxes};
  const auto work = [this, question](const EngineThread::Context& context) -> Reply {
    const Alignment found = context.align(question, [&](const Affine& pose) {
      context.post([this, pose] {
        show_result(nullptr, pose);
        emit changed();
      });
    });
    return [this, boxes = question.boxes, found] {
      found_.emplace_back(boxes, found);
      compute();
    };
  };
  engines_.submit(EngineThread::Lane::viewed, {subject_of(shown_.files), work,
                                               [this](const Failure& failure) { fail(failure); }});
}

void Session::measure(const Alignment& found) {
  const auto work = [this, found, inputs = inputs_of(pair_), used = corrections()]() -> Reply {
    const auto result = std::make_shared<const Comparison>(explain(inputs, corrected(found, used)));
    return [this, result, used] {
      show_result(result);
      // Measuring takes every core, so it waits until this result has been painted.
      if (used != corrections()) next_measurement_.start(1);
      announce();
    };
  };
  measurer_.start(work, [this](const QString& message) { fail({message}); });
}

void Session::fail(const Failure& failure) {
  aligning_ = false;
  failure_ = failure;
  show_result(nullptr);
  emit changed();
}

void Session::announce() {
  emit changed();
  if (has_result()) emit finished();
}

}  // namespace ads
