#include "core/measure/inverse_flow.h"

#include <QTemporaryDir>

#include <tiffio.h>

#include "core/base/files.h"
#include "core/image/float_tiff.h"
#include "core/measure/flow_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class InverseFlowTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  cv::Mat2f written(const Warp& warp, cv::Size source) const {
    FileWriter written(folder_.filePath("f.flo"));
    write_inverse_flow(written, warp, source);
    written.commit();
    QByteArray bytes = read_file(folder_.filePath("f.flo"));
    const auto* header = reinterpret_cast<const int32_t*>(bytes.constData());
    if (!bytes.startsWith("PIEH") || bytes.size() != 12 + 8 * header[1] * header[2]) return {};
    return cv::Mat2f(header[2], header[1], reinterpret_cast<cv::Vec2f*>(bytes.data() + 12)).clone();
  }

 private slots:
  void the_inverse_flow_undoes_a_fine_warp() {
    const SplineBasis basis(lattice({50, 40, 400, 300}, {20, 20}));
    std::vector<Point> bent = basis.knots();
    for (Point& p : bent) p += 4 * Point(std::sin(p.y / 25), std::cos(p.x / 30));
    for (const auto& [scale, source] : {std::pair(1.0, cv::Size(501, 333)),
                                        {-0.4, cv::Size(200, 150)},
                                        {5.0, cv::Size(2500, 1700)}}) {
      const Warp warp{translation(centre_of(source)) * rotation(20) *
                          scaling(scale, std::abs(scale)) * translation({-250, -190}),
                      Spline(basis, bent)};
      const cv::Mat2f flow = written(warp, source);
      QCOMPARE(flow.size(), source);
      for (const cv::Point q : lattice({0, 0, source.width - 1.0, source.height - 1.0}, {23, 19})) {
        const Point in_target = Point(q) + Point(cv::Point2f(flow(q)));
        ADS_NEAR(cv::norm(warp(in_target) - Point(q)), 0, 0.1 * std::max(1.0, scale));
      }
    }
  }

  void a_fold_leaves_numbers_and_no_nan() {
    const SplineBasis basis(lattice({20, 20, 80, 60}, {5, 3}));
    std::vector<Point> bent = basis.knots();
    std::swap(bent[6], bent[8]);
    const cv::Mat2f flow = written({{}, Spline(basis, bent)}, {120, 100});
    QVERIFY(!flow.empty() && cv::checkRange(flow));
  }

  void a_float_tiff_keeps_every_bit() {
    cv::Mat1f values(7, 5);
    cv::randu(values, 0, 1);
    FileWriter written(folder_.filePath("e.tif"));
    write_float_tiff(written, values.colRange(1, 4));
    written.commit();
    TIFF* file = TIFFOpen(qPrintable(folder_.filePath("e.tif")), "r");
    QVERIFY(file);
    uint16_t format = 0;
    TIFFGetField(file, TIFFTAG_SAMPLEFORMAT, &format);
    const tmsize_t row_bytes = TIFFScanlineSize(file);
    cv::Mat1f read(7, 3);
    TIFFReadEncodedStrip(file, 0, read.data, 7 * 3 * 4);
    TIFFClose(file);
    QCOMPARE(format, SAMPLEFORMAT_IEEEFP);
    QCOMPARE(row_bytes, 3 * 4);
    QCOMPARE(cv::norm(read, values.colRange(1, 4)), 0);
  }
};

ADS_SUITE(InverseFlowTest);

}  // namespace ads::test

#include "inverse_flow_test.moc"
