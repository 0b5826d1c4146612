#include "ui/inspect/regions_dialog.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMouseEvent>
#include <QPushButton>
#include <QRadioButton>

#include "core/image/resample.h"
#include "ui/inspect/fitted_picture.h"

namespace ads {
namespace {

class RegionCanvas : public FittedPicture {
 public:
  enum class Ink { judge, ignore, erase };

  Ink ink = Ink::judge;
  bool freehand = false;

  explicit RegionCanvas(const Reference& reference)
      : FittedPicture("Regions"), exemplar_(reference.exemplar) {
    constexpr int kSide = 1200;
    const cv::Mat3b full = to_image(exemplar_.picture, exemplar_.path).rgb;
    full_size_ = full.size();
    photo_ = resized(full, reduced(full_size_, kSide));
    const auto on_photo = [&](const Mask& mask) {
      return mask.empty() ? cv::Mat1b(photo_.size(), 0)
                          : hardened(resized(mask.pixels(), photo_.size()));
    };
    states_.push_back({on_photo(reference.frame.region), on_photo(reference.frame.ignored)});
    setCursor(Qt::CrossCursor);
    show_state();
  }

  void undo() {
    if (states_.size() > 1) states_.pop_back();
    show_state();
  }

  void clear() {
    states_.push_back({cv::Mat1b(photo_.size(), 0), cv::Mat1b(photo_.size(), 0)});
    show_state();
  }

  Regions regions() const {
    const auto& [region, ignored] = states_.back();
    Regions drawn{{}, {.saved = {region, full_size_}}, {.saved = {ignored, full_size_}}};
    if (!drawn.empty()) drawn.drawn_on = {.path = exemplar_.path, .picture = exemplar_.picture};
    return drawn;
  }

 protected:
  void mousePressEvent(QMouseEvent* event) override {
    if (event->button() == Qt::LeftButton) stroke_ = {event->position()};
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    if (!stroke_.isEmpty()) stroke_ << event->position();
    update();
  }

  void mouseReleaseEvent(QMouseEvent* event) override {
    constexpr double kLeastDrag = 3;
    if (stroke_.isEmpty() || event->button() != Qt::LeftButton) return;
    stroke_ << event->position();
    const QRectF box = outline().boundingRect();
    if (std::min(box.width(), box.height()) >= kLeastDrag) fill(outline());
    stroke_.clear();
    show_state();
  }

  void paintEvent(QPaintEvent* event) override {
    FittedPicture::paintEvent(event);
    if (stroke_.isEmpty()) return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(Qt::black, 3), QPen(Qt::white, 1)}) {
      painter.setPen(pen);
      painter.drawPolygon(outline());
    }
  }

 private:
  struct State {
    cv::Mat1b region;
    cv::Mat1b ignored;
  };

  QPolygonF outline() const {
    return freehand ? stroke_ : QPolygonF(QRectF(stroke_.front(), stroke_.back()));
  }

  void fill(const QPolygonF& shape) {
    const QRectF shown = area();
    const Affine photo_from_widget =
        box_from_pixels({shown.x(), shown.y(), shown.width(), shown.height()}, photo_.size())
            .inverse();
    std::vector<Point> polygon;
    for (const QPointF& p : shape) polygon.push_back(photo_from_widget({p.x(), p.y()}));
    const cv::Mat1b within = filled_polygon(polygon, photo_.size());
    State next{states_.back().region.clone(), states_.back().ignored.clone()};
    if (ink != Ink::ignore) next.region.setTo(ink == Ink::judge ? 255 : 0, within);
    next.ignored.setTo(ink == Ink::ignore ? 255 : 0, within);
    states_.push_back(next);
  }

  void show_state() {
    const auto& [region, ignored] = states_.back();
    cv::Mat3b shown = photo_.clone();
    if (cv::countNonZero(region) > 0) cv::Mat3b(photo_ * 0.35).copyTo(shown, ~region);
    cv::Mat3b(photo_ * 0.4 + cv::Scalar(140, 25, 25)).copyTo(shown, ignored);
    set_picture(to_qimage(shown));
  }

  ImageSpec exemplar_;
  cv::Size full_size_;
  cv::Mat3b photo_;
  std::vector<State> states_;  // The last is the present one.
  QPolygonF stroke_;
};

}  // namespace

std::optional<Regions> ask_for_regions(QWidget& window, const Reference& reference) {
  QDialog dialog(&window);
  dialog.setWindowTitle("What is judged");
  auto* canvas = new RegionCanvas(reference);
  auto* tools = new QHBoxLayout;
  for (const auto& [text, ink] : {std::pair("&Judge only this", RegionCanvas::Ink::judge),
                                  {"&Ignore this", RegionCanvas::Ink::ignore},
                                  {"&Erase", RegionCanvas::Ink::erase}}) {
    auto* button = new QRadioButton(text);
    button->setChecked(ink == canvas->ink);
    QObject::connect(button, &QRadioButton::clicked, canvas,
                     [canvas, chosen = ink] { canvas->ink = chosen; });
    tools->addWidget(button);
  }
  auto* freehand = new QCheckBox("&Freehand");
  QObject::connect(freehand, &QCheckBox::toggled, canvas,
                   [canvas](bool on) { canvas->freehand = on; });
  tools->addStretch();
  tools->addWidget(freehand);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QPushButton* undo = buttons->addButton("&Undo", QDialogButtonBox::ResetRole);
  undo->setShortcut(QKeySequence::Undo);
  QObject::connect(undo, &QPushButton::clicked, canvas, [canvas] { canvas->undo(); });
  QObject::connect(buttons->addButton("C&lear", QDialogButtonBox::ResetRole), &QPushButton::clicked,
                   canvas, [canvas] { canvas->clear(); });
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

  auto* layout = new QVBoxLayout(&dialog);
  layout->addWidget(
      new QLabel("Drag on this good part. The regions follow each part that is aligned to it."));
  layout->addLayout(tools);
  layout->addWidget(canvas);
  layout->addWidget(buttons);
  if (dialog.exec() != QDialog::Accepted) return {};
  return canvas->regions();
}

}  // namespace ads
