#include "core/formats/matlab_file.h"

#include <array>

#include <QTemporaryDir>

#include <matio.h>

#include "core/base/files.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class MatlabFileTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  const QString path_ = folder_.filePath("points.mat");

  template <typename Number>
  void save(matio_classes kind, matio_types type, mat_ft version = MAT_FT_MAT5,
            matio_compression compression = MAT_COMPRESSION_NONE) {
    std::array<Number, 6> by_column{1, 4, 2, 5, 3, 100};
    std::array<size_t, 2> shape{2, 3};
    mat_t* file = Mat_CreateVer(qPrintable(path_), nullptr, version);
    matvar_t* array = Mat_VarCreate("points", kind, type, 2, shape.data(), by_column.data(), 0);
    Mat_VarWrite(file, array, compression);
    Mat_VarFree(array);
    Mat_Close(file);
  }

  bool reads_right() const {
    const cv::Mat1d expected(cv::Matx23d(1, 2, 3, 4, 5, 100));
    return cv::norm(read_matlab_matrix(path_, "points"), expected) == 0;
  }

  template <typename Number>
  bool reads(matio_classes kind, matio_types type) {
    save<Number>(kind, type);
    return reads_right();
  }

 private slots:
  void every_numeric_type_is_read() {
    QVERIFY(reads<double>(MAT_C_DOUBLE, MAT_T_DOUBLE));
    QVERIFY(reads<uint8_t>(MAT_C_DOUBLE, MAT_T_UINT8));  // As MATLAB stores whole doubles.
    QVERIFY(reads<float>(MAT_C_SINGLE, MAT_T_SINGLE));
    QVERIFY(reads<uint8_t>(MAT_C_UINT8, MAT_T_UINT8));
    QVERIFY(reads<int16_t>(MAT_C_INT16, MAT_T_INT16));
    QVERIFY(reads<uint16_t>(MAT_C_UINT16, MAT_T_UINT16));
    QVERIFY(reads<int32_t>(MAT_C_INT32, MAT_T_INT32));
    QVERIFY(reads<int64_t>(MAT_C_INT64, MAT_T_INT64));
    ADS_CONTAINS(failure_of([&] { read_matlab_matrix(path_, "other"); }), "named other");
  }

  void a_file_cut_anywhere_is_refused() {
    for (const auto& [version, compression] : {std::pair(MAT_FT_MAT5, MAT_COMPRESSION_NONE),
                                               std::pair(MAT_FT_MAT5, MAT_COMPRESSION_ZLIB),
                                               std::pair(MAT_FT_MAT4, MAT_COMPRESSION_NONE),
                                               std::pair(MAT_FT_MAT73, MAT_COMPRESSION_NONE)}) {
      save<double>(MAT_C_DOUBLE, MAT_T_DOUBLE, version, compression);
      QVERIFY(reads_right());
      for (qint64 size = QFile(path_).size() - 1; size >= 0; size -= 1 + size / 200) {
        QVERIFY(QFile::resize(path_, size));
        ADS_CONTAINS(failure_of([&] { reads_right(); }), "Cannot read");
      }
    }
  }
};

ADS_SUITE(MatlabFileTest);

}  // namespace ads::test

#include "matlab_file_test.moc"
