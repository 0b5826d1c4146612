#include "ui/view/finding_list.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QStyledItemDelegate>

#include "core/figure/marks.h"
#include "ui/view/finding_commands.h"
#include "ui/view/panel_image.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

// The source at a finding's place, or the target there. A part is shown before Deform has given it
// the target's shape, within the target's outline, and a flaw of the surface after.
QImage place_picture(const Scene& scene, size_t index, Side side, const Surface& surface) {
  const Comparison& comparison = *scene.comparison;
  const Finding& finding = comparison.findings.at(index);
  const bool of_part = step_of(finding.kind) == Panel::deform;
  cv::Rect2d frame = finding.part ? finding_box(comparison, index, Side::target)
                                  : finding_frame(scene, index, Side::target);
  if (of_part) {
    frame |= transformed_box(comparison.posed.affine.inverse(),
                             finding_box(comparison, index, Side::source));
  }
  const Panel panel = side == Side::target ? Panel::target : of_part ? Panel::align : Panel::deform;
  Zoom zoom = zoom_on(frame, scene.target.size());
  zoom.factor = finding.part ? 0.85 : 1;
  return panel_image(surface, panel_content(scene, panel, {.grid = false, .outline = of_part}),
                     zoom);
}

}  // namespace

class FindingList::Card : public QStyledItemDelegate {
 public:
  explicit Card(FindingList& list) : QStyledItemDelegate(&list), list_(list) {}

  void discard_pictures() { pictures_.clear(); }
  QRect menu_button(const QRect& row) const {
    return {row.right() - line(), row.top(), line(), row.height()};
  }

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
    const QRect row(0, 0, list_.viewport()->width(), 1000);
    const QRect words = list_.fontMetrics().boundingRect(words_in(row, index), Qt::TextWordWrap,
                                                         index.data().toString());
    return {row.width(), std::max(words.height(), evidence_in(row, index).height()) + 2 * kInset};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Theme theme = theme_of(list_);
    const size_t number = list_.finding_at(index.row());
    QStyleOptionViewItem row = option;
    row.state.setFlag(QStyle::State_MouseOver, list_.view_.pointed() == number);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    paint_choice(*painter, row, theme);
    const double middle = QRectF(row.rect).center().y();
    paint_badge(*painter,
                QRectF(row.rect.x() + 2, middle - line() / 2.0 - 1, line() + 2, line() + 2),
                number);
    const QRect evidence = evidence_in(row.rect, index);
    if (const std::optional<ColourChange>& change = finding(index).colours) {
      paint_swatches(*painter, *change, evidence, theme.ink);
    } else {
      paint_places(*painter, number, evidence);
      paint_becomes(*painter, evidence, theme.ink);
    }
    painter->setPen(theme.ink);
    painter->drawText(words_in(row.rect, index), int{Qt::AlignVCenter} | Qt::TextWordWrap,
                      index.data().toString());
    painter->setPen(Qt::NoPen);
    painter->setBrush(theme.muted);
    for (int dot = -1; dot <= 1 && !list_.session_.verdict(); ++dot)
      painter->drawEllipse(QPointF(menu_button(row.rect).center().x() + 2, middle + 4.5 * dot), 1.3,
                           1.3);
    painter->restore();
  }

 private:
  static constexpr int kInset = 3;
  static constexpr int kArrow = 14;

  int line() const { return list_.fontMetrics().height(); }
  const Finding& finding(const QModelIndex& index) const {
    return list_.scene_.comparison->findings.at(list_.finding_at(index.row()));
  }

  QRect evidence_in(const QRect& row, const QModelIndex& index) const {
    const int picture = std::clamp((list_.width() - 11 * line()) / 2, 2 * line(), 6 * line());
    const int swatch = std::clamp(list_.width() / 13, line(), 2 * line());
    const QSize size = finding(index).colours ? QSize(5 * swatch / 2, swatch)
                                              : QSize(2 * picture + kArrow, picture * 3 / 4);
    return {{row.x() + line() + 9, row.y() + (row.height() - size.height()) / 2}, size};
  }

  QRect words_in(const QRect& row, const QModelIndex& index) const {
    return {QPoint(evidence_in(row, index).right() + 8, row.top()),
            QPoint(menu_button(row).left() + 2, row.bottom())};
  }

  void paint_places(QPainter& painter, size_t number, const QRect& area) const {
    const Surface surface = surface_of(list_, {(area.width() - kArrow) / 2, area.height()});
    for (const Side side : kSides) {
      QImage& picture = pictures_[number][side];
      if (picture.size() != surface.size * surface.density)
        picture = place_picture(list_.scene_, number, side, surface);
      painter.drawImage(area.x() + (side == Side::source ? 0 : surface.size.width() + kArrow),
                        area.y(), picture);
    }
  }

  FindingList& list_;
  mutable std::map<size_t, BySide<QImage>> pictures_;
};

