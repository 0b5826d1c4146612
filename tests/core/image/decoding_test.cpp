#include <QBuffer>
#include <QColorSpace>
#include <QImageWriter>
#include <QTemporaryDir>

#include <lcms2.h>
#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/support/encoders.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// One picture, in the forms that cameras, phones and laboratories give it.
class DecodingTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  const cv::Mat3b rgb_ = teapot_picture({.centre = {70, 60}, .radius = 40}, {150, 110}).rgb;
  cv::Mat1b grey_;
  cv::Mat1b alpha_ = cv::Mat1b(rgb_.size(), 0);
  ImageFile last_;

  const ImageFile& read(const QByteArray& bytes) {
    write_file(folder_.filePath("file"), bytes);
    return last_ = read_image_file(folder_.filePath("file"));
  }

  // The mean difference from `expected`, in levels.
  double error(const QByteArray& bytes, cv::Mat expected) {
    const cv::Mat3b found = read(bytes).image.rgb;
    if (expected.channels() == 1) cv::cvtColor(expected, expected, cv::COLOR_GRAY2RGB);
    if (found.size() != expected.size() || check_image(folder_.filePath("file")) != found.size()) {
      return 255;
    }
    return cv::norm(found, expected, cv::NORM_L1) / static_cast<double>(3 * found.total());
  }

  QString warned() const { return last_.warnings.join(' '); }

  static cv::Mat scaled(const cv::Mat& bytes, int depth, double white) {
    cv::Mat values;
    bytes.convertTo(values, depth, white / 255);
    return values;
  }

  static cv::Mat merged(const std::vector<cv::Mat>& parts) {
    cv::Mat all;
    cv::merge(parts, all);
    return all;
  }

  static QByteArray encoded(const QImage& picture, const char* format, bool progressive = false) {
    QBuffer file;
    QImageWriter writer(&file, format);
    writer.setQuality(98);
    writer.setProgressiveScanWrite(progressive);
    writer.write(picture);
    return file.data();
  }

  // A profile in tables, of sRGB with red and blue exchanged.
  static QByteArray table_profile() {
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHPROFILE lab = cmsCreateLab4Profile(nullptr);
    cmsHTRANSFORM to_lab = cmsCreateTransform(srgb, TYPE_BGR_16, lab, TYPE_Lab_16, 0, 0);
    cmsStage* table = cmsStageAllocCLut16bit(nullptr, 17, 3, 3, nullptr);
    const auto sample = [](const cmsUInt16Number* in, cmsUInt16Number* out, void* transform) {
      cmsDoTransform(transform, in, out, 1);
      return 1;
    };
    cmsStageSampleCLut16bit(table, sample, to_lab, 0);
    cmsPipeline* stages = cmsPipelineAlloc(nullptr, 3, 3);
    for (cmsStage* stage : {cmsStageAllocToneCurves(nullptr, 3, nullptr), table,
                            cmsStageAllocToneCurves(nullptr, 3, nullptr)}) {
      cmsPipelineInsertStage(stages, cmsAT_END, stage);
    }
    cmsHPROFILE own = cmsCreateProfilePlaceholder(nullptr);
    cmsSetProfileVersion(own, 4.3);
    cmsSetDeviceClass(own, cmsSigInputClass);
    cmsSetColorSpace(own, cmsSigRgbData);
    cmsSetPCS(own, cmsSigLabData);
    cmsWriteTag(own, cmsSigAToB0Tag, stages);
    cmsUInt32Number length = 0;
    cmsSaveProfileToMem(own, nullptr, &length);
    QByteArray icc(length, '\0');
    cmsSaveProfileToMem(own, icc.data(), &length);
    cmsPipelineFree(stages);
    cmsDeleteTransform(to_lab);
    for (cmsHPROFILE profile : {srgb, lab, own}) cmsCloseProfile(profile);
    return icc;
  }

  QImage in_space(const QColorSpace& space) const {
    QImage picture = to_qimage(rgb_).convertToFormat(QImage::Format_RGBX64);
    picture.setColorSpace(QColorSpace::SRgb);
    picture.convertToColorSpace(space);
    picture.setColorSpace({});
    return picture;
  }

 private slots:
  void initTestCase() {
    cv::cvtColor(rgb_, grey_, cv::COLOR_RGB2GRAY);
    cv::circle(alpha_, {70, 60}, 40, 255, cv::FILLED);
  }

  void phone_formats_are_read_upright_and_in_srgb() {
    cv::Mat turned;
    cv::rotate(rgb_, turned, cv::ROTATE_90_COUNTERCLOCKWISE);
    const cv::Mat p3 =
        view_of(in_space(QColorSpace::DisplayP3).convertToFormat(QImage::Format_RGB888)).clone();
    const QByteArray icc = QColorSpace(QColorSpace::DisplayP3).iccProfile();
    for (const auto codec : {heif_compression_HEVC, heif_compression_AV1}) {
      ADS_NEAR(error(heif_file(rgb_, codec), rgb_), 0, 2);
      ADS_NEAR(error(heif_file(turned, codec, 6), rgb_), 0, 2);
      QCOMPARE(warned(), "");
      QVERIFY(error(heif_file(p3, codec, 1, icc), rgb_) < error(heif_file(p3, codec), rgb_) - 1);
      const Image cut_out = read(heif_file(merged({rgb_, alpha_}), codec)).image;
      ADS_NEAR(overlap(cut_out.alpha, alpha_), 1, 0.01);
    }
    ADS_NEAR(error(jxl_file(rgb_), rgb_), 0, 0.1);
    ADS_NEAR(error(jxl_file(turned, 6), rgb_), 0, 0.1);
    ADS_NEAR(error(jxl_file(p3, 1, icc), rgb_), 0, 0.7);
    QCOMPARE(overlap(read(jxl_file(merged({rgb_, alpha_}))).image.alpha, alpha_), 1);
  }

  void phone_formats_that_are_cut_short_are_refused() {
    for (const QByteArray& whole : {heif_file(rgb_, heif_compression_HEVC),
                                    heif_file(rgb_, heif_compression_AV1), jxl_file(rgb_)}) {
      ADS_CONTAINS(failure_of([&] { read(whole.left(whole.size() * 9 / 10)); }), "cut short");
    }
  }

  void every_layout_of_a_tiff_gives_the_same_picture() {
    for (const int tile : {0, 32, 256}) {
      for (const bool planes : {false, true}) {
        TiffLayout layout{.tile = tile, .planes = planes};
        QCOMPARE(error(tiff_file(rgb_, layout), rgb_), 0);
        QCOMPARE(error(tiff_file(scaled(rgb_, CV_16U, 65535), layout), rgb_), 0);
        layout.format = SAMPLEFORMAT_IEEEFP;
        QCOMPARE(error(tiff_file(scaled(rgb_, CV_32F, 1), layout), rgb_), 0);
        QCOMPARE(error(tiff_file(scaled(grey_, CV_64F, 1), layout), grey_), 0);
        QCOMPARE(warned(), "");
      }
    }
    QCOMPARE(error(tiff_file(~grey_, {.model = PHOTOMETRIC_MINISWHITE}), grey_), 0);
    const cv::Mat inks = scaled(merged({~rgb_, grey_ * 0}), CV_16U, 65535);
    QCOMPARE(error(tiff_file(inks, {.model = PHOTOMETRIC_SEPARATED}), rgb_), 0);
  }

  void a_tiff_has_alpha_only_where_it_says_so() {
    QCOMPARE(error(tiff_file(merged({rgb_, alpha_}), {.extra = {EXTRASAMPLE_UNSPECIFIED}}), rgb_),
             0);
    ADS_CONTAINS(warned(), "4 channels");
    const cv::Mat shown = grey_.clone().setTo(224, ~alpha_);
    const TiffLayout straight{.extra = {EXTRASAMPLE_UNASSALPHA}};
    QCOMPARE(error(tiff_file(merged({grey_, alpha_}), straight), shown), 0);
    QCOMPARE(error(tiff_file(scaled(merged({grey_, alpha_}), CV_16U, 65535), straight), shown), 0);
    QCOMPARE(overlap(last_.image.alpha, alpha_), 1);
    const cv::Mat half(grey_.size(), CV_8U, 128);
    ADS_NEAR(error(tiff_file(merged({grey_ / 2, half}), {.extra = {EXTRASAMPLE_ASSOCALPHA}}),
                   grey_ / 2 + 112),
             0, 1);
  }

  void a_narrow_range_is_found_and_named() {
    for (const int white : {1023, 4095, 16383}) {
      cv::Mat1w values = scaled(grey_, CV_16U, white);
      QCOMPARE(error(tiff_file(values), grey_), 0);
      ADS_CONTAINS(warned(), QString("%1 as white").arg(white));
      const QImage png(values.data, values.cols, values.rows, 2 * values.cols,
                       QImage::Format_Grayscale16);
      QCOMPARE(error(encoded(png, "png"), grey_), 0);
      QByteArray pgm(2 * grey_.size().area(), '\0');
      qToBigEndian<quint16>(values.data, values.size().area(), pgm.data());
      QCOMPARE(error("P5\n# a camera\n150 110\n65535\n" + pgm, grey_), 0);
    }
    QCOMPARE(error(tiff_file(cv::Mat3f(rgb_), {.format = SAMPLEFORMAT_IEEEFP}), rgb_), 0);
    ADS_CONTAINS(warned(), "255 as white");
    read(tiff_file(scaled(grey_, CV_16S, 2000) - 1000, {.format = SAMPLEFORMAT_INT}));
    ADS_CONTAINS(warned(), "values from -");
  }

  void hot_pixels_do_not_move_the_white() {
    for (const auto& [depth, white, hot] : {std::tuple(CV_16U, 4095, 65535.0),
                                            {CV_16U, 1023, 1100.0},
                                            {CV_32F, 1, 40.0},
                                            {CV_32F, 255, 1e30},
                                            {CV_32F, 1, HUGE_VAL}}) {
      cv::Mat1b spots(rgb_.size(), 0);
      for (int i = 0; i < 40; ++i) spots(i * 7 % 110, i * 31 % 150) = 255;
      spots(cv::Rect(0, 0, 4, 4)) = 255;
      const TiffLayout layout{.format = depth == CV_32F ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT};
      cv::Mat values = scaled(rgb_, depth, white);
      cv::Mat(values.size(), values.type(), cv::Scalar::all(hot)).copyTo(values, spots);
      QCOMPARE(error(tiff_file(values, layout), rgb_.clone().setTo(255, spots)), 0);
      ADS_CONTAINS(warned(), QString(" %1 as white").arg(white));
    }
    // A small bright object is no hot pixel.
    cv::Mat1w night(400, 400, 100);
    night(cv::Rect(50, 50, 10, 10)) = 4000;
    QCOMPARE(read(tiff_file(night)).white.value, 4095);
  }

  void a_given_white_counts_only_where_the_file_states_none() {
    const auto with_white = [&](const QByteArray& bytes, double white) {
      write_file(folder_.filePath("file"), bytes);
      last_ = read_image_file(folder_.filePath("file"), {white});
      cv::Mat grey;
      cv::extractChannel(last_.image.rgb, grey, 0);
      return cv::norm(grey, grey_, cv::NORM_INF);
    };
    const cv::Mat values = scaled(grey_, CV_16U, 2047);
    QCOMPARE(with_white(tiff_file(values), 2047), 0);
    QCOMPARE(warned(), "");
    for (const double unsuited : {255.0, 1e6}) {
      QVERIFY(with_white(tiff_file(values), unsuited) > 100);
      ADS_CONTAINS(warned(), "does not suit");
    }
    QCOMPARE(with_white(tiff_file(grey_), 100), 0);
    const QByteArray ome = R"(<OME><Image><Pixels SignificantBits="11"/></Image></OME>)";
    QCOMPARE(with_white(tiff_file(values, described_as(ome)), 100), 0);
    QCOMPARE(warned(), "");
    QVERIFY(with_white(tiff_file(values * 32, described_as(ome)), 2047 * 32) == 0);
  }

  void a_microscopes_channels_are_read_as_colour() {
    std::vector<cv::Mat> planes;
    cv::split(rgb_, planes);
    const cv::Mat other = ~grey_;
    const auto ome = [](const QByteArray& sizes, const QByteArray& data = {}) {
      return described_as("<?xml version='1.0'?><OME UUID='a'><Image><Pixels " + sizes +
                          "><Channel/>" + data + "</Pixels></Image></OME>");
    };
    QCOMPARE(error(tiff_pages(planes, ome("DimensionOrder='XYCZT' SizeC='3'")), rgb_), 0);
    ADS_CONTAINS(warned(), "3 channels, which are read as red, green and blue");
    QVERIFY(!warned().contains("pages"));
    QCOMPARE(error(tiff_pages({planes[0], other, planes[1], other, planes[2], other},
                              ome("DimensionOrder='XYZCT' SizeC='3' SizeZ='2'")),
                   rgb_),
             0);
    ADS_CONTAINS(warned(), "several pages");
    const QByteArray reversed = "<TiffData IFD='2'/><TiffData FirstC='2'><UUID>a</UUID></TiffData>";
    QCOMPARE(error(tiff_pages({planes[2], planes[1], planes[0]}, ome("SizeC='3'", reversed)), rgb_),
             0);
    QCOMPARE(
        error(tiff_file(grey_, ome("SizeC='3'", "<TiffData FirstC='1'><UUID>b</UUID></TiffData>")),
              grey_),
        0);
    ADS_CONTAINS(warned(), "3 channels, of which only");
    QCOMPARE(error(tiff_file(rgb_, ome("SizeC='3'")), rgb_), 0);
    QCOMPARE(warned(), "");

    const auto imagej = [](int count) {
      return described_as(QString("ImageJ=1.54\nimages=%1\nchannels=%1\n").arg(count).toLatin1());
    };
    QCOMPARE(error(tiff_pages({planes[0], planes[1]}, imagej(2)),
                   merged({planes[0], planes[1], grey_ * 0})),
             0);
    QCOMPARE(error(tiff_pages({planes[0], planes[1], planes[2], other}, imagej(4)), rgb_), 0);
    ADS_CONTAINS(warned(), "4 channels, of which only the first three");
    cv::split(scaled(rgb_, CV_16U, 4095), planes);
    QCOMPARE(error(imagej_stack(planes), rgb_), 0);
    ADS_CONTAINS(failure_of([&] { read(tiff_file(grey_, imagej(3))); }), "cut short");
    read(tiff_file(grey_, described_as("ImageJ=1.54\nimages=9\nslices=9\n")));
    ADS_CONTAINS(warned(), "several pages");
  }

  void a_cameras_raw_file_is_called_one() {
    const auto dng = [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_DNGVERSION, "\1\4\0"); };
    for (const QByteArray& file :
         {tiff_file(grey_, {.model = PHOTOMETRIC_CFA}), tiff_file(rgb_, {.model = 34892}),
          tiff_file(rgb_, {.more = dng}), tiff_file(rgb_).replace(8, 3, "CR\2"),
          QByteArray("\0\0\0\30ftypcrx \0\0\0\1crx isom", 24)}) {
      ADS_CONTAINS(failure_of([&] { read(file); }), "it is a camera's raw file");
    }
  }

  void pixels_that_are_not_square_are_named() {
    for (const int down : {150, 300}) {
      QImage picture = to_qimage(rgb_);
      picture.setDotsPerMeterX(300 * 40);
      picture.setDotsPerMeterY(down * 40);
      for (const char* format : {"png", "jpeg", "bmp", "tiff"}) {
        read(encoded(picture, format));
        QVERIFY2(warned().contains("not square: one side is 2 times") == (down == 150), format);
      }
    }
  }

  void a_phones_shared_references_do_not_stop_it() {
    const QByteArray plain = heif_file(merged({rgb_, alpha_}), heif_compression_HEVC);
    QCOMPARE(error(with_shared_references(plain), read(plain).image.rgb.clone()), 0);
    ADS_NEAR(overlap(last_.image.alpha, alpha_), 1, 0.01);
  }

  void grey_of_limited_range_is_expanded() {
    cv::Mat limited;
    grey_.convertTo(limited, CV_8U, 219.0 / 255, 16);
    cv::Mat full;
    cv::cvtColor(grey_, full, cv::COLOR_GRAY2RGB);
    for (const auto codec : {heif_compression_HEVC, heif_compression_AV1}) {
      ADS_NEAR(error(heif_file(limited, codec), grey_), 0, 1);
      ADS_NEAR(error(heif_file(full, codec), grey_), 0, 1);
    }
    ADS_NEAR(error(as_grid(heif_file(limited, heif_compression_AV1), grey_.size()), grey_), 0, 1);
  }

  // BT.2408 gives 75% for white paper, and 38% for a grey card of 26 of its 203 cd/m².
  void hlg_is_read_as_a_display_shows_it() {
    const auto shown = [&](const cv::Vec3b& signal) {
      const QByteArray png = encoded(to_qimage(cv::Mat3b(8, 8, signal)), "png");
      return read(with_chunk(png, "cICP", {"\1\22\0\1", 4})).image.rgb(0, 0);
    };
    ADS_NEAR(shown({191, 191, 191})[1], 255, 1);
    ADS_NEAR(shown({97, 97, 97})[1], 100, 1);
    // The gamma applies to the luminance, of which blue has 7.2%: that gives 0.59 of white's blue.
    ADS_NEAR(shown({0, 0, 191})[2], 202, 1);
  }

  void a_profile_in_tables_is_applied() {
    const QByteArray icc = table_profile();
    cv::Mat bgr;
    cv::cvtColor(rgb_, bgr, cv::COLOR_RGB2BGR);
    const QByteArray png = encoded(to_qimage(bgr), "png");
    QVERIFY(error(png, rgb_) > 5);
    const QByteArray name("own\0\0", 5);
    ADS_NEAR(error(with_chunk(png, "iCCP", name + qCompress(icc).mid(4)), rgb_), 0, 1);
    const auto tag = [&](TIFF* tiff) {
      TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<uint32_t>(icc.size()), icc.data());
    };
    ADS_NEAR(error(tiff_file(bgr, {.more = tag}), rgb_), 0, 1);
    QCOMPARE(error(with_chunk(png, "iCCP", name + "nonsense"), bgr), 0);
    ADS_CONTAINS(warned(), "colour profile");
  }

  void the_colour_code_of_a_png_is_applied() {
    const auto coded = [&](const QColorSpace& space, char primaries, char transfer) {
      const std::array<char, 4> code{primaries, transfer, 0, 1};
      return with_chunk(encoded(in_space(space), "png"), "cICP", {code.data(), 4});
    };
    ADS_NEAR(error(coded(QColorSpace::SRgbLinear, 1, 8), rgb_), 0, 0.3);
    ADS_NEAR(error(coded(QColorSpace::DisplayP3, 12, 13), rgb_), 0, 0.3);
    QCOMPARE(warned(), "");
    // In PQ, white paper is at 0.58 of the range, and 0.508 is 100 of its 203 cd/m².
    const QByteArray grey = encoded(to_qimage(cv::Mat1b(8, 8, 130)), "png");
    ADS_NEAR(error(with_chunk(grey, "cICP", {"\11\20\0\1", 4}), cv::Mat1b(8, 8, 187)), 0, 2);
    ADS_CONTAINS(warned(), "high dynamic range");
  }

  void an_orientation_is_found_behind_other_blocks() {
    const QByteArray comment("\xFF\xFE\0\7hello", 9);
    const QByteArray xmp("\xFF\xE1\0\7http:", 9);
    // Each of EXIF's eight, as the flips and the clockwise turn that store an upright picture.
    constexpr std::array<std::tuple<bool, bool, int>, 8> kStored{{{false, false, 0},
                                                                  {true, false, 0},
                                                                  {true, true, 0},
                                                                  {false, true, 0},
                                                                  {true, false, 270},
                                                                  {false, false, 270},
                                                                  {true, false, 90},
                                                                  {false, false, 90}}};
    for (char code = 1; const auto& [across, down, degrees] : kStored) {
      const QImage stored =
          to_qimage(rgb_).mirrored(across, down).transformed(QTransform().rotate(degrees));
      const QByteArray exif =
          QByteArray::fromHex("4d4d002a00000008000101120003000000010000000000000000")
              .replace(19, 1, &code, 1);
      const QByteArray block = QByteArray("\xFF\xE1\0\42Exif\0\0", 10) + exif;
      ADS_NEAR(error(encoded(stored, "jpeg").insert(2, comment + xmp + block), rgb_), 0, 2);
      QCOMPARE(error(with_chunk(encoded(stored, "png"), "eXIf", exif), rgb_), 0);
      QCOMPARE(last_.orientation.exif, code++);
    }
  }

  void a_jpeg_may_lack_its_end_marker_and_nothing_else() {
    for (const bool progressive : {false, true}) {
      const QByteArray jpeg = encoded(to_qimage(rgb_), "jpeg", progressive);
      QCOMPARE(error(jpeg.chopped(2), read(jpeg).image.rgb.clone()), 0);
      for (const qsizetype end : {jpeg.size() - 12, jpeg.lastIndexOf("\xFF\xC4")}) {
        ADS_CONTAINS(failure_of([&] { read(jpeg.left(end)); }), "cut short");
      }
    }
  }

  void a_screenshots_transparency_cuts_out_no_object() {
    const auto object = [&](const cv::Mat1b& alpha) {
      return opaque_part(
          read(tiff_file(merged({rgb_, alpha}), {.extra = {EXTRASAMPLE_UNASSALPHA}})).image);
    };
    QVERIFY(object(alpha_));
    cv::Mat1b alpha(rgb_.size(), 255);
    alpha(5, 5) = 254;
    QVERIFY(!object(alpha));
    for (const cv::Point corner : {cv::Point(0, 0), {149, 0}, {0, 109}, {149, 109}}) {
      cv::circle(alpha, corner, 4, 0, cv::FILLED);
    }
    QVERIFY(!object(alpha));
    QCOMPARE(warned(), "");
    alpha = 40;
    alpha(cv::Rect(8, 6, 134, 94)) = 255;
    QVERIFY(!object(alpha));
    ADS_CONTAINS(warned(), "transparent margin");
  }
};

ADS_SUITE(DecodingTest);

}  // namespace ads::test

#include "decoding_test.moc"
