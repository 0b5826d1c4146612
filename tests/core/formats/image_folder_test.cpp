#include "core/formats/image_folder.h"

#include <QTemporaryDir>

#include <unistd.h>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class ImageFolderTest : public QObject {
  Q_OBJECT

 private slots:
  void everything_is_an_image_or_accounted_for() {
    const QTemporaryDir all;
    const QString root = all.filePath("root");
    make_folder(root + "/sub");
    make_folder(all.filePath("elsewhere"));
    for (const char* name : {"a.avif", "b.JFIF", "c.heic", "no-extension", "sub/d.png",
                             "../elsewhere/e.jxl", ".hidden.png"}) {
      write_png(root + '/' + name, to_qimage(cv::Mat1b(4, 4, 9)));
    }
    write_file(root + "/notes.txt", "notes");
    QVERIFY(QFile::link("../elsewhere", root + "/linked"));
    QVERIFY(QFile::link("sub", root + "/again"));
    QVERIFY(QFile::link("..", root + "/sub/loop"));
    QVERIFY(QFile::link("nowhere", root + "/broken.png"));
    const QByteArray start = QFile::encodeName(root);
    QCOMPARE(link(start + "/a.avif", start + "/caf\xE9.png"), 0);

    const ImageFolder found = scan_for_images(root);
    QCOMPARE(found.paths, (QStringList{"a.avif", "b.JFIF", "broken.png", "c.heic", "caf\uFFFD.png",
                                       "linked/e.jxl", "no-extension", "sub/d.png"}));
    for (const char* name : {"“.hidden.png”", "“notes.txt”", "“again”", "“sub/loop”"}) {
      ADS_CONTAINS(found.warnings.join(' '), name);
    }
    ADS_CONTAINS(failure_of([&] { read_image(root + '/' + found.paths[4]); }), "not UTF-8");
    QCOMPARE(unlink(start + "/caf\xE9.png"), 0);
  }
};

ADS_SUITE(ImageFolderTest);

}  // namespace ads::test

#include "image_folder_test.moc"
