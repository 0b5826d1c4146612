// What the tab does; landmark_tab_display.cpp has what it shows.
#include "ui/shapes/landmark_tab.h"

#include <QDir>
#include <QKeyEvent>
#include <QMessageBox>

#include "core/analysis/atlas/next_examples.h"
#include "core/analysis/atlas/specimen_index.h"
#include "ui/widgets/arrow_keys.h"
#include "ui/widgets/file_dialogs.h"

namespace ads {

LandmarkTab::LandmarkTab(Collection& collection, LandmarkWork& work, Notices& notices)
    : collection_(collection), work_(work), notices_(notices) {
  lay_out();
  connect(&collection, &Collection::changed, this, &LandmarkTab::follow_collection);
  connect(&collection, &Collection::selected, this, [this] {
    // Points that were placed on one specimen mean nothing on another.
    if (draft_ && !draft_->empty()) {
      emit notices_.problem({"Carry these landmarks to all, or cancel, before going to another."});
      return QTimer::singleShot(0, this, [this] {
        if (const auto drafted = drafted_specimen()) collection_.select(*drafted);
      });
    }
    load_picture();
  });
  connect(&work, &LandmarkWork::changed, this, &LandmarkTab::refresh);
  connect(&work, &LandmarkWork::progressed, this, &LandmarkTab::show_words);
  connect(&work, &LandmarkWork::undone, this, &LandmarkTab::go_to);
  connect(view_, &LandmarkView::clicked, this, &LandmarkTab::click);
  connect(view_, &LandmarkView::moved, this, &LandmarkTab::move);
  connect(view_, &LandmarkView::picked, this, [this](size_t index) {
    selected_ = index;
    refresh();
  });
  connect(on_mean_, &LandmarkView::picked, this,
          [this](size_t index) { go_to({collection_.current(), index}); });
}

void LandmarkTab::follow_collection() {
  reader_.abandon();
  if (!collection_.is_open() || (draft_ && draft_->empty())) draft_.reset();
  selected_.reset();
  loaded_.reset();
  close_up_ = choosing_ = false;
  if (!collection_.result()) return;
  const QFileInfoList files = QDir(collection_.folder()).entryInfoList({"*.tps"}, QDir::Files);
  own_tps_ = files.size() == 1 ? files[0].filePath() : QString();
  use_own_->setText("Use “" + plain_menu_text(QFileInfo(own_tps_).fileName()) + "”");
  on_mean_->show_content(plain_content(Photo(collection_.result()->mean.image.rgb)));
  draft_ ? resume_draft() : load_picture();
}

std::optional<size_t> LandmarkTab::drafted_specimen() const {
  if (!draft_ || !collection_.result()) return std::nullopt;
  return SpecimenIndex(collection_.shapes()).find(drafted_on_.image, drafted_on_.sha256);
}

void LandmarkTab::resume_draft() {
  const std::optional<size_t> found = drafted_specimen();
  std::vector<Point> points = *std::exchange(draft_, std::nullopt);
  if (found) {
    collection_.select(*found);
    draft_ = std::move(points);
  } else {
    emit notices_.problem(
        {QString(
             "“%1” has changed or gone, and so have the landmarks that were being placed on it.")
             .arg(drafted_on_.image)});
  }
  load_picture();
}

bool LandmarkTab::may_drop_draft() {
  if (!draft_ || draft_->empty()) return true;
  QMessageBox box(
      QMessageBox::Question, "Unsaved work",
      QString("The landmarks that you are placing have not been saved. Placed: %1.\nTo keep "
              "them, cancel, and carry them to all.")
          .arg(draft_->size()),
      QMessageBox::Discard | QMessageBox::Cancel, window());
  box.setDefaultButton(QMessageBox::Cancel);
  return box.exec() == QMessageBox::Discard;
}

void LandmarkTab::choose_file() {
  const QString path =
      ask_for_file(this, "Landmarks of one or more of the specimens",
                   "Landmark files (*.tps *.TPS *.csv *.tsv *.txt);;All files (*)");
  if (!path.isEmpty() && work_.editable()) load_file(path);
}

void LandmarkTab::choose_folder() {
  const QString path = ask_for_folder(this, "A folder with a landmark file for each image");
  if (!path.isEmpty() && work_.editable()) load_file(path);
}

bool LandmarkTab::agrees_to_replace() {
  if (!may_drop_draft()) return false;
  if (work_.set().count() == 0) return collection_.result() != nullptr;
  QMessageBox box(QMessageBox::Question, "New landmarks",
                  "New landmarks take the place of the present ones, and of those placed by hand.",
                  QMessageBox::Ok | QMessageBox::Cancel, this);
  box.setDefaultButton(QMessageBox::Cancel);
  return box.exec() == QMessageBox::Ok && collection_.result();
}

void LandmarkTab::load_file(const QString& path) {
  if (!agrees_to_replace() || !work_.load_file(path)) return;
  draft_.reset();
  selected_.reset();
  load_picture();
  view_->setFocus();
}

void LandmarkTab::start_placing() {
  if (!agrees_to_replace()) return;
  draft_.emplace();
  selected_.reset();
  close_up_ = choosing_ = false;
  frame_views();
  refresh();
  view_->setFocus();
}

void LandmarkTab::start_choosing() {
  if (!may_drop_draft() || !collection_.result()) return;
  draft_.reset();
  selected_.reset();
  choosing_ = true;
  frame_views();
  load_picture();
  view_->setFocus();
}

void LandmarkTab::go_to_next_example() {
  if (draft_ || !work_.propagated()) return;
  const std::vector<size_t> next = next_examples(collection_.shapes(), *work_.propagated());
  if (next.empty()) return;
  close_up_ = false;
  collection_.select(next.front());
  frame_views();
}

void LandmarkTab::end_placing(bool carry) {
  if (carry && (draft_->empty() || !work_.editable())) return;
  const std::vector<Point> points = *std::exchange(draft_, std::nullopt);
  selected_.reset();
  if (carry) work_.use_example(loaded_.value(), points);
  load_picture();
}

void LandmarkTab::go_to(Spot spot) {
  selected_ = spot.index;
  close_up_ = true;
  collection_.select(spot.specimen);
  frame_views();
  refresh();
  view_->setFocus();
}

void LandmarkTab::step(bool forwards) {
  if (draft_) return;
  const std::vector<Spot> spots = work_.doubtful();
  if (spots.empty()) {
    close_up_ = false;
    frame_views();
    return refresh();
  }
  const Spot here{collection_.current(), selected_.value_or(0)};
  const auto after = forwards && selected_ ? std::ranges::upper_bound(spots, here)
                                           : std::ranges::lower_bound(spots, here);
  const size_t place = after - spots.begin() + (forwards ? 0 : spots.size() - 1);
  go_to(spots[place % spots.size()]);
}

void LandmarkTab::click(Point at) {
  if (std::exchange(choosing_, false)) return work_.choose_object(collection_.current(), at);
  if (draft_) {
    if (!specimen().reliable()) return;
    selected_ = draft_->size();
    draft_->push_back(at);
    drafted_on_ = {specimen().image, {}, specimen().sha256};
    return refresh();
  }
  if (!work_.propagated()) return;
  const std::vector<PlacedLandmark>& own = work_.propagated()->by_specimen[collection_.current()];
  if (!selected_ || !own[*selected_].missing()) return;
  const size_t index = *selected_;
  if (index + 1 < own.size() && own[index + 1].missing()) selected_ = index + 1;
  move(index, at);
}

void LandmarkTab::move(size_t index, Point to) {
  if (!draft_) return work_.correct({collection_.current(), index}, to);
  draft_->at(index) = to;
  refresh();
}

void LandmarkTab::remove() {
  if (!selected_) return;
  if (!draft_) return move(*selected_, {NAN, NAN});
  draft_->erase(draft_->begin() + static_cast<int>(*selected_));
  selected_ = draft_->empty() ? std::nullopt : std::optional(draft_->size() - 1);
  refresh();
}

void LandmarkTab::confirm() {
  if (draft_) return end_placing(true);
  if (selected_) {
    const PlacedLandmark landmark =
        work_.propagated()->by_specimen[collection_.current()][*selected_];
    if (landmark.origin == PlacedLandmark::Origin::carried) move(*selected_, landmark.place);
  }
  step(true);
}

std::function<void()> LandmarkTab::action_of(const QKeyEvent& key) {
  if (draft_ && key.matches(QKeySequence::Undo)) {
    return [this] {
      selected_ = draft_->empty() ? std::nullopt : std::optional(draft_->size() - 1);
      remove();
    };
  }
  switch (key.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
      return [this] { confirm(); };
    case Qt::Key_Delete:
    case Qt::Key_Backspace:
      return [this] { remove(); };
    case Qt::Key_BracketLeft:
    case Qt::Key_BracketRight:
      return [this, forwards = key.key() == Qt::Key_BracketRight] {
        if (draft_ || !work_.propagated()) return;
        const size_t count = work_.set().count();
        go_to({collection_.current(),
               selected_ ? (*selected_ + (forwards ? 1 : count - 1)) % count : 0});
      };
    case Qt::Key_F:
    case Qt::Key_Escape:
      return [this, cancels = key.key() == Qt::Key_Escape] {
        if (draft_ && cancels) {
          if (may_drop_draft() && draft_) end_placing(false);
          return;
        }
        close_up_ = false;
        choosing_ = choosing_ && !cancels;
        frame_views();
        refresh();
      };
    default:
      return {};
  }
}

void LandmarkTab::keyPressEvent(QKeyEvent* event) {
  const std::function<void()> act = collection_.result() ? action_of(*event) : nullptr;
  act ? act() : event->ignore();
}

bool LandmarkTab::event(QEvent* event) {
  // Here these keys are the landmarks', whatever they do to a pair or a row.
  const auto* key =
      event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
  if (key && (action_of(*key) || !arrow_direction(key->key()).isNull())) {
    event->accept();
    return true;
  }
  if (event->type() == QEvent::Show) load_picture();
  return QWidget::event(event);
}

}  // namespace ads