FindingList::FindingList(Session& session, ViewState& view, ads::Panel step)
    : session_(session), view_(view), step_(step), card_(new Card(*this)) {
  setAccessibleName(step == ads::Panel::deform ? "Findings of shape" : "Findings of appearance");
  setItemDelegate(card_);
  setWordWrap(true);
  setResizeMode(Adjust);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFrameShape(NoFrame);
  setFocusPolicy(Qt::TabFocus);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  setMouseTracking(true);
  viewport()->setAutoFillBackground(false);

  const auto choose = [this](const QModelIndex& index) {
    view_.show_finding(finding_at(index.row()), session_.scene());
  };
  connect(this, &QListWidget::itemSelectionChanged, this, [this, choose] {
    if (!selectedIndexes().isEmpty()) choose(selectedIndexes().front());
  });
  // Also where it is chosen already, and the view has been moved since.
  connect(this, &QListWidget::clicked, this, choose);
  connect(&view, &ViewState::finding_changed, this, &FindingList::mark_chosen);
  connect(&view, &ViewState::pointed_changed, viewport(), qOverload<>(&QWidget::update));
}

void FindingList::list_findings() {
  if (scene_.comparison == session_.scene().comparison) return;
  const QSignalBlocker not_a_choice(this);
  clear();
  listed_.clear();
  card_->discard_pictures();
  scene_ = session_.scene();
  for (size_t i = 0; scene_.comparison && i < scene_.comparison->findings.size(); ++i) {
    const Finding& finding = scene_.comparison->findings[i];
    if (step_of(finding.kind) != step_) continue;
    listed_.push_back(i);
    auto* item = new QListWidgetItem(finding.text, this);
    item->setToolTip(
        QString(
            "The source, and then the target. Click to zoom.\n"
            "Strength %1, where 1 is the least that counts\n%2×%3 pixels at (%4, %5) of the target")
            .arg(formatted(Measure::worst, finding.strength))
            .arg(finding.box.width)
            .arg(finding.box.height)
            .arg(finding.box.x)
            .arg(finding.box.y));
  }
  mark_chosen();
}

void FindingList::mark_chosen() {
  const QSignalBlocker not_a_choice(this);
  const auto chosen = std::ranges::find(listed_, view_.finding());
  setCurrentRow(chosen == listed_.end() ? -1 : static_cast<int>(chosen - listed_.begin()));
  if (chosen == listed_.end()) clearSelection();
}

bool FindingList::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) card_->discard_pictures();
  if (event->type() == QEvent::Leave) view_.point_at_finding({});
  if (event->type() == QEvent::MouseMove) {
    const QModelIndex index = indexAt(static_cast<QMouseEvent*>(event)->pos());
    view_.point_at_finding(index.isValid() ? std::optional(finding_at(index.row())) : std::nullopt);
    viewport()->setCursor(index.isValid() ? Qt::PointingHandCursor : Qt::ArrowCursor);
  }
  return QListWidget::viewportEvent(event);
}

void FindingList::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  const QModelIndex index = indexAt(event->pos());
  if (!card_->menu_button(visualRect(index)).contains(event->pos()) || session_.verdict())
    return QListWidget::mousePressEvent(event);
  show_menu(index, event->globalPosition().toPoint());
}

void FindingList::contextMenuEvent(QContextMenuEvent* event) {
  const bool by_key = event->reason() == QContextMenuEvent::Keyboard;
  show_menu(by_key ? currentIndex() : indexAt(event->pos()), event->globalPos());
}

void FindingList::show_menu(const QModelIndex& index, QPoint on_screen) {
  if (!index.isValid() || !findings_are_editable(session_)) return;
  auto* menu = new QMenu(this);
  connect(menu, &QMenu::aboutToHide, menu, &QObject::deleteLater);
  // Its finding may be gone with the result.
  connect(&session_, &Session::changed, menu, &QWidget::close);
  for (const FindingCommand& command : finding_commands()) {
    const QAction* action =
        menu->addAction(command.text + '\t' + command.key.toString(QKeySequence::NativeText));
    // Once the menu has returned, since a dialog's event loop would delete it under its own call.
    const auto act = [this, run = command.run, number = finding_at(index.row()),
                      listed = scene_.comparison] {
      if (listed == session_.scene().comparison) run(session_, view_, number, *this);
    };
    connect(action, &QAction::triggered, this, [this, act] { QTimer::singleShot(0, this, act); });
  }
  menu->popup(on_screen);
}

}  // namespace ads
