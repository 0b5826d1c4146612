#include "ui/view/answer.h"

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

Answer::Answer(Session& session, ViewState& view) : session_(session), view_(view) {
  for (Label* label : {sentence_, trust_}) {
    label->setParent(this);
    label->setWordWrap(true);
    label->elide(Qt::ElideRight);
    label->setAlignment(Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  }
  sentence_->setObjectName("sentence");
  trust_->setObjectName("trust");
  perspective_->setText("Remove the perspective");
  details_->setText("Details");
  details_->setToolTip("Every measure, and what made the result (Ctrl+D)");
  details_->setCheckable(true);
  for (QToolButton* button : {perspective_, details_}) button->setFocusPolicy(Qt::TabFocus);

  connect(perspective_, &QToolButton::clicked, this,
          [&session] { session.set_pose(PoseModel::perspective); });
  connect(details_, &QToolButton::clicked, this,
          [&view](bool on) { view.change([on](ViewOptions& options) { options.details = on; }); });
  connect(&session, &Session::changed, this, &Answer::refresh);
  connect(&view, &ViewState::options_changed, this,
          [this] { details_->setChecked(view_.options().details); });
  refresh();
}

void Answer::resizeEvent(QResizeEvent*) {
  lay_out();
}

// The pictures must not move under a tool, nor with each row of a list or each pause for a result.
void Answer::lay_out() {
  constexpr int kGap = 2;
  const auto put_at_right = [this](QToolButton& button, int top) {
    button.setGeometry({{width() - button.sizeHint().width(), top}, button.sizeHint()});
    return button.isHidden() ? width() : button.x() - 10;
  };
  const int room = put_at_right(*details_, 0);
  const int trust_room = std::min(room, put_at_right(*perspective_, details_->height() + kGap));
  const int line = trust_->fontMetrics().lineSpacing() + 1;
  const int usual = 2 * (sentence_->fontMetrics().lineSpacing() + 1) + kGap + line;
  const int words = sentence_->heightForWidth(trust_room);
  const int needed = words + kGap + trust_->heightForWidth(trust_room);
  if (session_.request().row || height() < usual) setFixedHeight(usual);
  if (!session_.request().row && session_.has_result() && view_.options().tool == Tool::none)
    setFixedHeight(std::max(usual, needed));

  sentence_->setGeometry(0, 0, trust_room, std::min(words, height() - kGap - line));
  trust_->setGeometry(0, sentence_->height() + kGap, trust_room,
                      height() - sentence_->height() - kGap);
  setToolTip(needed > height() ? plain_tooltip(sentence_->text() + '\n' + trust_->text())
                               : QString());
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
  lay_out();
}

}  // namespace ads
