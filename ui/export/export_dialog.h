#pragma once

#include <QDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

#include "ui/export/export_choices.h"
#include "ui/export/figure_preview.h"
#include "ui/widgets/label.h"

namespace ads {

// Composes a figure beside its live preview, and saves or copies it.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  // It edits `choices` and the rows in place. `name` is the file name to suggest.
  ExportDialog(QWidget* parent, std::vector<Scene>& rows, ExportChoices& choices, QString name);

 signals:
  void exported(const QString& brief);

 private:
  QWidget* make_choices();
  QLayout* make_columns();
  QLayout* make_measures();
  QLayout* make_overlays();
  QLayout* make_size();
  QLayout* make_words();
  void add_switch(QGridLayout& grid, const QString& text, bool on,
                  const std::function<bool(bool)>& set, int across = 3);
  double printed_width() const;  // In millimetres.
  void refresh();
  void save();
  void finish_with(const std::function<void()>& action, const QString& brief);

  std::vector<Scene>& rows_;
  ExportChoices& choices_;
  FigureOptions& options_;
  QString name_;
  FigurePreview* preview_ = new FigurePreview(rows_);
  Label* size_ = new Label(&Theme::muted);
  Label* problem_ = new Label(&Theme::error);
};

// Throws an Error if `path` is one of the rows' images or masks.
void check_spares_inputs(const QString& path, const std::vector<Scene>& rows);

}  // namespace ads
