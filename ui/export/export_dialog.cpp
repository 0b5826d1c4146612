#include "ui/export/export_dialog.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QScrollArea>
#include <QSpinBox>

#include "core/base/error.h"
#include "core/base/protected_files.h"
#include "core/figure/figure_file.h"
#include "core/figure/readouts.h"
#include "ui/widgets/file_dialogs.h"

namespace ads {

ExportDialog::ExportDialog(QWidget* parent, std::vector<Scene> rows, FigureOptions& options,
                           QString name)
    : QDialog(parent), rows_(std::move(rows)), options_(options), name_(std::move(name)) {
  setWindowTitle("Export figure");
  auto* scroller = new QScrollArea;
  scroller->setWidget(preview_);
  scroller->setWidgetResizable(true);
  scroller->setAlignment(Qt::AlignCenter);
  scroller->setBackgroundRole(QPalette::Mid);
  scroller->setFocusPolicy(Qt::TabFocus);
  // Always there, or its coming and going would resize the preview without end.
  scroller->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

  auto* form = new QFormLayout;
  add_columns(*form);
  add_overlays(*form);
  add_size(*form);
  add_words(*form);
  problem_->setObjectName("problem");
  problem_->setWordWrap(true);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  const QPushButton* copy = buttons->addButton("Copy", QDialogButtonBox::ActionRole);
  QPushButton* save = buttons->addButton("Save as PNG, SVG or PDF…", QDialogButtonBox::AcceptRole);
  connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(copy, &QPushButton::clicked, this, [this] {
    finish_with([this] { QApplication::clipboard()->setImage(Figure(rows_, options_).image()); },
                "Copied the figure.");
  });
  connect(preview_, &FigurePreview::drawn, this, &ExportDialog::annotate);

  auto* last_line = new QHBoxLayout;
  last_line->addWidget(problem_, 1);
  last_line->addWidget(buttons);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(scroller, 1);
  layout->addLayout(form);
  layout->addLayout(last_line);
  save->setDefault(true);
  resize(1120, 600);
  refresh();
}

void ExportDialog::add_columns(QFormLayout& form) {
  auto* row = new QHBoxLayout;
  for (const Panel panel : kPanels) {
    auto* box = new QCheckBox(panel_title(panel));
    box->setChecked(std::ranges::count(options_.panels, panel) > 0);
    connect(box, &QCheckBox::clicked, this, [this, box, panel](bool on) {
      std::vector<Panel>& panels = options_.panels;
      if (!on && panels.size() == 1) return box->setChecked(true);
      std::erase(panels, panel);
      if (on) panels.insert(std::ranges::lower_bound(panels, panel), panel);
      refresh();
    });
    row->addWidget(box);
  }
  row->addStretch();
  form.addRow("Columns", row);
}

void ExportDialog::add_overlays(QFormLayout& form) {
  auto* row = new QHBoxLayout;
  const auto add = [&](const QString& text, bool& flag) {
    auto* box = new QCheckBox(text);
    box->setChecked(flag);
    connect(box, &QCheckBox::clicked, this, [this, &flag](bool on) {
      flag = on;
      refresh();
    });
    row->addWidget(box);
  };
  Overlays& overlays = options_.overlays;
  add("Sentence", options_.sentence);
  add("Grid", overlays.grid);
  add("Outline", overlays.outline);
  add("Mask", overlays.mask);
  add("Displacement", overlays.displacement);
  if (!rows_.front().keypoints.empty()) add("Keypoints", overlays.keypoints);
  if (rows_.size() > 1) add("A page for each pair (PDF)", options_.page_per_pair);
  row->addStretch();
  form.addRow("Show", row);
}

void ExportDialog::add_size(QFormLayout& form) {
  auto* row = new QHBoxLayout;
  const auto add = [&](const QString& name, const QString& unit, int least, int most, int& value) {
    auto* box = new QSpinBox;
    box->setAccessibleName(name);
    box->setSuffix(unit);
    box->setRange(least, most);
    box->setSingleStep(most / 100);
    box->setValue(value);
    connect(box, &QSpinBox::valueChanged, this, [this, &value](int chosen) {
      value = chosen;
      refresh();
    });
    row->addWidget(box);
  };
  add("Width", " px", 400, 10000, options_.width);
  add("Resolution", " dpi", 50, 1200, options_.dpi);
  row->addWidget(size_, 1);
  form.addRow("Width", row);
}

void ExportDialog::add_words(QFormLayout& form) {
  auto* caption = new QLineEdit(options_.caption);
  caption->setAccessibleName("Caption");
  connect(caption, &QLineEdit::textChanged, this, [this](const QString& text) {
    options_.caption = text;
    refresh();
  });
  form.addRow("Caption", caption);

  label_->setAccessibleName("Label");
  label_->setPlaceholderText(
      "Type a label, then click the preview to place it. Drag to draw an arrow.");
  remove_->setAutoDefault(false);
  connect(remove_, &QPushButton::clicked, this, [this] {
    options_.annotations.pop_back();
    refresh();
  });
  auto* row = new QHBoxLayout;
  row->addWidget(label_);
  row->addWidget(remove_);
  form.addRow("Label", row);
}

void ExportDialog::annotate(Annotation annotation, bool finished) {
  annotation.text = label_->text();
  const bool shows = annotation.tip || !annotation.text.isEmpty();
  if (shows) options_.annotations.push_back(annotation);
  refresh();
  if (shows && !finished) options_.annotations.pop_back();
  if (finished) label_->clear();
}

void ExportDialog::refresh() {
  constexpr double kCentimetresPerInch = 2.54;
  Figure figure(rows_, options_);
  const QSizeF printed = QSizeF(figure.size()) * kCentimetresPerInch / options_.dpi;
  size_->setText(QString("%1 × %2 px, %3 × %4 cm")
                     .arg(figure.size().width())
                     .arg(figure.size().height())
                     .arg(printed.width(), 0, 'f', 1)
                     .arg(printed.height(), 0, 'f', 1));
  remove_->setEnabled(!options_.annotations.empty());
  preview_->show_figure(std::move(figure));
}

void ExportDialog::save() {
  QStringList filters = figure_filters();
  if (options_.page_per_pair && rows_.size() > 1) filters.move(filters.size() - 1, 0);
  const QString path = ask_where_to_save(this, "Export figure", name_, filters);
  if (path.isEmpty()) return;
  const auto write = [&] {
    for (const Scene& row : rows_) {
      const Inputs& inputs = row.comparison->inputs;
      ProtectedFiles({inputs.source.name, inputs.target.name, inputs.mask_path}).check(path);
    }
    write_figure(path, rows_, options_);
  };
  finish_with(write, QString("Wrote “%1”.").arg(path));
}

void ExportDialog::finish_with(const std::function<void()>& action, const QString& brief) {
  try {
    action();
    emit exported(brief);
    accept();
  } catch (const std::exception& error) {
    problem_->setText(message_of(error));
  }
}

}  // namespace ads
