#pragma once

#include "core/document/corrections.h"
#include "core/figure/overlays.h"
#include "core/measure/measures.h"

namespace ads {

constexpr int kDocumentVersion = 1;

// The user's own work on a pair.
struct Edits {
  Corrections corrections = {};
  QString notes = {};

  bool empty() const { return corrections.empty() && notes.isEmpty(); }
};

// With the images, these decide every number, so that a document opens without an engine.
struct SavedAlignments {
  Alignment found;  // By the engine, given the boxes.
  Alignment shown;  // With the other corrections too.
};

// A saved comparison; docs/comparison-files.md gives the format.
struct Document {
  BySide<InputFile> files;
  BySide<QString> sha256;
  Convention convention = Convention::object;
  Overlays overlays;
  Edits edits;
  SavedAlignments alignments;
};

inline bool is_document_path(const QString& path) {
  return path.endsWith(".ads", Qt::CaseInsensitive);
}

// Atomic. `measures` are for other readers. Throws an Error that names the file and the cause.
void write_document(const QString& path, const Document& document, const Measures& measures);

// Its paths come back absolute; the images are not read. Throws an Error likewise.
Document read_document(const QString& path);

enum class InputState { unchanged, missing, changed };

InputState input_state(const Document& document, Side side);

}  // namespace ads
