#include "ui/shapes/gallery_model.h"

#include <numeric>

#include <QCollator>

#include "core/figure/readouts.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

constexpr auto kByShape = "Shape distance";
constexpr auto kByAppearance = "Appearance distance";
constexpr auto kBySize = "Size";
constexpr auto kByConfidence = "Confidence";
constexpr auto kByDoubts = "Doubtful landmarks";
constexpr auto kByAside = "Set aside";
constexpr auto kByName = "Name";

}  // namespace

GalleryModel::GalleryModel(const ShapeStudy& study, const LandmarkWork& landmarks, QObject* parent)
    : QAbstractListModel(parent), study_(study), landmarks_(landmarks) {}

QStringList GalleryModel::measures() const {
  QStringList names{kByShape, kByAppearance, kBySize, kByConfidence, kByName};
  if (!study_.result()) return names;
  const ShapeCollection& collection = study_.collection();
  if (collection.members().size() < collection.specimens.size()) names << kByAside;
  if (landmarks_.set().count() > 0) names << kByDoubts;
  for (size_t c = 1; c <= collection.components.size(); ++c)
    names << QString("Component %1").arg(c);
  return names;
}

GalleryModel::Value GalleryModel::value_of(size_t specimen, const QString& measure) const {
  const Specimen& one = study_.collection().specimens[specimen];
  if (!one.reliable()) return {measure == kByAside ? 1 : NAN, "set aside"};
  if (measure == kByShape) return {one.shape_distance, QString::number(one.shape_distance, 'f', 4)};
  if (measure == kByAppearance)
    return {one.appearance_distance, formatted(Measure::a, one.appearance_distance)};
  if (measure == kByConfidence)
    return {one.fit.confidence, QString::number(one.fit.confidence, 'f', 2)};
  if (measure == kBySize) {
    if (sizes_are_pixels(scales_)) return {one.size, QString("%1 px").arg(qRound(one.size))};
    if (!scales_[specimen]) return {NAN, "no scale"};
    const double size = one.size * *scales_[specimen];
    return {size, QString::number(size, 'g', 4)};
  }
  if (measure == kByDoubts) {
    if (!landmarks_.carried()) return {};
    const auto count = std::ranges::count_if(landmarks_.carried()->by_specimen[specimen],
                                             &PlacedLandmark::doubtful);
    return {double(count), QString::number(count)};
  }
  if (const size_t component = measure.section(' ', 1).toUInt(); component > 0) {
    const double score = one.scores.at(component - 1);
    return {score, QString::asprintf("%+.4f", score).replace('-', u'−')};
  }
  return {0};
}

void GalleryModel::sort_by(const QString& measure, bool largest_first) {
  beginResetModel();
  measure_ = measure;
  order_.resize(study_.result() ? study_.collection().specimens.size() : 0);
  std::iota(order_.begin(), order_.end(), 0);
  if (study_.result()) {
    const std::vector<Specimen>& all = study_.collection().specimens;
    scales_ = scales_of(study_.collection(), landmarks_.set());
    QCollator natural(QLocale::English);
    natural.setNumericMode(true);
    std::ranges::sort(order_, natural, [&](size_t i) { return all[i].image; });
    if (measure == kByName && !largest_first) std::ranges::reverse(order_);
    std::vector<double> keys(all.size());
    for (size_t i = 0; i < keys.size(); ++i) {
      const double number = value_of(i, measure).number;
      keys[i] = std::isnan(number) ? HUGE_VAL : largest_first ? -number : number;
    }
    std::ranges::stable_sort(order_, {}, [&](size_t i) { return keys[i]; });
  }
  endResetModel();
}

int GalleryModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

QModelIndex GalleryModel::index_of(size_t specimen) const {
  return index(static_cast<int>(std::ranges::find(order_, specimen) - order_.begin()));
}

QString GalleryModel::details(size_t specimen) const {
  const Specimen& one = study_.collection().specimens[specimen];
  if (!one.reliable()) return "Set aside. " + one.fit.message;
  const QString numbers =
      QString("shape %1 · appearance %2 · size %3")
          .arg(value_of(specimen, kByShape).text, value_of(specimen, kByAppearance).text,
               value_of(specimen, kBySize).text);
  return (numbers + (one.fit.mirrored ? " · mirrored\n" : "\n") + one.fit.message).trimmed();
}

QVariant GalleryModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid() || !study_.result()) return {};
  const size_t specimen = specimen_at(index);
  const QString& image = study_.collection().specimens[specimen].image;
  switch (role) {
    case Qt::DisplayRole:
      return QFileInfo(image).completeBaseName();
    case kValueRole:
      return value_of(specimen, measure_).text;
    case Qt::ToolTipRole:
      return plain_tooltip(image + '\n' + details(specimen));
    case Qt::AccessibleDescriptionRole:
      return details(specimen);
    default:
      return {};
  }
}

}  // namespace ads
