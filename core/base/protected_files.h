#pragma once

#include <set>

#include <QStringList>

namespace ads {

// The files that a run reads, known by what they are and not by name, so that no link or other
// spelling lets an output replace one.
class ProtectedFiles {
 public:
  explicit ProtectedFiles(const QStringList& inputs = {});

  // An empty path, or one that does not exist, is passed over.
  void add(const QString& input);

  bool contains(const QString& path) const;
  // Throws an Error if `output` is one of them.
  void check(const QString& output) const;

  // Before long work: also refuses a folder, and makes the one that is to hold the file.
  void prepare(const QString& output) const;

 private:
  std::set<std::pair<quint64, quint64>> identities_;
};

}  // namespace ads
