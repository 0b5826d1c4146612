#pragma once

#include "core/figure/annotation.h"
#include "core/figure/finding_edits.h"
#include "core/figure/overlays.h"
#include "core/measure/measures.h"
#include "core/pipeline/pair_spec.h"

namespace ads {

// The highest that can be read. A file is written in the lowest version that can hold it.
constexpr int kDocumentVersion = 3;

// A saved comparison; docs/comparison-files.md gives the format.
struct Document {
  PairSpec pair;  // With its result, if it had one, so that it opens without an engine.
  BySide<QString> sha256;
  Convention convention = Convention::object;
  Overlays overlays;
  QString notes;
  Annotations annotations = {};
  FindingEdits finding_edits = {};
};

inline bool is_document_path(const QString& path) {
  return path.endsWith(".ads", Qt::CaseInsensitive);
}

// Atomic. The result's `measures` are for other readers. Throws an Error that names the file and
// the cause.
void write_document(const QString& path, const Document& document,
                    const std::optional<Measures>& measures);

// Its paths come back absolute; the images are not read. Throws an Error likewise.
Document read_document(const QString& path);

enum class InputState { unchanged, missing, changed };

InputState input_state(const Document& document, Side side);
// What to tell the user of an image of the document at `path` that is missing or changed.
QString input_complaint(const QString& path, const Document& document, Side side, InputState state);

}  // namespace ads
