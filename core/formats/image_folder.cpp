#include "core/formats/image_folder.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <set>

#include <QDir>
#include <QFile>
#include <QFileInfo>

#include "core/base/files.h"
#include "core/formats/pair_list.h"
#include "core/image/image_file.h"
#include "core/output/file_set.h"

namespace ads {
namespace {

// Through the standard library, since Qt passes over names that are not UTF-8.
class FolderScan {
 public:
  FolderScan(const QString& folder, QStringList expected)
      : name_(folder),
        expected_(std::move(expected)),
        root_(QFile::encodeName(as_stored(folder)).toStdString()) {
    std::error_code error;
    if (!is_directory(root_, error)) throw cannot_read(folder, "there is no such folder");
    for (waiting_.emplace_back(); !waiting_.empty();) {
      const Path next = std::move(waiting_.front());
      waiting_.pop_front();
      list(next);
    }
  }

  ImageFolder result() {
    images_.sort();
    ImageFolder folder{images_, {}};
    for (auto& [why, left] : left_out_) {
      left.examples.sort();
      const qsizetype others = left.count - left.examples.size();
      folder.warnings << QString("Left out of “%1”, as %2: “%3”%4.")
                             .arg(name_, why, left.examples.join("”, “"),
                                  others > 0 ? QString(" and %1 more").arg(others) : "");
    }
    return folder;
  }

 private:
  using Path = std::filesystem::path;
  static constexpr qsizetype kMostExamples = 5;

  struct LeftOut {
    qsizetype count = 0;
    QStringList examples;
  };

  static QString text_of(const Path& path) { return QFile::decodeName(path.c_str()); }

  void leave_out(const Path& relative, const QString& why) {
    LeftOut& left = left_out_[why];
    if (++left.count <= kMostExamples) left.examples << text_of(relative);
  }

  void list(const Path& relative) {
    std::error_code error;
    if (!seen_.insert(canonical(root_ / relative, error)).second) {
      leave_out(relative, "a link to a folder that is searched already");
      return;
    }
    std::vector<std::filesystem::directory_entry> entries;
    for (std::filesystem::directory_iterator at(root_ / relative, error), end; !error && at != end;
         at.increment(error)) {
      entries.push_back(*at);
    }
    if (error && relative.empty())
      throw cannot_read(name_, QString::fromStdString(error.message()));
    if (error) leave_out(relative, "a folder that cannot be read");
    std::ranges::sort(entries);
    for (const auto& entry : entries) add(entry, relative / entry.path().filename());
  }

  void add(const std::filesystem::directory_entry& entry, const Path& relative) {
    std::error_code ignored;
    if (relative.filename() == kFileSetRecord) return;
    if (text_of(relative.filename()).contains(".ads-review")) return;
    if (relative.filename().native().starts_with('.')) {
      leave_out(relative, "hidden");
    } else if (entry.is_directory(ignored)) {
      // Links come last, so that an image keeps its plain path where it has one.
      waiting_.insert(entry.is_symlink(ignored) ? waiting_.end() : waiting_.begin(), relative);
    } else if (is_image(text_of(entry.path()))) {
      images_ << text_of(relative);
      if (std::cmp_greater(images_.size(), kMaxListRows)) {
        throw cannot_read(name_, QString("it holds over %1 images").arg(kMaxListRows));
      }
    } else if (!QDir::match(expected_, text_of(relative.filename()))) {
      leave_out(relative, "not an image that can be read");
    }
  }

  bool is_image(const QString& path) const {
    return filters_.contains("*." + QFileInfo(path).suffix().toLower()) || upright_size(path);
  }

  QString name_;
  QStringList expected_;
  Path root_;
  QStringList filters_ = image_name_filters();
  std::deque<Path> waiting_;
  std::set<Path> seen_;
  QStringList images_;
  std::map<QString, LeftOut> left_out_;
};

}  // namespace

QStringList ImageFolder::whole_paths(const QString& folder) const {
  QStringList whole;
  for (const QString& path : paths) whole << QDir(folder).filePath(path);
  return whole;
}

ImageFolder scan_for_images(const QString& folder, const QStringList& expected) {
  return FolderScan(folder, expected).result();
}

QStringList images_under(const QString& folder) {
  return scan_for_images(folder).paths;
}

}  // namespace ads
