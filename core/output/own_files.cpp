#include "core/output/own_files.h"

#include <algorithm>
#include <array>
#include <vector>

#include <QDir>
#include <QRegularExpression>

#include <zlib.h>

#include "core/base/files.h"

namespace ads {
namespace {

// A figure starts with a white margin, which a scan at the same resolution does not.
bool png_starts_white(const QByteArray& start) {
  constexpr int kPixelsAt = 62;
  std::array<uchar, 1 + 3 * 64> row{};  // The filter's number, and then pixels.
  uLongf length = row.size();
  uncompress(row.data(), &length, reinterpret_cast<const uchar*>(start.constData()) + kPixelsAt,
             start.size() - kPixelsAt);
  // Most filters store the difference from the pixel before.
  const uchar rest = row[0] == 0 || row[0] == 2 ? 255 : 0;
  return length == row.size() && std::count(&row[1], &row[4], 255) == 3 &&
         std::all_of(row.begin() + 4, row.end(), [rest](uchar value) { return value == rest; });
}

// How ADS begins the files that have a certain name.
struct FileSignature {
  QRegularExpression names;
  QRegularExpression start;
  // Where other programs write the same, a file of ours that must lie beside it. It may hold groups
  // of the name, such as \1.
  QString companion;
  bool (*also)(const QByteArray& start);
};

FileSignature signature(const QString& names, const QString& start, const QString& companion = {},
                        bool (*also)(const QByteArray&) = nullptr) {
  return {QRegularExpression("(?si)" + QRegularExpression::anchoredPattern(names)),
          QRegularExpression(R"((?s)\A)" + start), companion, also};
}

const std::vector<FileSignature>& file_signatures() {
  // As Qt writes it: no chunk but the resolution, and then pixels in chunks of 8 KiB.
  static const QString kPng =
      R"(\x89PNG.{8}IHDR.{8}\x08[\x00\x02].{11}pHYs%1.{9}\x00\x00(\x20\x00|[\x00-\x1f].)IDAT)";
  static const std::vector<FileSignature> kSignatures{
      signature(
          R"((aligned|deformed|heatmap|mean|(source|target|teapot|\d{4,})-(source|target|mask))\.png)",
          kPng.arg(".{4}")),
      signature(R"((\d+-.*)-mask\.png)", kPng.arg(".{4}"), R"(\1.json)"),
      signature(R"((\d+-.*)-map\.tif)", R"(II[*+]\x00)", R"(\1.json)"),
      signature(R"(\d+-.*\.json)", R"(\{\n    "confidence": [^\n]*\n[^\n]*\n    "cues": \{)"),
      signature(".*", R"(\{"checksum":"[^\n]*"format":"ads reference")"),
      signature(R"(.*\.png)", kPng.arg(R"(\x00\x00\x2e\x23)"), {},
                png_starts_white),  // At 300 dpi.
      signature(
          R"(.*\.png)",
          R"(\x89PNG.{8}IHDR.{8}\x08\x02.{11}pHYs.{17}tEXtComment\x00Made with ads.{8}[tzi][ET]XtDescription)"),
      // A long title comes before the creator.
      signature(R"(.*\.pdf)", R"(%PDF.*/Title \(\xfe\xff.M.a.d.e. .w.i.t.h. .a.d.s)"),
      signature(R"(.*\.pdf)", R"(%PDF.*/Creator \((\xfe\xff\x00a\x00d\x00s|ads)\))"),
      signature(R"(.*\.svg)", R"(<\?xml.*<desc>Made with ads[ <])"),
      signature(R"(.*\.gif)", R"(GIF89a.{4}\x00{3}!\xff\x0bNETSCAPE2\.0.{5}!\xf9\x04\x04\x5a\x00)"),
      signature(R"(result\.json)", R"(\{\n(?=.*\n    "convention": )(?=.*\n    "coverage": ))"),
      signature(R"((inverse-)?flow\.flo)", "PIEH", "deformed.png"),
      signature(R"(error\.tif)", R"(II[*+]\x00)", "deformed.png"),
      signature(R"(specimens\.csv)",
                R"(image,group,reliable,message,size,shape_distance,appearance_distance,(pc\d+,)*)"
                R"(confidence,mirrored,scale,engine,quality(,object,no_mirror)?)"
                R"((,outlier_score,outlier)?\n)"),
      signature(R"(procrustes\.csv)", "image,group,centroid_size,x", "landmarks.csv"),
      signature(R"(validation\.csv)", R"(image,landmark,error,error_share,x,y,confidence\n)"),
      signature(R"(group-differences\.csv)",
                "source,target,source_specimens,target_specimens,distance,p,"),
      signature(R"(component-differences\.csv)", R"(component,share,d_full,a,summary,findings\n)"),
      signature(R"(template\.ads-template)", R"(\{"components":\[)"),
      signature(R"(distances\.csv)", "image,", "mean.png"),
      signature(R"(landmarks\.csv)", R"(image,landmark,x,y,confidence,origin\n)"),
      signature(R"(landmarks\.tps)", R"(LM=\d+\r\n(CURVES=|-1 -1\r|\d+\.\d{3} \d+\.\d{3}\r))",
                "landmarks.csv"),
      signature(
          R"(pairs\.csv)",
          R"(source,target,source_mask,true_d,true_sx,true_sy,true_theta,true_tx,true_ty,true_a\n)"
          R"(images/0001-source\.png,)"),
      signature(".*", "(row,source,target,status,message,reliable,|image,score,verdict,reason,s,)"),
      signature(".*", R"(.{8}\{.*"format":"ads-)")};  // Weights.
  return kSignatures;
}

}  // namespace

bool is_own_file(const QString& path) {
  constexpr qint64 kStartBytes = 4096;
  const QFileInfo info(path);
  QFile file(path);
  if (!info.isFile() || !file.open(QIODevice::ReadOnly)) return false;
  const QByteArray start = file.read(kStartBytes);
  const QString text = QString::fromLatin1(start);
  return std::ranges::any_of(file_signatures(), [&](const FileSignature& kind) {
    return kind.names.match(info.fileName()).hasMatch() && kind.start.match(text).hasMatch() &&
           (kind.companion.isEmpty() || is_own_file(info.dir().filePath(info.fileName().replace(
                                            kind.names, kind.companion)))) &&
           (kind.also == nullptr || kind.also(start));
  });
}

bool is_foreign_file(const QString& path) {
  const QFileInfo info(path);
  return info.isFile() && info.size() > 0 && !is_own_file(path);
}

Error would_replace(const QString& path) {
  return cannot_write(path,
                      "a file of that name is there, which ads did not write or which has been "
                      "edited since. Move it away, or choose another folder");
}

void check_replaceable(const QString& path) {
  if (QFileInfo(path).isDir()) throw cannot_write(path, "it is a folder");
  if (is_foreign_file(path)) throw would_replace(path);
}

QString copy_if_foreign(const QString& path) {
  if (!is_foreign_file(path)) return {};
  QString copy = unused_backup_path(path);
  if (QFile file(path); !file.copy(copy)) throw cannot_write(copy, file.errorString());
  return copy;
}

void move_to_earlier(const QString& folder, const QString& name) {
  const QDir from(folder);
  const QString path = QDir(from.filePath(kEarlierFolder)).filePath(name);
  make_folder(QFileInfo(path).path());
  QFile file(from.filePath(name));
  // Another shard may have moved it meanwhile.
  if (!file.rename(QFileInfo::exists(path) ? unused_backup_path(path) : path) && file.exists()) {
    throw cannot_write(path, file.errorString());
  }
  if (name.contains('/')) from.rmdir(name.section('/', 0, -2));
}

QString unused_backup_path(const QString& path) {
  QString name = path + ".bak";
  for (int i = 2; QFileInfo::exists(name); ++i) name = path + ".bak" + QString::number(i);
  return name;
}

}  // namespace ads
