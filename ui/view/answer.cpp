#include "ui/view/answer.h"

#include <QGridLayout>

#include "core/measure/summary.h"

namespace ads {
namespace {

QString trust_text(const Comparison& comparison) {
  QStringList parts;
  // The sentence itself says when it is unreliable, and a correction outranks the confidence.
  if (comparison.reliable()) {
    parts << (comparison.alignment.corrected
                  ? "Reliable."
                  : QString("Reliable, with confidence %1.").arg(comparison.confidence, 0, 'f', 2));
  }
  parts << comparison.warnings();
  if (comparison.doubts.contains(Doubt::several_candidates)) {
    parts << "Click a dashed outline, or press C, to choose another.";
  } else if (comparison.doubts.contains(Doubt::blank_image)) {
    return parts.join(' ');
  } else if (!comparison.reliable()) {
    parts << "Press C to select the objects, or L to correct the fit with landmarks.";
  } else if (comparison.doubts.contains(Doubt::no_object_found)) {
    parts << "Press C to select it.";
  }
  return parts.join(' ');
}

}  // namespace

Answer::Answer(Session& session, const ViewState& view) : session_(session), view_(view) {
  for (Label* label : {sentence_, trust_}) {
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  }
  sentence_->setObjectName("sentence");
  trust_->setObjectName("trust");
  perspective_->setText("Remove the perspective");
  perspective_->setFocusPolicy(Qt::TabFocus);
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins({});
  layout->setVerticalSpacing(2);
  layout->addWidget(sentence_, 0, 0, 1, 2);
  layout->addWidget(trust_, 1, 0);
  layout->addWidget(perspective_, 1, 1);
  layout->setRowStretch(2, 1);
  layout->setColumnStretch(0, 1);

  connect(perspective_, &QToolButton::clicked, this,
          [&session] { session.set_pose(PoseModel::perspective); });
  connect(&session, &Session::changed, this, &Answer::refresh);
  connect(&view, &ViewState::options_changed, this, &Answer::steady);
  refresh();
}

// The pictures must not move under a tool, nor with each row of a list or each pause for a result.
void Answer::steady() {
  const bool working = view_.options().tool != Tool::none;
  const int usual = 2 * sentence_->fontMetrics().lineSpacing() + fontMetrics().lineSpacing() + 4;
  int least = session_.request().row ? usual : 0;
  if (isVisible() && (working || !session_.has_result())) least = height();
  setMinimumHeight(least);
  setMaximumHeight(working && isVisible() ? least : QWIDGETSIZE_MAX);
  // What a held height cuts off can still be read.
  setToolTip(working ? plain_tooltip(sentence_->text() + '\n' + trust_->text()) : QString());
}

void Answer::refresh() {
  const Comparison* comparison = session_.scene().comparison.get();
  const Judged* verdict = session_.verdict();
  perspective_->setVisible(comparison &&
                           comparison->doubts.contains(Doubt::looks_like_perspective));
  QString sentence = session_.busy() ? "Comparing…" : "There is no result.";
  QString trust = " ";
  if (verdict) {
    sentence = verdict->sentence;
    // An unreliable alignment is the verdict's own reason.
    const bool warned = comparison && comparison->reliable();
    trust =
        (QStringList(verdict->basis) + (warned ? comparison->warnings() : QStringList())).join(' ');
  } else if (comparison) {
    sentence = summary(*comparison);
    trust = trust_text(*comparison);
    if (session_.request().judged)
      trust += " This is a plain comparison; the part’s verdict stands.";
  }
  sentence_->setText(sentence);
  // Greyed while a newer answer is on its way.
  sentence_->set_colour(session_.busy() || (!comparison && !verdict) ? &Theme::muted : &Theme::ink);
  trust_->setText(trust);
  if (!comparison || comparison->warnings().isEmpty() || (verdict && !comparison->reliable())) {
    trust_->set_colour(&Theme::muted);
  } else {
    trust_->set_colour(comparison->reliable() ? &Theme::warning : &Theme::error);
  }
  steady();
}

}  // namespace ads
