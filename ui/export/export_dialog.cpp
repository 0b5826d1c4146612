#include "ui/export/export_dialog.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QScrollArea>
#include <QShortcut>
#include <QSpinBox>

#include "core/base/error.h"
#include "core/base/protected_files.h"
#include "core/figure/figure_file.h"
#include "core/figure/readouts.h"
#include "ui/export/figure_contents.h"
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

ExportDialog::ExportDialog(QWidget* parent, std::vector<Scene>& rows, ExportChoices& choices,
                           QString name)
    : QDialog(parent),
      rows_(rows),
      choices_(choices),
      options_(choices.options),
      name_(std::move(name)) {
  setWindowTitle("Export figure");
  auto* scroller = new QScrollArea;
  scroller->setWidget(preview_);
  scroller->viewport()->installEventFilter(preview_);
  scroller->setAlignment(Qt::AlignCenter);
  scroller->setBackgroundRole(QPalette::Mid);
  scroller->setFocusPolicy(Qt::NoFocus);
  // Always there, or its coming and going would resize the preview without end.
  scroller->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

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
  auto* layout = new QGridLayout(this);
  layout->addWidget(scroller, 0, 0);
  layout->addLayout(make_words(), 1, 0);
  layout->addWidget(make_choices(), 0, 1, 2, 1);
  layout->addLayout(last_line, 2, 0, 1, 2);
  layout->setColumnStretch(0, 1);
  layout->setRowStretch(0, 1);
  save->setDefault(true);
  resize(QSize(1300, 720).boundedTo(parent->window()->size()));
  refresh();
}

QWidget* ExportDialog::make_choices() {
  auto* body = new QWidget;
  auto* column = new QVBoxLayout(body);
  column->setContentsMargins(8, 0, 2, 0);
  column->setSpacing(3);
  const auto add_heading = [column](const QString& text) {
    auto* heading = new Label(&Theme::ink, 1, QFont::DemiBold);
    heading->setText(text);
    if (column->count() > 0) column->addSpacing(5);
    column->addWidget(heading);
  };
  for (const auto& [heading, part] : {std::pair("Width", make_size()),
                                      {"Columns", make_columns()},
                                      {"Measures", make_measures()},
                                      {"Show", make_overlays()}}) {
    add_heading(heading);
    part->setSpacing(2);
    column->addLayout(part);
  }
  add_heading(rows_.size() > 1 ? "Rows, and their findings" : "Findings to print");
  auto* contents = new FigureContents(rows_, choices_.order);
  connect(contents, &FigureContents::findings_chosen, this, &ExportDialog::refresh);
  connect(contents, &FigureContents::rows_moved, this, [this] {
    preview_->deselect();
    refresh();
  });
  column->addWidget(contents, 1);

  auto* scroller = new QScrollArea;
  scroller->setWidget(body);
  scroller->setWidgetResizable(true);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setFixedWidth(body->sizeHint().width() +
                          style()->pixelMetric(QStyle::PM_ScrollBarExtent));
  return scroller;
}

// `set` gives the state that results.
void ExportDialog::add_switch(QGridLayout& grid, const QString& text, bool on,
                              const std::function<bool(bool)>& set, int across) {
  auto* box = new QCheckBox(text);
  box->setChecked(on);
  connect(box, &QCheckBox::clicked, this, [this, box, set](bool wanted) {
    box->setChecked(set(wanted));
    refresh();
  });
  grid.setColumnStretch(grid.count() % across, 1);
  grid.addWidget(box, grid.count() / across, grid.count() % across);
}

QLayout* ExportDialog::make_columns() {
  auto* grid = new QGridLayout;
  std::vector<Panel>& panels = options_.panels;
  for (const Panel panel : kPanels) {
    add_switch(*grid, panel_title(panel), std::ranges::count(panels, panel) > 0,
               [&panels, panel](bool on) {
                 if (!on && panels.size() == 1) return true;
                 std::erase(panels, panel);
                 if (on) panels.insert(std::ranges::lower_bound(panels, panel), panel);
                 return on;
               });
  }
  return grid;
}

