#include "core/image/image_file.h"

#include <QColorSpace>
#include <QDirIterator>
#include <QImageWriter>
#include <QTemporaryDir>

#include <opencv2/imgproc.hpp>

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

  void every_exif_orientation_is_applied() {
    // Qt's flags are a mirror, a flip and then a quarter turn; the picture is stored undone.
    for (const char* name : {"turned.jpg", "turned.tiff"}) {
      for (int flags = 0; flags < 8; ++flags) {
        QImageWriter writer(folder_.filePath(name));
        writer.setQuality(98);
        writer.setTransformation(QImageIOHandler::Transformations(flags));
        QVERIFY(writer.write(to_qimage(picture_)
                                 .transformed(QTransform().rotate(flags >= 4 ? -90 : 0))
                                 .mirrored((flags & 1) != 0, (flags & 2) != 0)));
        writer.device()->close();
        ADS_NEAR(difference(writer.fileName()), 0, 2);
      }
    }
  }

  void grey_and_palette_pictures_keep_their_values() {
    const QImage grey = to_qimage(picture_).convertToFormat(QImage::Format_Grayscale8);
    const cv::Mat3b expected = to_image(grey, "grey").rgb;
    QCOMPARE(expected(100, 140), cv::Vec3b::all(grey.constScanLine(100)[140]));
    for (const auto format : {QImage::Format_Grayscale16, QImage::Format_Indexed8}) {
      for (const char* name : {"grey.png", "grey.tiff"}) {
        const cv::Mat3b read = read_image(saved(grey.convertToFormat(format), name)).rgb;
        ADS_NEAR(cv::norm(read, expected, cv::NORM_INF), 0, 0);
      }
    }
  }

  void a_48_megapixel_photograph_keeps_its_size() {
    QImage large(8000, 6000, QImage::Format_Grayscale8);
    large.fill(200);
    for (const char* name : {"large.jpg", "large.pgm"}) {
      const cv::Mat3b read = read_image(saved(large, name)).rgb;
      QCOMPARE(read.size(), cv::Size(8000, 6000));
      QCOMPARE(read(5999, 7999), cv::Vec3b::all(200));
    }
  }

  void the_format_samples_are_read_or_refused_with_a_cause() {
    ADS_NEED(has_data(), "the public data");
    const std::map<QString, QString> refused{{"testorig12.jpg", "12-bit JPEG"}};
    QDirIterator files(data_path("image-formats"), image_name_filters(), QDir::Files,
                       QDirIterator::Subdirectories);
    int count = 0;
    for (; files.hasNext(); ++count) {
      const QFileInfo file = files.nextFileInfo();
      const QString failure = failure_of([&] { read_image(file.filePath()); });
      if (refused.contains(file.fileName())) {
        ADS_CONTAINS(failure, refused.at(file.fileName()));
      } else {
        QCOMPARE(failure, "");
      }
    }
    QVERIFY(count > 200);
  }

  void samples_of_one_picture_agree() {
    ADS_NEED(has_data(), "the public data");
    for (const auto& [first, second, tolerance] :
         {std::tuple("pngsuite/tbbn2c16.png", "pngsuite/tbrn2c08.png", 0.5),
          std::tuple("pngsuite/basi6a16.png", "pngsuite/basn6a16.png", 0.0),
          std::tuple("pillow/tiff_16bit_RGBa.tiff", "pillow/tiff_16bit_RGBa_target.png", 1.0),
          std::tuple("mozjpeg/testimgari.jpg", "mozjpeg/testorig.ppm", 3.0)}) {
      const cv::Mat3b a = read_image(data_path("image-formats/") + first).rgb;
      const cv::Mat3b b = read_image(data_path("image-formats/") + second).rgb;
      ADS_NEAR(cv::norm(a, b, cv::NORM_L1) / static_cast<double>(3 * a.total()), 0, tolerance);
    }
  }

  // The expected means are Pillow's: through the profile for the first, and plain for the second.
  void cmyk_goes_through_its_profile_if_it_has_one() {
    ADS_NEED(has_data(), "the public data");
    for (const auto& [name, mean] :
         {std::pair("zune/test-images/jpeg/Kiara_limited_progressive_four_components.jpg",
                    cv::Scalar(235.5, 217.1, 201.1)),
          std::pair("pillow/pil_sample_cmyk.jpg", cv::Scalar(30.2, 5.4, 7.4))}) {
      ADS_NEAR(cv::norm(cv::mean(read_image(data_path("image-formats/") + name).rgb) - mean), 0, 1);
    }
  }

  void a_colour_profile_is_converted() {
    QImage wide = to_qimage(picture_).convertToFormat(QImage::Format_RGB32);
    wide.setColorSpace(QColorSpace::SRgb);
    wide.convertToColorSpace(QColorSpace::DisplayP3);
    ADS_NEAR(difference(saved(wide, "p3.png")), 0, 0.7);
    ADS_NEAR(difference(saved(wide, "p3.jpg")), 0, 1.5);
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
    for (const char* name : {"whole.jpg", "whole.png", "whole.bmp", "whole.tiff", "whole.webp"}) {
      const QByteArray bytes = read_file(saved(to_qimage(picture_), name));
      ADS_CONTAINS(failure("cut", bytes.left(bytes.size() / 2)), "cut short");
    }
    const QByteArray jpeg = read_file(folder_.filePath("whole.jpg"));
    ADS_CONTAINS(failure("gap", jpeg.left(jpeg.size() / 2) + jpeg.right(99)), "damaged");
    ADS_CONTAINS(failure("phone.jpg", QByteArray("\0\0\0\30ftypheic\0\0\0\0mif1heic", 24)),
                 "HEIC or AVIF data is damaged");
    ADS_CONTAINS(failure("page.jpg", "<!DOCTYPE html><html></html>"), "web page");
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

  void a_large_picture_shrinks_without_a_shift() {
    cv::Mat1b large(1501, 2001, uchar{0});
    large(cv::Rect(1201, 700, 400, 300)) = 255;
    const cv::Mat1b small = resized(large, {200, 150});
    const cv::Moments m = cv::moments(small);
    const Point found = resizing(large.size(), small.size())(Point(m.m10, m.m01) / m.m00);
    ADS_NEAR(cv::norm(found - Point(1400.5, 849.5)), 0, 0.3);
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
