#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "ui/export/figure_preview.h"
#include "ui/widgets/label.h"

namespace ads {

// Composes a figure beside its live preview, and saves or copies it.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  // It edits `options` and the rows' annotations in place. `name` is the file name to suggest.
  ExportDialog(QWidget* parent, std::vector<Scene>& rows, FigureOptions& options, QString name);

 signals:
  void exported(const QString& brief);

 private:
  void add_columns(QFormLayout& form);
  void add_overlays(QFormLayout& form);
  void add_size(QFormLayout& form);
  void add_words(QFormLayout& form);
  double printed_width() const;  // In millimetres.
  void refresh();
  void save();
  void finish_with(const std::function<void()>& action, const QString& brief);

  std::vector<Scene>& rows_;
  FigureOptions& options_;
  QString name_;
  FigurePreview* preview_ = new FigurePreview(rows_);
  Label* size_ = new Label(&Theme::muted);
  Label* problem_ = new Label(&Theme::error);
};

// Throws an Error if `path` is one of the rows' images or masks.
void check_spares_inputs(const QString& path, const std::vector<Scene>& rows);

}  // namespace ads
