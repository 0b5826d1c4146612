#pragma once

#include <QProcess>

namespace ads::test {

// What a reader finds in a PDF, with single spaces between the words.
inline QString pdf_text(const QString& path) {
  QProcess reader;
  reader.start("pdftotext", {"-layout", path, "-"});
  if (!reader.waitForFinished()) return "pdftotext, of poppler-utils, does not run.";
  return QString::fromUtf8(reader.readAllStandardOutput()).simplified();
}

}  // namespace ads::test
