#include "ui/inspect/inspection_pane.h"

#include <QBoxLayout>
#include <QDir>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/duration.h"

namespace ads {

InspectionPane::InspectionPane(Inspection& inspection, const Session& session,
                               InspectionFiles& files)
    : inspection_(inspection), list_(new PartList(inspection, session)) {
  setObjectName("inspection");
  tally_->setObjectName("verdicts");
  tally_->elide();
  good_->setObjectName("good parts");
  good_->elide();
  warnings_->setObjectName("inspection warnings");
  step_->setObjectName("inspection step");
  for (Label* label : {warnings_, step_}) {
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  }
  progress_->setAccessibleName("Inspection progress");
  progress_->setTextVisible(false);
  progress_->setFixedHeight(4);
  stop_->setFocusPolicy(Qt::TabFocus);
  lay_out(files);

  connect(stop_, &QPushButton::clicked, this,
          [this] { inspection_.work() ? inspection_.stop() : inspection_.resume(); });
  connect(&inspection, &Inspection::progressed, this, &InspectionPane::refresh);
  refresh();
}

void InspectionPane::lay_out(InspectionFiles& files) {
  auto* buttons = new QHBoxLayout;
  const auto add = [&](const QString& text, const QString& tip, void (InspectionFiles::*act)()) {
    auto* button = new QPushButton(text);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, [&files, act] { (files.*act)(); });
    buttons->addWidget(button);
    return button;
  };
  add("Add parts…", "Or drop images or folders on the window", &InspectionFiles::choose_parts);
  exports_ = {add("CSV…", "Writes a row for each part", &InspectionFiles::export_table),
              add("Report…", "Writes a PDF: a summary, and then the worst parts",
                  &InspectionFiles::export_report)};

  auto* work = new QHBoxLayout;
  work->addWidget(step_, 1);
  work->addWidget(stop_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 10, 8, 6);
  layout->setSpacing(4);
  for (QWidget* label : {tally_, good_, warnings_}) layout->addWidget(label);
  layout->addSpacing(2);
  layout->addWidget(list_, 1);
  layout->addWidget(progress_);
  layout->addLayout(work);
  layout->addLayout(buttons);
}

void InspectionPane::paintEvent(QPaintEvent*) {
  QPainter(this).fillRect(width() - 1, 0, 1, height(), theme_of(*this).rule);
}

void InspectionPane::refresh() {
  std::vector<Judgement> verdicts;
  verdicts.reserve(inspection_.parts().size());
  for (const Part& part : inspection_.parts()) verdicts.push_back({{}, part.judgement.verdict});
  tally_->setText(verdicts.empty() ? "Inspection" : tally_text(verdicts).chopped(1));

  const InspectionSpec& spec = inspection_.spec();
  const QString folder = "“" + QDir(spec.good_folder).dirName() + "”";
  if (const auto& inspector = inspection_.inspector()) {
    good_->setText(QString("Against %1 in %2, for %3% false alarms")
                       .arg(QString::number(inspector->good_count()), folder,
                            QString::number(100 * spec.false_alarms)));
  } else {
    good_->setText(spec.good_folder.isEmpty() ? "No good parts yet" : "Against those in " + folder);
  }
  good_->setToolTip(spec.good_folder.isEmpty() ? QString() : plain_tooltip(spec.good_folder));

  // The last is that of too few good parts, where there is one.
  const QStringList warnings = inspection_.warnings();
  const QString more = QString(" Point here for %1 more.").arg(warnings.size() - 1);
  warnings_->setText(warnings.isEmpty() ? "" : warnings.back() + (warnings.size() > 1 ? more : ""));
  warnings_->setToolTip(plain_tooltip(warnings.join('\n')));
  warnings_->setVisible(!warnings.isEmpty());
  for (QPushButton* button : exports_) button->setEnabled(!verdicts.empty());
  show_work();
}

void InspectionPane::show_work() {
  const std::optional<Inspection::Work>& work = inspection_.work();
  const QString& failure = inspection_.failure();
  const qsizetype waiting = inspection_.waiting().size();
  QString text = failure;
  if (work) {
    text = work->step;
    if (work->total > 0) text += QString(": %1 of %2").arg(work->done).arg(work->total);
    if (work->seconds_left) text += " · " + time_left_text(*work->seconds_left);
    progress_->setRange(0, static_cast<int>(work->total));
    progress_->setValue(static_cast<int>(work->done));
  } else if (failure.isEmpty() && waiting > 0) {
    text = QString(waiting == 1 ? "%1 part is not judged yet." : "%1 parts are not judged yet.")
               .arg(waiting);
  } else if (failure.isEmpty() && inspection_.unfinished()) {
    text = "The good parts are not learnt yet.";
  }
  step_->setText(text);
  step_->set_colour(failure.isEmpty() ? &Theme::muted : &Theme::error);
  step_->setVisible(!text.isEmpty());
  progress_->setVisible(work.has_value());
  stop_->setText(work ? "Cancel" : failure.isEmpty() ? "Go on" : "Try again");
  stop_->setVisible(inspection_.unfinished());
}

}  // namespace ads
