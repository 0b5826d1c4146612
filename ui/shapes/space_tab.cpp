#include "ui/shapes/space_tab.h"

#include <QEvent>

#include "ui/plots/shape_space_plot.h"

namespace ads {
namespace {

constexpr int kStepsPerDeviation = 10;
constexpr int kMostDeviations = 3;

Label* quiet_words(const QString& text) {
  auto* label = new Label(&Theme::muted);
  label->setText(text);
  return label;
}

// D'Arcy Thompson's grid: square on the mean, and bent with it.
std::vector<Polyline> bent_grid(const cv::Rect2d& box, const Warp& bent_from_mean) {
  constexpr int kCells = 14;
  constexpr int kPointsPerCell = 3;
  const double step = std::max(box.width, box.height) / kCells;
  const cv::Point half(cvCeil(box.width / step / 2), cvCeil(box.height / step / 2));
  std::vector<Polyline> lines;
  const auto add = [&](Point from, Point way, int cells) {
    Polyline& line = lines.emplace_back();
    for (int i = 0; i <= cells * kPointsPerCell; ++i) {
      line.push_back(
          bent_from_mean((box.tl() + box.br()) / 2 + step * (from + way * i / kPointsPerCell)));
    }
  };
  for (int x = -half.x; x <= half.x; ++x) add(cv::Point(x, -half.y), {0, 1}, 2 * half.y);
  for (int y = -half.y; y <= half.y; ++y) add(cv::Point(-half.x, y), {1, 0}, 2 * half.x);
  return lines;
}

PanelContent bent_content(const ShapeCollection& space, const MeanObject& mean, int component,
                          double deviations) {
  const MeanObject bent = deviations == 0 ? mean : bent_mean(space, component, deviations);
  PanelContent content = plain_content(Photo(bent.image.rgb));
  content.grid = bent_grid(mean.mask.box(), warp_between(bent.shape, mean.shape));
  content.target_outline = closed_outlines(mean.mask);
  return content;
}

}  // namespace

SpaceTab::SpaceTab(Collection& collection, const LandmarkWork& work)
    : collection_(collection), work_(work) {
  setLayout(halves_);
  halves_->setContentsMargins(0, 6, 0, 0);
  halves_->setSpacing(12);
  halves_->addLayout(plot_part(), 1);
  halves_->addLayout(bend_part(), 1);
  for (const auto& [box, name] : {std::pair(across_, "Across"), {up_, "Up"}, {along_, "Along"}}) {
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(box, &QComboBox::activated, this, box == along_ ? &SpaceTab::bend : &SpaceTab::redraw);
  }
  of_->setAccessibleName("Shape of");
  of_->addItems({"Whole object", "Landmarks"});
  connect(of_, &QComboBox::currentIndexChanged, this, &SpaceTab::follow_space);
  connect(&work, &LandmarkWork::changed, this, [this] {
    of_->setVisible(work_.space() != nullptr);
    if (of_->currentIndex() > 0 && collection_.result()) follow_space();
  });
  connect(ends_, &QPushButton::clicked, this,
          [this] { collection_.show_ends(space(), along_->currentIndex()); });
  connect(slider_, &QSlider::valueChanged, this, &SpaceTab::bend);
  connect(chart_, &Chart::row_clicked, &collection, &Collection::show_specimen);
  connect(&collection, &Collection::changed, this, &SpaceTab::follow_collection);
  connect(&collection, &Collection::selected, this, &SpaceTab::redraw);
}

QLayout* SpaceTab::plot_part() {
  chart_->setAccessibleName("Shape space");
  chart_->setToolTip("A click compares that specimen with the mean");
  chart_->set_selects(false);
  auto* choices = new QHBoxLayout;
  choices->addWidget(of_);
  choices->addWidget(across_);
  choices->addWidget(quiet_words("and"));
  choices->addWidget(up_);
  choices->addStretch();
  auto* part = new QVBoxLayout;
  part->setSpacing(6);
  part->addLayout(choices);
  part->addWidget(chart_, 1);
  return part;
}

QLayout* SpaceTab::bend_part() {
  slider_->setAccessibleName("Standard deviations");
  slider_->setRange(-kMostDeviations * kStepsPerDeviation, kMostDeviations * kStepsPerDeviation);
  slider_->setPageStep(kStepsPerDeviation);
  slider_->setTickInterval(kStepsPerDeviation);
  slider_->setTickPosition(QSlider::TicksBelow);
  deviations_->setObjectName("deviations");
  deviations_->setMinimumWidth(deviations_->fontMetrics().horizontalAdvance("+8.8 SD "));
  bent_->setToolTip("The yellow line is the mean’s own outline");
  auto* choices = new QHBoxLayout;
  choices->addWidget(quiet_words("Bend the mean"));
  choices->addWidget(along_);
  choices->addWidget(slider_, 1);
  choices->addWidget(deviations_);
  choices->addWidget(ends_);
  ends_->setFocusPolicy(Qt::TabFocus);
  auto* part = new QVBoxLayout;
  part->setSpacing(6);
  part->addLayout(choices);
  part->addWidget(bent_, 1);
  return part;
}

void SpaceTab::follow_collection() {
  bender_.abandon();
  bent_->show_content({});
  if (!collection_.result()) return;
  of_->setVisible(work_.space() != nullptr);
  for (QComboBox* box : {across_, up_, along_}) box->clear();
  const cv::Size mean = collection_.result()->mean.image.size();
  halves_->setDirection(mean.width > 1.2 * mean.height ? QBoxLayout::TopToBottom
                                                       : QBoxLayout::LeftToRight);
  slider_->setValue(0);
  follow_space();
}

std::shared_ptr<const ShapeCollection> SpaceTab::space() const {
  if (of_->currentIndex() > 0 && work_.space()) return {work_.space(), &work_.space()->collection};
  return {collection_.result(), &collection_.shapes()};
}

void SpaceTab::follow_space() {
  if (!work_.space()) of_->setCurrentIndex(0);
  const int components = static_cast<int>(space()->components.size());
  for (QComboBox* box : {across_, up_, along_}) {
    if (box->count() != components) {
      box->clear();
      for (int c = 1; c <= components; ++c) box->addItem(QString("Component %1").arg(c));
      if (box == up_) box->setCurrentIndex(1);
    }
    box->setEnabled(components > 1);
  }
  if (components == 0) slider_->setValue(0);
  slider_->setEnabled(components > 0);
  ends_->setEnabled(components > 0);
  bend();
  redraw();
}

void SpaceTab::redraw() {
  if (!collection_.result() || !isVisible()) return;
  const Theme theme = theme_of(*this);
  chart_->show_plot(shape_space_plot(*space(), theme, across_->currentIndex(), up_->currentIndex()),
                    theme, collection_.current());
}

void SpaceTab::bend() {
  const double deviations = double(slider_->value()) / kStepsPerDeviation;
  const char* format = deviations == 0 ? "%.0f SD" : "%+.1f SD";
  deviations_->setText(QString::asprintf(format, deviations).replace('-', u'−'));
  // During a drag, each picture is shown, and then starts the next.
  bend_again_ = bender_.busy();
  if (bend_again_ || !collection_.result()) return;
  const auto show = [this](const PanelContent& content) {
    bent_->show_content(content);
    if (bend_again_) bend();
  };
  bender_.start(
      [show, deviations, analysed = collection_.result(), shown = space(),
       along = along_->currentIndex()]() -> Reply {
        return [show, content = bent_content(*shown, analysed->mean, along, deviations)] {
          show(content);
        };
      },
      [show](const QString&) { show({}); });
}

void SpaceTab::write_figure(const QString& path) const {
  write_shape_space(path, *space(), across_->currentIndex(), up_->currentIndex());
}

bool SpaceTab::event(QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::PaletteChange || type == QEvent::Show || type == QEvent::Resize)
    QTimer::singleShot(0, this, &SpaceTab::redraw);
  return QWidget::event(event);
}

}  // namespace ads
