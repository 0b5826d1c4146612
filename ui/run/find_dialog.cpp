#include "ui/run/find_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include "core/base/error.h"
#include "core/image/image_file.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

QLineEdit* add_path_row(QFormLayout& form, const QString& name, const QString& path,
                        const std::function<QString()>& browse) {
  auto* edit = new QLineEdit(path);
  edit->setAccessibleName(name);
  edit->setMinimumWidth(340);
  auto* button = new QPushButton("Choose…");
  button->setAccessibleName("Choose the " + name.toLower());
  button->setAutoDefault(false);
  QObject::connect(button, &QPushButton::clicked, edit, [edit, browse] {
    if (const QString chosen = browse(); !chosen.isEmpty()) edit->setText(chosen);
  });
  auto* row = new QHBoxLayout;
  row->addWidget(edit);
  row->addWidget(button);
  form.addRow(name, row);
  return edit;
}

}  // namespace

std::optional<Search> ask_for_search(QWidget* parent, const QString& suggested_query) {
  QDialog dialog(parent);
  dialog.setWindowTitle("Find similar");
  auto* form = new QFormLayout(&dialog);
  const QLineEdit* query = add_path_row(*form, "Image", suggested_query, [&] {
    return ask_for_file(&dialog, "The image to look for", image_filter());
  });
  const QLineEdit* folder = add_path_row(
      *form, "Folder", suggested_query.isEmpty() ? "" : QFileInfo(suggested_query).absolutePath(),
      [&] { return ask_for_folder(&dialog, "The folder to search"); });
  auto* by = new QComboBox;
  by->setAccessibleName("Similar in");
  by->addItems({"Pose", "Shape", "Appearance"});
  by->setCurrentIndex(static_cast<int>(Difference::shape));
  form->addRow("Similar in", by);
  auto* top = new QSpinBox;
  top->setAccessibleName("Best");
  top->setToolTip(
      "In a large folder, only the images that are likely to be among these are aligned");
  top->setRange(1, 10'000);
  top->setValue(static_cast<int>(SearchOptions().top));
  form->addRow("Best", top);
  auto* problem = new Label(&Theme::error);
  problem->setObjectName("problem");
  problem->setWordWrap(true);
  form->addRow(problem);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  form->addRow(buttons);
  buttons->addButton("Find", QDialogButtonBox::AcceptRole)->setDefault(true);

  std::optional<Search> search;
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
    try {
      if (query->text().isEmpty() || folder->text().isEmpty()) {
        throw Error("Choose an image and a folder.");
      }
      check_image(query->text());  // Or every row would fail for the one cause.
      search = {search_list(query->text(), folder->text()),
                {.by = static_cast<Difference>(by->currentIndex()),
                 .top = static_cast<size_t>(top->value())}};
      dialog.accept();
    } catch (const std::exception& error) {
      problem->setText(message_of(error));
    }
  });
  dialog.exec();
  return search;
}

}  // namespace ads
