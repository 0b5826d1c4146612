#include "ui/inspect/verdict_dialogs.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include "core/figure/inspection_figure.h"
#include "ui/inspect/fitted_picture.h"

namespace ads {
namespace {

QDialogButtonBox* buttons_with_save(QDialog& dialog, QDialogButtonBox::StandardButtons standard,
                                    const std::function<void()>& save) {
  auto* buttons = new QDialogButtonBox(standard);
  QObject::connect(buttons->addButton("&Save…", QDialogButtonBox::ActionRole),
                   &QPushButton::clicked, &dialog, save);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return buttons;
}

QString escaped_names(const EscapeCheck& check) {
  constexpr qsizetype kMostNamed = 8;
  QStringList names;
  for (const QString& path : check.escaped.mid(0, kMostNamed)) names << QFileInfo(path).fileName();
  if (check.escaped.size() > kMostNamed) names << "…";
  return names.isEmpty() ? QString() : "These escape: " + names.join(", ");
}

}  // namespace

std::optional<double> ask_for_limit(QWidget& window, const Inspector& inspector,
                                    const std::vector<Judgement>& faulty,
                                    const std::function<void(const QImage&)>& save) {
  QDialog dialog(&window);
  dialog.setWindowTitle("The limit");
  auto* plot = new FittedPicture("What each limit does");
  auto* escaped = new QLabel;
  escaped->setTextFormat(Qt::PlainText);
  escaped->setWordWrap(true);
  auto* limit = new QDoubleSpinBox;
  limit->setRange(0.01, 1000);
  limit->setSingleStep(0.02);
  limit->setValue(inspector.limit());
  const auto follow = [&, plot, escaped](double value) {
    Inspector tried = inspector;
    tried.set_limit({.by_hand = value});
    const EscapeCheck check = check_escapes(tried, faulty);
    plot->set_picture(escape_plot(check));
    escaped->setText(escaped_names(check));
  };
  follow(limit->value());
  QObject::connect(limit, &QDoubleSpinBox::valueChanged, plot, follow);

  QDialogButtonBox* buttons =
      buttons_with_save(dialog, QDialogButtonBox::Ok | QDialogButtonBox::Cancel,
                        [&save, plot] { save(plot->picture()); });
  buttons->button(QDialogButtonBox::Ok)->setText("Use this limit");
  auto* form = new QFormLayout;
  form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
  form->addRow("&Limit", limit);
  auto* layout = new QVBoxLayout(&dialog);
  layout->addWidget(plot);
  layout->addWidget(escaped);
  layout->addLayout(form);
  layout->addWidget(buttons);
  if (dialog.exec() != QDialog::Accepted) return {};
  return limit->value();
}

void show_verdict_figure(QWidget& window, const QImage& figure, const std::function<void()>& save) {
  QDialog dialog(&window);
  dialog.setWindowTitle("What was judged");
  auto* picture = new FittedPicture("The map beside the nearest good part");
  picture->set_picture(figure);
  auto* layout = new QVBoxLayout(&dialog);
  layout->addWidget(picture);
  layout->addWidget(buttons_with_save(dialog, QDialogButtonBox::Close, save));
  dialog.exec();
}

}  // namespace ads
