#pragma once

#include <QAbstractListModel>

#include "core/analysis/atlas/collection_files.h"
#include "ui/shapes/landmark_work.h"

namespace ads {

// A collection's images in the order of one measure, each with its value. Those that are set aside
// have none, and come last.
class GalleryModel : public QAbstractListModel {
 public:
  static constexpr int kValueRole = Qt::UserRole;

  GalleryModel(const ShapeStudy& study, const LandmarkWork& landmarks, QObject* parent);

  // What there is to sort by; the first is the usual.
  QStringList measures() const;
  void sort_by(const QString& measure, bool largest_first);

  int rowCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;

  size_t specimen_at(const QModelIndex& index) const { return order_.at(index.row()); }
  QModelIndex index_of(size_t specimen) const;
  // Its measures in a line, or why it is set aside.
  QString details(size_t specimen) const;

 private:
  struct Value {
    double number = NAN;
    QString text = {};
  };

  Value value_of(size_t specimen, const QString& measure) const;

  const ShapeStudy& study_;
  const LandmarkWork& landmarks_;
  QString measure_;
  Scales scales_;
  std::vector<size_t> order_;
};

}  // namespace ads
