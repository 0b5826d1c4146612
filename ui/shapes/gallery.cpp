#include "ui/shapes/gallery.h"

#include <QBoxLayout>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "ui/plots/class_style.h"
#include "ui/shapes/picture_view.h"

namespace ads {
namespace {

constexpr int kTileWidth = 116;  // At the least; tiles grow to fill their row.

class TileDelegate : public QStyledItemDelegate {
 public:
  TileDelegate(const ShapeStudy& study, const GalleryModel& model, Thumbnails& thumbnails,
               QListView& list)
      : QStyledItemDelegate(&list),
        study_(study),
        model_(model),
        thumbnails_(thumbnails),
        list_(list) {
    connect(&study, &ShapeStudy::changed, this,
            [this] { groups_ = study_.result() ? study_.collection().groups() : QStringList(); });
  }

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
    const int room = list_.width() - list_.verticalScrollBar()->sizeHint().width() - 4;
    const int width = room / std::max(1, room / kTileWidth);
    const cv::Size2d mean = study_.result() ? study_.result()->mean.image.size() : cv::Size(1, 1);
    const double tallness = std::clamp(mean.height / mean.width, 0.5, 1.25);
    return {width, qRound(tallness * (width - 10)) + option.fontMetrics.height() + 14};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    if (!study_.result()) return;
    const Specimen& specimen = study_.collection().specimens[model_.specimen_at(index)];
    const Theme theme = theme_of(list_);
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (option.state & QStyle::State_Selected) {
      const QColor accent = option.palette.color(QPalette::Active, QPalette::Highlight);
      painter->setPen(QPen(accent, option.state & QStyle::State_HasFocus ? 2 : 1));
      painter->setBrush(blend(theme.paper, accent, 0.18));
      painter->drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 4, 4);
    }
    QRect words = option.rect.adjusted(5, 5, -5, -4);
    const QRect well = words.adjusted(0, 0, 0, -option.fontMetrics.height() - 3);
    words.setTop(well.bottom() + 3);
    paint_thumbnail(*painter, specimen, well, theme);

    painter->setFont(scaled_font(option.font, 0.9));
    const QFontMetrics metrics = painter->fontMetrics();
    const QString value = index.data(GalleryModel::kValueRole).toString();
    const bool plain = specimen.fit.message.isEmpty();
    painter->setPen(plain ? theme.ink : theme.warning);
    painter->drawText(words, Qt::AlignRight | Qt::AlignVCenter, value);
    words.setRight(words.right() - metrics.horizontalAdvance(value) - 4);
    if (groups_.size() > 1 && specimen.reliable()) {
      const ClassStyle style = class_style(groups_.indexOf(specimen.group), theme);
      painter->fillPath(
          marker_path(style.shape, 7).translated(words.left() + 5, QRectF(words).center().y()),
          style.colour);
      words.setLeft(words.left() + 13);
    }
    painter->setPen(theme.muted);
    painter->drawText(words, Qt::AlignVCenter | Qt::TextSingleLine,
                      metrics.elidedText(index.data().toString(), Qt::ElideMiddle, words.width()));
    painter->restore();
  }

 private:
  void paint_thumbnail(QPainter& painter, const Specimen& specimen, const QRect& well,
                       const Theme& theme) const {
    painter.fillRect(well, theme.well);
    const QImage picture =
        thumbnails_.of(study_.collection().path_of(specimen), box_around(specimen.fit.places));
    if (picture.isNull()) return;
    QRect area({}, picture.size().scaled(well.size(), Qt::KeepAspectRatio));
    area.moveCenter(well.center());
    painter.setOpacity(specimen.reliable() ? 1 : 0.55);
    painter.drawImage(area, picture);
    painter.setOpacity(1);
  }

  const ShapeStudy& study_;
  const GalleryModel& model_;
  Thumbnails& thumbnails_;
  QListView& list_;
  QStringList groups_;
};

}  // namespace

