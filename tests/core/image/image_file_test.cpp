#include "core/image/image_file.h"

#include <QColorSpace>
#include <QImageWriter>
#include <QTemporaryDir>

#include "core/base/files.h"
#include "core/image/mask_file.h"
#include "core/image/resample.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class ImageFileTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  cv::Mat3b picture_ = teapot_picture({.centre = {140, 130}}).rgb;

  QString saved(const QImage& picture, const QString& name, const char* format = nullptr) {
    picture.save(folder_.filePath(name), format, 98);
    return folder_.filePath(name);
  }

  double difference(const QString& path) const {
    const cv::Mat3b read = read_image(path).rgb;
    if (read.size() != picture_.size()) return 255;
    return cv::norm(read, picture_, cv::NORM_L1) / static_cast<double>(3 * read.total());
  }

 private slots:
  void every_format_gives_the_same_picture() {
    for (const char* name : {"a.png", "a.jpg", "a.tiff", "a.webp", "a.bmp", "Käfer@2x.png"}) {
      ADS_NEAR(difference(saved(to_qimage(picture_), name)), 0, 2);
    }
    ADS_NEAR(difference(saved(to_qimage(picture_), "really-png.jpg", "PNG")), 0, 0);
    const QImage deep = to_qimage(picture_).convertToFormat(QImage::Format_RGBX64);
    ADS_NEAR(difference(saved(deep, "deep.png")), 0, 0);
  }

  void exif_orientation_is_applied() {
    QImageWriter writer(folder_.filePath("turned.jpg"));
    writer.setQuality(98);
    writer.setTransformation(QImageIOHandler::TransformationRotate90);
    QVERIFY(writer.write(to_qimage(picture_).transformed(QTransform().rotate(-90))));
    writer.device()->close();
    ADS_NEAR(difference(writer.fileName()), 0, 2);
  }

  void a_colour_profile_is_converted() {
    QImage wide = to_qimage(picture_).convertToFormat(QImage::Format_RGB32);
    wide.setColorSpace(QColorSpace::SRgb);
    wide.convertToColorSpace(QColorSpace::DisplayP3);
    ADS_NEAR(difference(saved(wide, "p3.png")), 0, 0.7);
  }

  void a_gamma_of_2_2_means_srgb() {
    QImage marked = to_qimage(picture_);
    marked.setColorSpace(QColorSpace(QColorSpace::Primaries::SRgb, 2.2F));
    ADS_NEAR(difference(saved(marked, "gamma.png")), 0, 0);
  }

  void every_orientation_of_a_webp_is_upright() {
    ADS_NEED(has_data(), "the public data");
    const QString name = data_path("image-formats/pillow/hopper_orientation_%1.%2");
    for (int orientation = 2; orientation <= 8; ++orientation) {
      const cv::Mat3b webp = read_image(name.arg(orientation).arg("webp")).rgb;
      const cv::Mat3b jpeg = read_image(name.arg(orientation).arg("jpg")).rgb;
      ADS_NEAR(cv::norm(webp, jpeg, cv::NORM_L1) / static_cast<double>(3 * webp.total()), 0, 8);
    }
  }

  void colour_under_transparency_never_shows() {
    QImage picture(20, 20, QImage::Format_ARGB32);
    picture.fill(QColor(255, 0, 0, 0));
    picture.setPixelColor(3, 4, Qt::blue);
    const Image image = read_image(saved(picture, "cutout.png"));
    QCOMPARE(image.rgb(0, 0), cv::Vec3b(224, 224, 224));
    QCOMPARE(cv::countNonZero(image.alpha), 1);
  }

  void a_bad_file_is_named_with_its_cause() {
    const auto failure = [&](const QString& name, const QByteArray& bytes) {
      write_file(folder_.filePath(name), bytes);
      return failure_of([&] { read_image(folder_.filePath(name)); });
    };
    ADS_CONTAINS(failure("empty.png", ""), "empty.png”: the file is empty");
    ADS_CONTAINS(failure("text.png", "hello"), "not an image");
    for (const char* name : {"whole.jpg", "whole.png"}) {
      const QByteArray bytes = read_file(saved(to_qimage(picture_), name));
      ADS_CONTAINS(failure("cut", bytes.left(bytes.size() / 2)), "cut short");
    }
    ADS_CONTAINS(failure("huge.pgm", "P5 20000 20000 255\n"), "limit is 200 megapixels");
    ADS_CONTAINS(failure_of([&] { read_image(folder_.filePath("gone.png")); }), "gone.png");
    ADS_CONTAINS(failure_of([&] { read_image(folder_.path()); }), "folder");
  }

  void masks_open_in_every_usual_form() {
    cv::Mat1b ones(60, 80, uchar{0});
    ones(cv::Rect(20, 10, 40, 20)) = 1;
    QImage palette = to_qimage(ones);
    palette.reinterpretAsFormat(QImage::Format_Indexed8);
    palette.setColorTable({qRgb(0, 0, 0), qRgb(128, 0, 0)});
    QImage cutout(80, 60, QImage::Format_ARGB32);
    cutout.fill(Qt::black);
    cutout.setAlphaChannel(to_qimage(ones * 255));
    for (const QImage& form : {to_qimage(ones), to_qimage(ones * 255), palette, cutout}) {
      QCOMPARE(read_mask(saved(form, "mask.png"), {160, 120}).box(),
               cv::Rect2d(39.5, 19.5, 80, 40));
    }
    ADS_CONTAINS(failure_of([&] { read_mask(saved(palette, "m.png"), {100, 100}); }), "shape");
    ADS_CONTAINS(failure_of([&] { read_mask(saved(to_qimage(ones * 0), "m.png"), {80, 60}); }),
                 "empty");
  }

  void shrinking_does_not_alias() {
    cv::Mat3b stripes(400, 400, cv::Vec3b());
    for (int x = 0; x < stripes.cols; x += 2) stripes.col(x).setTo(cv::Scalar::all(255));
    for (const int side : {170, 57}) {
      const cv::Mat3b small = resized(stripes, {side, side});
      ADS_NEAR(small(side / 2, side / 3)[0], 127, 12);
    }
  }
};

ADS_SUITE(ImageFileTest);

}  // namespace ads::test

#include "image_file_test.moc"