QLayout* ExportDialog::make_measures() {
  using enum Measure;
  static constexpr std::array kOffered{s,       t,      turn, theta,     shear, d,
                                       d_shape, d_full, a,    a_surface, worst, mse};
  auto* grid = new QGridLayout;
  std::vector<Measure>& measures = options_.measures;
  for (const Measure measure : kOffered) {
    add_switch(
        *grid, measure_label(measure), std::ranges::count(measures, measure) > 0,
        [&measures, measure](bool on) {
          std::erase(measures, measure);
          if (on) measures.push_back(measure);
          std::ranges::sort(measures, {},
                            [](Measure one) { return std::ranges::find(kOffered, one); });
          return on;
        },
        2);
    grid->itemAt(grid->count() - 1)->widget()->setToolTip(measure_help(measure));
  }
  return grid;
}

QLayout* ExportDialog::make_overlays() {
  auto* grid = new QGridLayout;
  const auto add = [&](const QString& text, bool& flag) {
    add_switch(*grid, text, flag, [&flag](bool on) { return flag = on; });
  };
  Overlays& overlays = options_.overlays;
  add("Sentence", options_.sentence);
  add("Findings", overlays.findings);
  add("Intervals", options_.intervals);
  add("Footer", options_.footer);
  add("Grid", overlays.grid);
  add("Outline", overlays.outline);
  add("Arrows", overlays.arrows);
  add("Growth", overlays.growth);
  add("Displacement", overlays.displacement);
  // Deform shows one map at a time.
  const auto box = [grid](int back) {
    return qobject_cast<QCheckBox*>(grid->itemAt(grid->count() - back)->widget());
  };
  for (const auto& [one, other] : {std::pair(box(1), box(2)), {box(2), box(1)}}) {
    connect(one, &QCheckBox::clicked, other, [rival = other](bool on) {
      if (on && rival->isChecked()) rival->click();
    });
  }
  add("Mask", overlays.mask);
  add("Match light", overlays.match_light);
  add("Uncropped", options_.whole);
  if (!rows_.front().keypoints.empty()) add("Keypoints", overlays.keypoints);
  if (rows_.size() > 1) add("A PDF page each", options_.page_per_pair);
  return grid;
}

QLayout* ExportDialog::make_size() {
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
  unit->setCurrentIndex(choices_.in_inches ? 1 : 0);
  auto* dpi = new QSpinBox;
  dpi->setAccessibleName("Resolution");
  dpi->setSuffix(" dpi");
  dpi->setRange(kLeastDpi, kMostDpi);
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
  connect(unit, &QComboBox::activated, this, [=, this](int index) {
    choices_.in_inches = index == 1;
    show_width(printed_width());
  });
  connect(width, &QDoubleSpinBox::valueChanged, this, take);
  connect(dpi, &QSpinBox::valueChanged, this, take);

  auto* grid = new QGridLayout;
  grid->addWidget(preset, 0, 0);
  grid->addWidget(width, 0, 1);
  grid->addWidget(unit, 0, 2);
  grid->addWidget(size_, 1, 0);
  grid->addWidget(dpi, 1, 1, 1, 2);
  return grid;
}

double ExportDialog::printed_width() const {
  return kMillimetresPerInch * options_.width / options_.dpi;
}

QLayout* ExportDialog::make_words() {
  auto* form = new QFormLayout;
  auto* caption = new QLineEdit(options_.caption);
  caption->setAccessibleName("Caption");
  connect(caption, &QLineEdit::textChanged, this, [this](const QString& text) {
    options_.caption = text;
    refresh();
  });
  form->addRow("Caption", caption);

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
  // Enter ends the label, where elsewhere it saves the figure.
  for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
    new QShortcut(key, label, preview_, qOverload<>(&QWidget::setFocus), Qt::WidgetShortcut);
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
  form->addRow("Label", row);
  return form;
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
  const QString format = options_.page_per_pair && rows_.size() > 1 ? "pdf" : choices_.format;
  std::ranges::stable_partition(filters,
                                [&](const QString& one) { return one.contains("*." + format); });
  const QString path = ask_where_to_save(this, "Export figure", name_, filters);
  if (path.isEmpty()) return;
  const auto write = [&] {
    check_spares_inputs(path, rows_);
    write_figure(path, rows_, options_);
    choices_.format = QFileInfo(path).suffix().toLower();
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