Gallery::Gallery(ShapeStudy& study, const LandmarkWork& landmarks)
    : study_(study), model_(new GalleryModel(study, landmarks, this)), thumbnails_(280, 300) {
  list_->setAccessibleName("Specimens");
  list_->setModel(model_);
  list_->setItemDelegate(new TileDelegate(study, *model_, thumbnails_, *list_));
  list_->setFlow(QListView::LeftToRight);
  list_->setWrapping(true);
  list_->setResizeMode(QListView::Adjust);
  list_->setUniformItemSizes(true);
  list_->setVerticalScrollMode(QListView::ScrollPerPixel);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setFrameShape(QFrame::NoFrame);
  list_->viewport()->setBackgroundRole(QPalette::Window);
  setFocusProxy(list_);
  measure_->setAccessibleName("Sort by");
  measure_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  measure_->setMaxVisibleItems(20);
  reversed_->setText("Reverse");
  reversed_->setCheckable(true);
  reversed_->setAutoRaise(true);
  name_->setObjectName("specimen");
  name_->elide();
  details_->setObjectName("details");
  details_->setWordWrap(true);
  details_->setAlignment(Qt::AlignTop);
  details_->setMinimumHeight(2 * details_->fontMetrics().lineSpacing());
  lay_out();

  connect(&thumbnails_, &Thumbnails::arrived, list_->viewport(), qOverload<>(&QWidget::update));
  connect(&study, &ShapeStudy::changed, &thumbnails_, &Thumbnails::clear);
  // That follows each change of the study too.
  connect(&landmarks, &LandmarkWork::changed, this, &Gallery::offer_measures);
  connect(&study, &ShapeStudy::selected, this, &Gallery::follow_selection);
  connect(measure_, &QComboBox::activated, this, &Gallery::sort);
  connect(reversed_, &QToolButton::toggled, this, &Gallery::sort);
  connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          [this](const QModelIndex& index) {
            if (!index.isValid() || model_->specimen_at(index) == study_.current()) return;
            const size_t specimen = model_->specimen_at(index);
            comparing_ ? study_.show_specimen(specimen) : study_.select(specimen);
          });
  connect(list_, &QListView::activated, this,
          [this](const QModelIndex& index) { study_.show_specimen(model_->specimen_at(index)); });
}

void Gallery::lay_out() {
  auto* caption = new Label(&Theme::muted);
  caption->setText("Sort by");
  auto* order = new QHBoxLayout;
  order->setContentsMargins(5, 0, 0, 0);
  order->addWidget(caption);
  order->addWidget(measure_);
  order->addWidget(reversed_);
  order->addStretch();

  open_->setFocusPolicy(Qt::TabFocus);
  connect(open_, &QPushButton::clicked, this, [this] {
    if (comparing_) return emit back_wanted();
    study_.show_specimen(study_.current());
  });
  set_comparing(false);
  auto* foot = new QGridLayout;
  foot->setContentsMargins(5, 0, 0, 0);
  foot->setVerticalSpacing(2);
  foot->addWidget(name_, 0, 0);
  foot->addWidget(open_, 0, 1);
  foot->addWidget(details_, 1, 0, 1, 2);
  foot->setColumnStretch(0, 1);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(7, 8, 2, 4);
  tally_->setObjectName("tally");
  auto* heading = new QHBoxLayout;
  heading->setContentsMargins(5, 0, 0, 0);
  title_->elide();
  heading->addWidget(title_, 1);
  heading->addWidget(tally_);
  layout->addLayout(heading);
  layout->addLayout(order);
  layout->addWidget(list_, 1);
  layout->addLayout(foot);
}

QSize Gallery::sizeHint() const {
  constexpr int kAround = 36;
  return {3 * kTileWidth + kAround, 400};
}

void Gallery::set_comparing(bool comparing) {
  comparing_ = comparing;
  open_->setText(comparing ? "Back to the collection" : "Compare with the mean");
  open_->setToolTip(comparing ? "Esc" : "Opens it in the four columns (Enter)");
}

void Gallery::offer_measures() {
  title_->setText(study_.name());
  title_->setToolTip(plain_tooltip(study_.folder()));
  tally_->setText(study_.result() ? collection_tally(study_.collection()).chopped(1) : QString());
  const QString before = measure_->currentText();
  measure_->clear();
  measure_->addItems(model_->measures());
  measure_->setCurrentText(before);
  sort();
}

void Gallery::sort() {
  model_->sort_by(measure_->currentText(), !reversed_->isChecked());
  follow_selection();
}

void Gallery::step(int images) {
  const QModelIndex next = model_->index(list_->currentIndex().row() + images);
  if (next.isValid()) list_->setCurrentIndex(next);
}

void Gallery::follow_selection() {
  if (!study_.result()) return;
  const Specimen& specimen = study_.collection().specimens[study_.current()];
  list_->setCurrentIndex(model_->index_of(study_.current()));
  name_->setText(specimen.image);
  details_->setText(model_->details(study_.current()));
  details_->set_colour(specimen.fit.message.isEmpty() ? &Theme::muted : &Theme::warning);
}

}  // namespace ads
