#include "core/image/mask_file.h"

#include <QTemporaryDir>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/image/labels.h"
#include "tests/support/encoders.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// One object, as label tools and data sets mark it.
class MaskFileTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  const cv::Size size_{240, 160};
  cv::Mat1b object_ = cv::Mat1b(size_, 0);
  cv::Mat1b band_ = cv::Mat1b(size_, 0);
  cv::Mat1b parts_;  // 1, 2 and 3.
  QString warned_;

  QString saved(const QImage& picture, const QString& suffix = "png") const {
    picture.save(folder_.filePath("mask." + suffix));
    return folder_.filePath("mask." + suffix);
  }
  QString saved(const cv::Mat& pixels, const QString& suffix = "png") const {
    return saved(to_qimage(pixels), suffix);
  }
  QString saved(const QByteArray& bytes) const {
    write_file(folder_.filePath("mask"), bytes);
    return folder_.filePath("mask");
  }

  double match(const QString& path, const cv::Mat1b& expected, const QString& label = {},
               Orientation orientation = {}) {
    const MaskFile file = read_mask_file(path, size_, orientation, parse_label(label));
    warned_ = file.warnings.join(' ');
    return overlap(file.mask.pixels(), expected);
  }
  double match(const QString& path) { return match(path, object_); }

  cv::Mat1b labelled(int background, int object, int band) const {
    return cv::Mat1b(size_, background).setTo(band, band_).setTo(object, object_);
  }

  static QImage with_palette(const cv::Mat1b& indices, const std::map<int, QRgb>& colours) {
    QImage picture = to_qimage(indices);
    picture.reinterpretAsFormat(QImage::Format_Indexed8);
    picture.setColorTable(QList<QRgb>(256, qRgb(9, 9, 9)));
    for (const auto& [index, colour] : colours) picture.setColor(index, colour);
    return picture;
  }

  static cv::Mat1b framed(const cv::Mat1b& pixels, int value, int width) {
    cv::Mat1b result;
    const cv::Rect within(width, width, pixels.cols - 2 * width, pixels.rows - 2 * width);
    cv::copyMakeBorder(pixels(within), result, width, width, width, width,
                       cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, value);
    return result;
  }

 private slots:
  void initTestCase() {
    cv::ellipse(object_, {90, 70}, {50, 30}, 20, 0, 360, 255, cv::FILLED);
    cv::dilate(object_, band_, cv::Mat(), {-1, -1}, 3);
    parts_ = object_ / 255;
    parts_.colRange(80, 240) *= 2;
    parts_.colRange(120, 240) *= 1.5;
  }

  void void_is_no_part_of_the_object() {
    const QImage voc = with_palette(
        labelled(0, 8, 255), {{0, qRgb(0, 0, 0)}, {8, qRgb(64, 0, 0)}, {255, qRgb(224, 224, 192)}});
    QImage clear = voc;
    clear.setColor(0, qRgba(0, 0, 0, 0));
    for (const QImage& form :
         {to_qimage(labelled(0, 1, 255)), voc, clear, voc.convertToFormat(QImage::Format_RGB32)}) {
      QCOMPARE(match(saved(form)), 1);
      QCOMPARE(warned_, "");
    }
    cv::Mat1i negative = labelled(0, 7, 255);
    negative.setTo(-1, negative == 255);
    QCOMPARE(match(saved(tiff_file(negative, {.format = SAMPLEFORMAT_INT}))), 1);
    QCOMPARE(match(saved(labelled(0, 150, 255))), 1);
    ADS_CONTAINS(warned_, "left out as void");
    // As in a trimap, 255 is the object where it is no band and the labels are not counted up.
    QCOMPARE(match(saved(labelled(0, 255, 128)), band_), 1);
  }

  void every_label_but_the_background_is_object() {
    const QImage colours =
        with_palette(parts_,
                     {{0, qRgb(0, 0, 0)}, {1, 0xFF307020}, {2, 0xFFFA3253}, {3, 0xFF33DDFF}})
            .convertToFormat(QImage::Format_RGB32);
    QCOMPARE(match(saved(parts_)), 1);
    ADS_CONTAINS(warned_, "several labels (1, 2, 3)");
    QCOMPARE(match(saved(cv::Mat(parts_ * 85))), 1);
    QCOMPARE(match(saved(tiff_file(cv::Mat1w(parts_) * 300))), 1);
    QCOMPARE(match(saved(colours)), 1);
    ADS_CONTAINS(warned_, "#307020");
    ADS_NEAR(match(saved(colours, "jpg")), 1, 0.03);

    cv::Mat1w cells(size_, 0);
    for (int i = 0, next = 0; i < size_.area(); ++i) cells(i) = object_(i) ? 1 + next++ / 4 : 0;
    QCOMPARE(match(saved(tiff_file(cells))), 1);
  }

  void a_label_can_be_picked() {
    QCOMPARE(match(saved(parts_), parts_ == 2, "2"), 1);
    QCOMPARE(warned_, "");
    const QImage palette = with_palette(parts_, {{0, 0xFF000000}, {3, 0xFF33DDFF}});
    QCOMPARE(match(saved(palette), parts_ == 3, "3"), 1);
    QCOMPARE(match(saved(palette.convertToFormat(QImage::Format_RGB32)), parts_ == 3, "#33DDFF"),
             1);
    QCOMPARE(match(saved(~object_), ~object_, "255"), 1);
    ADS_CONTAINS(failure_of([&] { match(saved(parts_), object_, "4"); }),
                 "no label 4. It has 0, 1, 2, 3.");
  }

  void what_surrounds_the_picture_is_background() {
    const QImage black_on_white = to_qimage(~object_);
    for (const QImage& form :
         {black_on_white, black_on_white.convertToFormat(QImage::Format_Mono)}) {
      QCOMPARE(match(saved(form)), 1);
      ADS_CONTAINS(warned_, "255 around its border");
    }
    ADS_NEAR(match(saved(black_on_white, "jpg")), 1, 0.01);
    QCOMPARE(match(saved(with_palette(object_, {{0, 0xFFFFFFFF}, {255, 0xFF000000}}))), 1);
    QCOMPARE(match(saved(tiff_file(object_, {.model = PHOTOMETRIC_MINISWHITE}))), 1);
    const QImage on_white =
        with_palette(parts_, {{0, 0xFFFFFFFF}, {1, 0xFF000000}, {2, 0xFFFA3253}, {3, 0xFF33DDFF}});
    QCOMPARE(match(saved(on_white.convertToFormat(QImage::Format_RGB32))), 1);
    const cv::Mat3b white_on_red =
        cv::Mat3b(size_, {255, 0, 0}).setTo(cv::Scalar::all(255), object_);
    QCOMPARE(match(saved(white_on_red)), 1);
    QCOMPARE(warned_, "");
  }

  void a_close_up_is_not_turned_inside_out() {
    cv::Mat1b close(size_, 0);
    close.rowRange(40, 160) = 255;
    QCOMPARE(match(saved(close), close), 1);
    ADS_CONTAINS(warned_, "much of its border");
    const cv::Mat1b card = framed(cv::Mat1b(size_, 255), 0, 2);
    QCOMPARE(match(saved(card), card), 1);
  }

  void a_thin_frame_is_left_out() {
    for (const cv::Mat1b& form :
         {framed(labelled(1, 2, 1), 255, 1), framed(object_, 255, 1), framed(~object_, 0, 3)}) {
      QCOMPARE(match(saved(form)), 1);
      ADS_CONTAINS(warned_, "thin frame");
    }
  }

  void soft_edges_are_cut_half_way() {
    cv::Mat1b soft;
    cv::GaussianBlur(object_, soft, {}, 1.5);
    for (const char* format : {"png", "jpg", "bmp"}) {
      ADS_NEAR(match(saved(soft, format)), 1, 0.01);
      QCOMPARE(warned_, "");
    }
    const TiffLayout floats{.format = SAMPLEFORMAT_IEEEFP};
    ADS_NEAR(match(saved(tiff_file(cv::Mat1f(soft) / 255, floats))), 1, 0.01);
    ADS_NEAR(match(saved(tiff_file(cv::Mat1f(soft) / 25.5 - 5, floats))), 1, 0.01);
    match(saved(teapot_picture({}, size_).rgb));
    ADS_CONTAINS(warned_, "not clear-cut");
  }

  void transparency_is_the_mask_only_where_it_cuts_something_out() {
    QImage photograph = to_qimage(textured_picture(size_, 1));
    photograph.setAlphaChannel(to_qimage(object_));
    QCOMPARE(match(saved(photograph)), 1);
    QImage drawing = to_qimage(band_ & ~object_);  // Black, with a white outline.
    drawing.setAlphaChannel(to_qimage(band_));
    QCOMPARE(match(saved(drawing), band_), 1);
    QImage screenshot = to_qimage(object_).convertToFormat(QImage::Format_ARGB32);
    screenshot.setPixel(0, 0, qRgba(0, 0, 0, 0));
    screenshot.setPixel(9, 9, qRgba(0, 0, 0, 254));
    QCOMPARE(match(saved(screenshot)), 1);
  }

  void a_mask_on_stored_pixels_is_turned_or_doubted() {
    cv::Mat stored;
    cv::rotate(object_, stored, cv::ROTATE_90_COUNTERCLOCKWISE);
    QCOMPARE(match(saved(stored), object_, {}, {6}), 1);
    ADS_CONTAINS(warned_, "EXIF orientation 6");
    QCOMPARE(match(saved(object_), object_, {}, {6}), 1);
    QCOMPARE(warned_, "");
    QCOMPARE(match(saved(object_), object_, {}, {3}), 1);
    ADS_CONTAINS(warned_, "EXIF orientation 3 (a half turn)");
  }
};

ADS_SUITE(MaskFileTest);

}  // namespace ads::test

#include "mask_file_test.moc"
