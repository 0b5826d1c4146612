// What a LandmarkTab shows.
#include "core/analysis/atlas/collection_files.h"
#include "core/image/image_file.h"
#include "ui/shapes/landmark_tab.h"

namespace ads {
namespace {

std::vector<PlacedLandmark> as_given(const std::vector<Point>& points) {
  std::vector<PlacedLandmark> landmarks;
  landmarks.reserve(points.size());
  for (const Point& p : points) landmarks.push_back({p, 1, PlacedLandmark::Origin::given});
  return landmarks;
}

Zoom zoom_around(Point at, double size, cv::Size image) {
  constexpr double kShareShown = 0.45;
  if (std::isnan(at.x) || size <= 0) return {};
  const Point half = Point(size, size) * kShareShown / 2;
  return zoom_on({at - half, at + half}, image);
}

QString about_landmark(const PlacedLandmark& landmark, size_t index) {
  const QString name = QString("Landmark %1").arg(index + 1);
  if (landmark.missing()) return name + " is missing. A click places it.";
  if (landmark.origin != PlacedLandmark::Origin::carried) return name + " was placed by hand.";
  return name + (landmark.doubtful() ? " is doubtful: confidence " : " has confidence ") +
         QString::number(landmark.confidence, 'f', 2) + '.';
}

// Its mean error in the examples that were left out.
QString about_validation(const PropagatedLandmarks& landmarks, size_t index) {
  std::vector<double> errors;
  for (const LeftOutExample& example : landmarks.validation) {
    if (!std::isnan(example.error(index))) errors.push_back(example.error(index));
  }
  if (errors.empty()) return {};
  return QString(" In examples that are left out, it is off by %1 px.")
      .arg(cv::mean(errors)[0], 0, 'f', 1);
}

}  // namespace

QPushButton* LandmarkTab::add_button(QBoxLayout& row, const QString& text,
                                     const std::function<void()>& act) {
  auto* button = new QPushButton(text);
  button->setFocusPolicy(Qt::TabFocus);
  connect(button, &QPushButton::clicked, this, [this, act] {
    view_->setFocus();
    act();
  });
  row.addWidget(button);
  return button;
}

void LandmarkTab::lay_out() {
  view_->setFocusPolicy(Qt::StrongFocus);
  setFocusProxy(view_);
  status_->setObjectName("landmark status");
  about_->setObjectName("landmark");
  checks_->setObjectName("landmark checks");
  for (Label* label : {status_, about_, checks_, hint_}) label->setWordWrap(true);

  auto* top = new QHBoxLayout;
  top->addWidget(status_, 1);
  to_begin_ = {add_button(*top, "Choose the object", [this] { start_choosing(); }),
               add_button(*top, "Place by clicking", [this] { start_placing(); }),
               add_button(*top, "Load from a file…", [this] { choose_file(); })};
  use_own_ = add_button(*top, {}, [this] { load_file(own_tps_); });
  to_place_ = {add_button(*top, "Carry to all", [this] { end_placing(true); }),
               add_button(*top, "Cancel", [this] { end_placing(false); })};
  to_review_ = {add_button(*top, "Previous doubtful", [this] { step(false); }),
                add_button(*top, "Next doubtful", [this] { step(true); })};

  auto* caption = new Label(&Theme::muted);
  caption->setText("On the mean, for comparison");
  on_mean_->setFixedSize(210, 210);
  auto* side = new QVBoxLayout(side_);
  side->setContentsMargins({});
  side->addWidget(on_mean_);
  side->addWidget(caption);
  side->addSpacing(8);
  side->addWidget(about_);
  of_selected_ = {add_button(*side, "It is right", [this] { confirm(); }),
                  add_button(*side, "It is missing", [this] { remove(); })};
  side->addStretch();
  confirm_all_ =
      add_button(*side, "All here are right", [this] { work_.confirm_all(collection_.current()); });
  confirm_all_->setToolTip("Makes this specimen an example");
  add_button(*side, "Go to the next example", [this] { go_to_next_example(); });
  side_->setFixedWidth(on_mean_->width());

  auto* middle = new QHBoxLayout;
  middle->addWidget(view_, 1);
  middle->addWidget(side_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 6, 0, 0);
  layout->addLayout(top);
  layout->addLayout(middle, 1);
  layout->addWidget(checks_);
  layout->addWidget(hint_);
}

void LandmarkTab::load_picture() {
  if (!collection_.result() || !isVisible() || (loaded_ && draft_ && !draft_->empty())) return;
  if (std::exchange(loaded_, collection_.current()) != collection_.current()) {
    view_->show_content({});
    reader_.start(
        [this, path = collection_.shapes().path_of(specimen())]() -> Reply {
          return [this, content = plain_content(Photo(read_image(path).rgb))] {
            view_->show_content(content);
          };
        },
        [this](const QString& message) { emit notices_.problem({message}); });
    frame_views();
  }
  refresh();
}

void LandmarkTab::frame_views() {
  const SpecimenFit& fit = specimen().fit;
  view_->set_zoom(choosing_ ? Zoom() : zoom_on(box_around(fit.places), fit.image));
  if (!close_up_ || !selected_ || !work_.propagated()) return;
  const Point at = work_.propagated()->by_specimen[collection_.current()][*selected_].place;
  if (!std::isnan(at.x)) view_->set_zoom(zoom_around(at, specimen().size, fit.image));
}

void LandmarkTab::refresh() {
  if (!collection_.result()) return;
  const std::optional<PropagatedLandmarks>& propagated = work_.propagated();
  const bool reviewing = propagated && !draft_ && !choosing_;
  if (!draft_ && (!propagated || selected_ >= work_.set().count())) selected_.reset();
  std::vector<PlacedLandmark> shown;
  if (draft_) shown = as_given(*draft_);
  if (reviewing) {
    shown = propagated->by_specimen[collection_.current()];
    if (!selected_ && shown.front().missing()) selected_ = 0;
    const MeanObject& mean = collection_.result()->mean;
    const double size = collection_.shapes().atlas->procrustes().size(mean.shape);
    on_mean_->show_landmarks(as_given(propagated->on_mean), selected_);
    on_mean_->set_zoom(
        selected_ ? zoom_around(propagated->on_mean[*selected_], size, mean.image.size()) : Zoom());
    about_->setText(selected_ ? about_landmark(shown[*selected_], *selected_) +
                                    about_validation(*propagated, *selected_)
                              : QString());
    checks_->setText((validation_tally(*propagated) + ' ' +
                      next_examples_text(collection_.shapes(), *propagated))
                         .trimmed());
    confirm_all_->setEnabled(
        specimen().reliable() &&
        std::ranges::count(shown, PlacedLandmark::Origin::carried, &PlacedLandmark::origin) > 0);
  }
  view_->show_landmarks(shown, selected_);
  view_->set_placing(draft_ || choosing_);

  const auto offer = [](const QList<QWidget*>& buttons, bool visible) {
    for (QWidget* button : buttons) button->setVisible(visible);
  };
  const bool beginning =
      work_.editable() && !draft_ && !choosing_ && !propagated && !work_.propagating();
  offer(to_begin_, beginning);
  use_own_->setVisible(beginning && !own_tps_.isEmpty());
  offer(to_place_, draft_.has_value());
  offer(to_review_, reviewing && !work_.doubtful().empty());
  offer(of_selected_, selected_.has_value());
  to_place_.front()->setEnabled(draft_ && !draft_->empty());
  side_->setVisible(reviewing);
  checks_->setVisible(reviewing);
  show_words();
}

void LandmarkTab::show_words() {
  QString status = "Place landmarks on one specimen, and they are carried to all.";
  QString hint = "The wheel zooms, and a drag pans.";
  if (choosing_) {
    status = "Click the object that is to be measured. Its like is then found in every picture.";
    hint = "The wheel zooms · Esc cancels";
  } else if (draft_) {
    status = specimen().reliable()
                 ? QString("Click each landmark in turn. Placed: %1.").arg(draft_->size())
                 : "This image is set aside. Choose another to place landmarks on.";
    hint = "A drag moves one, and Del removes it · The wheel zooms · Enter carries them to all";
  } else if (!work_.activity().isEmpty()) {
    status = work_.activity();
  } else if (work_.propagated()) {
    status = landmark_tally(*work_.propagated(), collection_.shapes());
    hint =
        "A drag or the arrows move one · Enter confirms it and goes to the next doubtful one · "
        "F fits";
  }
  status_->setText(status);
  hint_->setText(hint);
}

}  // namespace ads
