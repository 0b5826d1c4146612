#include "ui/export/export_dialog.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QScrollArea>
#include <QSpinBox>

#include "core/base/error.h"
#include "core/base/protected_files.h"
#include "core/figure/figure_file.h"
#include "core/figure/readouts.h"
#include "ui/widgets/file_dialogs.h"

namespace ads {

namespace {

struct WidthPreset {
  const char* name;
  double millimetres;
};

constexpr std::array<WidthPreset, 4> kWidthPresets{
    {{"One column, 85 mm", 85},
     {"Two columns, 180 mm", 180},
     {"Page, 203 mm", kMillimetresPerInch* kFigureWidth / kFigureDpi},
     {"Slide, 300 mm", 300}}};

}  // namespace

void check_spares_inputs(const QString& path, const std::vector<Scene>& rows) {
  for (const Scene& row : rows) {
    const Inputs& inputs = row.comparison->inputs;
    ProtectedFiles({inputs.source.name, inputs.target.name, inputs.mask_path}).check(path);
  }
}

ExportDialog::ExportDialog(QWidget* parent, std::vector<Scene>& rows, FigureOptions& options,
                           QString name)
    : QDialog(parent), rows_(rows), options_(options), name_(std::move(name)) {
  setWindowTitle("Export figure");
  auto* scroller = new QScrollArea;
  scroller->setWidget(preview_);
  scroller->viewport()->installEventFilter(preview_);
  scroller->setAlignment(Qt::AlignCenter);
  scroller->setBackgroundRole(QPalette::Mid);
  scroller->setFocusPolicy(Qt::NoFocus);
  // Always there, or its coming and going would resize the preview without end.
  scroller->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

  auto* form = new QFormLayout;
  add_size(*form);
  add_columns(*form);
  add_overlays(*form);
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

  auto* last_line = new QHBoxLayout;
  last_line->addWidget(problem_, 1);
  last_line->addWidget(buttons);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(scroller, 1);
  layout->addLayout(form);
  layout->addLayout(last_line);
  save->setDefault(true);
  resize(1120, 680);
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
  add("Findings", overlays.findings);
  add("Grid", overlays.grid);
  add("Outline", overlays.outline);
  add("Mask", overlays.mask);
  add("Displacement", overlays.displacement);
  add("Match light", overlays.match_light);
  add("Whole photographs", options_.whole);
  if (!rows_.front().keypoints.empty()) add("Keypoints", overlays.keypoints);
  if (rows_.size() > 1) add("A page for each pair (PDF)", options_.page_per_pair);
  row->addStretch();
  form.addRow("Show", row);
}

void ExportDialog::add_size(QFormLayout& form) {
  auto* preset = new QComboBox;
  preset->setAccessibleName("Preset");
  for (const auto& [name, millimetres] : kWidthPresets) preset->addItem(name, millimetres);
  preset->addItem("Another width");
  auto* width = new QDoubleSpinBox;
  width->setAccessibleName("Width");
  auto* unit = new QComboBox;
  unit->setAccessibleName("Unit");
  unit->addItem("mm", 1.0);
  unit->addItem("in", kMillimetresPerInch);
  auto* dpi = new QSpinBox;
  dpi->setAccessibleName("Resolution");
  dpi->setSuffix(" dpi");
  dpi->setRange(50, 1200);
  dpi->setSingleStep(50);
  dpi->setValue(options_.dpi);

  const auto show_width = [=](double millimetres) {
    const QSignalBlocker same_width(width);
    const double each = unit->currentData().toDouble();
    width->setDecimals(each == 1 ? 1 : 2);
    width->setSingleStep(each == 1 ? 5 : 0.25);
    width->setRange(kNarrowestFigure / each, kWidestFigure / each);
    width->setValue(millimetres / each);
  };
  const auto show_preset = [=, this] {
    const auto* same = std::ranges::find_if(kWidthPresets, [this](const WidthPreset& each) {
      return std::abs(each.millimetres - printed_width()) < 0.3;
    });
    preset->setCurrentIndex(static_cast<int>(same - kWidthPresets.begin()));
  };
  const auto take = [=, this] {
    options_.dpi = dpi->value();
    options_.width = qRound(width->value() * unit->currentData().toDouble() * options_.dpi /
                            kMillimetresPerInch);
    show_preset();
    refresh();
  };
  show_width(printed_width());
  show_preset();
  connect(preset, &QComboBox::activated, this, [=] {
    if (!preset->currentData().isValid()) return width->setFocus();
    show_width(preset->currentData().toDouble());
    take();
  });
  connect(unit, &QComboBox::activated, this, [=, this] { show_width(printed_width()); });
  connect(width, &QDoubleSpinBox::valueChanged, this, take);
  connect(dpi, &QSpinBox::valueChanged, this, take);

  auto* row = new QHBoxLayout;
  for (QWidget* part : std::initializer_list<QWidget*>{preset, width, unit, dpi})
    row->addWidget(part);
  row->addWidget(size_, 1);
  form.addRow("Width", row);
}

double ExportDialog::printed_width() const {
  return kMillimetresPerInch * options_.width / options_.dpi;
}

void ExportDialog::add_words(QFormLayout& form) {
  auto* caption = new QLineEdit(options_.caption);
  caption->setAccessibleName("Caption");
  connect(caption, &QLineEdit::textChanged, this, [this](const QString& text) {
    options_.caption = text;
    refresh();
  });
  form.addRow("Caption", caption);

  auto* label = new QLineEdit;
  label->setAccessibleName("Label");
  auto* add = new QPushButton("Add arrow");
  auto* remove = new QPushButton("Delete");
  const auto follow_selection = [=, this] {
    const Annotation* note = preview_->selected();
    label->setText(note ? note->text : QString());
    label->setPlaceholderText(
        note ? "Type its words. Drag it or its ends, or nudge it with the arrow keys."
             : "Drag on a picture for an arrow, or type a label here and click to place it.");
    remove->setEnabled(note != nullptr);
  };
  connect(preview_, &FigurePreview::selection_changed, this, follow_selection);
  connect(label, &QLineEdit::textEdited, preview_, &FigurePreview::set_text);
  connect(preview_, &FigurePreview::typed, label, [label](const QString& text) {
    label->setFocus();
    label->insert(text);
  });
  connect(add, &QPushButton::clicked, preview_, &FigurePreview::add_arrow);
  connect(remove, &QPushButton::clicked, preview_, &FigurePreview::remove_selected);
  follow_selection();
  auto* row = new QHBoxLayout;
  row->addWidget(label);
  for (QPushButton* button : {add, remove}) {
    button->setAutoDefault(false);
    row->addWidget(button);
  }
  form.addRow("Label", row);
}

void ExportDialog::refresh() {
  Figure figure(rows_, options_);
  const QSizeF printed = QSizeF(figure.size()) * kMillimetresPerInch / options_.dpi;
  size_->setText(QString("%1 × %2 mm, %3 × %4 px")
                     .arg(qRound(printed.width()))
                     .arg(qRound(printed.height()))
                     .arg(figure.size().width())
                     .arg(figure.size().height()));
  preview_->show_figure(std::move(figure));
}

void ExportDialog::save() {
  QStringList filters = figure_filters();
  if (options_.page_per_pair && rows_.size() > 1) filters.move(filters.size() - 1, 0);
  const QString path = ask_where_to_save(this, "Export figure", name_, filters);
  if (path.isEmpty()) return;
  const auto write = [&] {
    check_spares_inputs(path, rows_);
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
