#include "ui/view/verdict.h"

#include <QVBoxLayout>

#include "core/measure/summary.h"

namespace ads {
namespace {

QString trust_text(const Comparison& comparison) {
  QStringList parts;
  if (comparison.alignment.corrected) parts << "Corrected by hand.";
  // The sentence itself says when it is unreliable.
  if (comparison.reliable() && !comparison.alignment.corrected) {
    parts << QString("Reliable, with confidence %1.").arg(comparison.confidence, 0, 'f', 2);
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

Verdict::Verdict(const Session& session) : session_(session) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  for (Label* label : {sentence_, trust_}) {
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layout->addWidget(label);
  }
  sentence_->setObjectName("sentence");
  trust_->setObjectName("trust");
  connect(&session_, &Session::changed, this, &Verdict::refresh);
  refresh();
}

void Verdict::refresh() {
  const Comparison* comparison = session_.scene().comparison.get();
  if (!comparison) {
    sentence_->setText(session_.busy() ? "Comparing…" : "There is no result.");
    sentence_->set_colour(&Theme::muted);
    trust_->setText(" ");
    return;
  }
  sentence_->setText(summary(*comparison));
  // Greyed while a newer answer is on its way.
  sentence_->set_colour(session_.busy() ? &Theme::muted : &Theme::ink);
  trust_->setText(trust_text(*comparison));
  if (comparison->warnings().isEmpty()) {
    trust_->set_colour(&Theme::muted);
  } else {
    trust_->set_colour(comparison->reliable() ? &Theme::warning : &Theme::error);
  }
}

}  // namespace ads
