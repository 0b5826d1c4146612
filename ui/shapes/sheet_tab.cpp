#include "ui/shapes/sheet_tab.h"

#include <QAbstractListModel>
#include <QBoxLayout>
#include <QCache>
#include <QPainter>
#include <QTextDocument>

#include "ui/shapes/contact_sheet.h"

namespace ads {

// Tiles are drawn in the background as they come into view.
class SheetModel : public QAbstractListModel {
 public:
  static constexpr int kSide = 200;

  SheetModel(const Collection& collection, const LandmarkWork& work, QWidget* parent)
      : QAbstractListModel(parent), collection_(collection), work_(work), view_(*parent) {}

  size_t specimen_at(const QModelIndex& index) const { return order_.at(index.row()); }

  void follow_collection() {
    beginResetModel();
    forget_tiles();
    shown_ = collection_.result();
    order_ =
        collection_.result() ? collection_.shapes().least_usual_first() : std::vector<size_t>();
    endResetModel();
  }

  void follow_landmarks() {
    forget_tiles();
    if (!order_.empty()) emit dataChanged(index(0), index(rowCount({}) - 1));
  }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(order_.size());
  }

  QVariant data(const QModelIndex& index, int role) const override {
    // Others hear of a new result before this does.
    if (!shown_ || shown_ != collection_.result()) return {};
    const ShapeCollection& shapes = collection_.shapes();
    const size_t i = specimen_at(index);
    const Specimen& specimen = shapes.specimens.at(i);
    if (role == Qt::DisplayRole || role == Qt::ToolTipRole) {
      const QString text = specimen.image + '\n' + specimen_remark(shapes, i, landmarks_of(i));
      return role == Qt::DisplayRole ? text : Qt::convertFromPlainText(text);
    }
    if (role == Qt::ForegroundRole && (!specimen.reliable() || shapes.is_outlier(specimen)))
      return theme_of(view_).warning;
    if (role != Qt::DecorationRole) return {};
    if (const QImage* tile = tiles_[index.row()]) return *tile;
    ask_for(index.row());
    return on_square({});
  }

 private:
  QImage on_square(const QImage& tile) const {
    const int side = qRound(kSide * view_.devicePixelRatio());
    QImage square(side, side, QImage::Format_ARGB32_Premultiplied);
    square.fill(Qt::transparent);
    QPainter(&square).drawImage((side - tile.width()) / 2, (side - tile.height()) / 2, tile);
    square.setDevicePixelRatio(view_.devicePixelRatio());
    return square;
  }

  std::vector<PlacedLandmark> landmarks_of(size_t specimen) const {
    const auto& all = work_.propagated();
    return all ? all->by_specimen.at(specimen) : std::vector<PlacedLandmark>();
  }

  void forget_tiles() {
    painter_.abandon();
    tiles_.clear();
  }

  // One at a time. Each one's arrival has the view ask again for those that it still lacks.
  void ask_for(int row) const {
    if (painter_.busy()) return;
    const auto take = [this, row](const QImage& tile) {
      tiles_.insert(row, new QImage(on_square(tile)));
      view_.findChild<QListView*>()->viewport()->update();
    };
    painter_.start(
        [take, result = collection_.result(), i = order_[row],
         landmarks = landmarks_of(order_[row]),
         side = qRound(kSide * view_.devicePixelRatio())]() -> Reply {
          return std::bind_front(take, specimen_tile(result->shapes, i, landmarks, side));
        },
        [take](const QString&) { take({}); });
  }

  const Collection& collection_;
  const LandmarkWork& work_;
  const QWidget& view_;
  std::shared_ptr<const AnalysedFolder> shown_;
  std::vector<size_t> order_;
  mutable QCache<int, QImage> tiles_{250};
  mutable LatestJob painter_;
};

SheetTab::SheetTab(Collection& collection, const LandmarkWork& work)
    : model_(new SheetModel(collection, work, this)) {
  tiles_->setAccessibleName("Contact sheet");
  tiles_->setModel(model_);
  tiles_->setViewMode(QListView::IconMode);
  tiles_->setMovement(QListView::Static);
  tiles_->setResizeMode(QListView::Adjust);
  tiles_->setUniformItemSizes(true);
  tiles_->setIconSize({SheetModel::kSide, SheetModel::kSide});
  tiles_->setGridSize({SheetModel::kSide + 16, SheetModel::kSide + 3 * fontMetrics().height()});
  about_->setObjectName("outliers");
  about_->setWordWrap(true);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 6, 0, 0);
  layout->addWidget(about_);
  layout->addWidget(tiles_, 1);

  connect(&collection, &Collection::changed, this, [this, &collection] {
    model_->follow_collection();
    if (collection.result())
      about_->setText("The least usual come first. " + outlier_tally(collection.shapes()));
  });
  connect(&work, &LandmarkWork::changed, this, [this] { model_->follow_landmarks(); });
  connect(tiles_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          [this, &collection](const QModelIndex& index) {
            if (index.isValid()) collection.select(model_->specimen_at(index));
          });
  connect(tiles_, &QListView::activated, this, [this, &collection](const QModelIndex& index) {
    collection.show_specimen(model_->specimen_at(index));
  });
}

}  // namespace ads
