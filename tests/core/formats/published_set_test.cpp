#include "core/formats/published_set.h"

#include <QTemporaryDir>

#include <matio.h>

#include "core/base/files.h"
#include "core/formats/pascal_set.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class PublishedSetTest : public QObject {
  Q_OBJECT

  std::optional<QTemporaryDir> folder_;

  QString placed(const QString& name) {
    make_folder(QFileInfo(folder_->filePath(name)).path());
    return folder_->filePath(name);
  }

  PairList opened(const QString& name, const QString& split = {}) const {
    return open_pair_list(folder_->filePath(name), {}, split);
  }

  void make_spair() {
    write_file(placed("SPair/Layout/large/trn.txt"), "1-2008_1-2008_2:cat\n2-2008_2-2008_1:cat\n");
    write_file(placed("SPair/Layout/small/test.txt"), "3-2008_2-2008_1:cat\r\n");
    write_file(placed("SPair/ImageAnnotation/cat/2008_1.json"),
               R"({"bndbox": [11, 21, 41, 71], "azimuth_id": 7,
                   "kps": {"0": [1, 2], "1": null, "10": [5, 6], "2": [3, 4]}})");
    write_file(placed("SPair/ImageAnnotation/cat/2008_2.json"),
               R"({"bndbox": [1, 1, 9, 9], "azimuth_id": 0,
                   "kps": {"0": null, "1": [0, 0], "10": [9, 9], "2": [8, 8]}})");
  }

  static matvar_t* matrix(const char* name, std::array<size_t, 2> shape,
                          std::vector<double> by_column) {
    return Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, shape.data(), by_column.data(), 0);
  }

  static matvar_t* cells(std::array<size_t, 2> shape, const std::vector<matvar_t*>& by_column) {
    matvar_t* array = Mat_VarCreate(nullptr, MAT_C_CELL, MAT_T_CELL, 2, shape.data(), nullptr, 0);
    for (int i = 0; matvar_t * cell : by_column) Mat_VarSetCell(array, i++, cell);
    return array;
  }

  // In 16 bits, as MATLAB writes it.
  static matvar_t* text(std::u16string value) {
    std::array<size_t, 2> shape{1, value.size()};
    return Mat_VarCreate(nullptr, MAT_C_CHAR, MAT_T_UINT16, 2, shape.data(), value.data(), 0);
  }

  void save(const QString& name, const std::vector<matvar_t*>& variables) {
    mat_t* file = Mat_CreateVer(qPrintable(placed(name)), nullptr, MAT_FT_MAT5);
    for (matvar_t* variable : variables) {
      Mat_VarWrite(file, variable, MAT_COMPRESSION_ZLIB);
      Mat_VarFree(variable);
    }
    Mat_Close(file);
  }

  void make_pascal() {
    for (const QString name : {"a", "b", "c"}) {
      write_file(placed("PF/JPEGImages/" + name + ".jpg"), "x");
      save("PF/Annotations/bicycle/" + name + ".mat",
           {matrix("kps", {2, 2}, {NAN, 11, NAN, 21}), matrix("bbox", {1, 4}, {6, 11, 26, 41}),
            matrix("imsize", {1, 2}, {50, 100})});
    }
    std::array<size_t, 2> one{1, 1};
    std::array<const char*, 1> fields{"pair"};
    matvar_t* set = Mat_VarCreateStruct("PascalVOC", 2, one.data(), fields.data(), 1);
    matvar_t* bicycles = cells({2, 2}, {text(u"a"), text(u"c"), text(u"b"), text(u"a")});
    Mat_VarSetStructFieldByName(set, "pair", 0, cells({1, 2}, {cells({0, 0}, {}), bicycles}));
    save("PF/parsePascalVOC.mat", {set});
  }

 private slots:
  void init() { folder_.emplace(); }

  void spair_takes_its_test_split_unless_told_otherwise() {
    make_spair();
    for (const char* path : {"", "SPair", "SPair/Layout/small/test.txt"}) {
      const PairList list = opened(path);
      QCOMPARE(list.title, "SPair-71k, small/test");
      QCOMPARE(list.pck_length, PckLength::object);
      QCOMPARE(list.locate(list.rows.at(0).source),
               folder_->filePath("SPair/JPEGImages/cat/2008_2.jpg"));
    }
    QCOMPARE(opened("SPair", "trn").rows.size(), 2U);
    QCOMPARE(opened("SPair", "large/trn").rows.size(), 2U);
    ADS_CONTAINS(failure_of([&] { opened("SPair", "val"); }), "only small/test, large/trn");
    ADS_CONTAINS(failure_of([&] { opened("SPair/Layout/large/trn.txt", "val"); }), "only a folder");
  }

  void a_spair_pair_follows_from_its_images() {
    make_spair();
    const PairRow row = opened("SPair", "trn").rows[0];
    QCOMPARE(row.category, "cat");
    QCOMPARE(row.source_points, (std::vector<Point>{{3, 4}, {5, 6}}));
    QCOMPARE(row.target_points, (std::vector<Point>{{8, 8}, {9, 9}}));
    QCOMPARE(row.true_source_box, cv::Rect2d(10, 20, 30, 50));
    QCOMPARE(row.same_side, true);
  }

  void a_spair_pairs_own_file_is_found_without_its_colon() {
    make_spair();
    const QString path = placed("SPair/PairAnnotation/test/3-2008_2-2008_1_cat.json");
    write_file(path, R"({"src_kps": [[7, 8]], "trg_kps": [[1, 1]], "src_bndbox": [1, 1, 5, 5],
                         "trg_bndbox": [1, 1, 5, 5], "viewpoint_variation": 2})");
    for (const char* line : {"3-2008_2-2008_1:cat", "3-2008_2-2008_1_cat"}) {
      write_file(placed("SPair/Layout/small/test.txt"), line);
      const PairRow row = opened("SPair").rows.at(0);
      QCOMPARE(row.source_points, std::vector{Point(7, 8)});
      QCOMPARE(row.same_side, false);
    }
    write_file(path, "{}");
    ADS_CONTAINS(failure_of([&] { opened("SPair"); }), "_cat.json”: its “src_kps” is missing");
  }

  void pascal_without_a_list_gives_all_its_pairs() {
    make_pascal();
    const PairList list = opened("PF");
    QCOMPARE(list.rows.size(), 2U);
    const PairRow& row = list.rows[1];
    QCOMPARE((QStringList{row.source, row.target, row.category}),
             (QStringList{"JPEGImages/c.jpg", "JPEGImages/a.jpg", "bicycle"}));
    QVERIFY(std::isnan(row.source_points[0].x));
    QCOMPARE(row.source_points[1], Point(10, 20));
    QCOMPARE(row.true_target_box, cv::Rect2d(5, 10, 20, 30));
    QCOMPARE(list.pck_length, PckLength::image);
  }

  void pascal_prefers_a_split_and_mirrors_a_flipped_pairs_truth() {
    make_pascal();
    const QByteArray header = "source_image,target_image,class,flip\n";
    write_file(placed("val_pairs.csv"), header + "PF/JPEGImages/a.jpg,PF/JPEGImages/b.jpg,2,1\n");
    PairList direct = opened("val_pairs.csv");
    QVERIFY(direct.truth == Truth::none && lies_in_pascal_set(direct));
    add_pascal_truth(direct);
    for (const PairList& list : {opened(""), opened("PF"), direct}) {
      QCOMPARE(list.rows.size(), 1U);
      QCOMPARE(list.rows[0].source_points[1], Point(89, 20));
      QCOMPARE(list.rows[0].true_source_box, cv::Rect2d(74, 10, 20, 30));
      QVERIFY(list.images_found());
    }
    QCOMPARE(opened("PF", "all").rows.size(), 2U);
    ADS_CONTAINS(failure_of([&] { opened("PF", "test"); }), "only val, all");
  }

  void the_public_sets_open() {
    ADS_NEED(has_data(), "the public data");
    const PairList spair = open_pair_list(data_path("spair-71k"));
    QCOMPARE(spair.rows.size(), 1070U);
    QCOMPARE(std::ranges::count(spair.rows, std::optional(true), &PairRow::same_side), 560);
    for (const auto& [path, rows] : {std::pair("pf-pascal", 30U),
                                     {"fly-wings/landmarks.tps", 100U},
                                     {"faces/landmarks.tps", 170U}}) {
      const PairList list = open_pair_list(data_path(path));
      QCOMPARE(list.rows.size(), rows);
      QVERIFY(list.images_found() && list.truth == Truth::keypoints);
    }
    const PairList boxes = open_pair_list(data_path("pair-lists/pascal-boxes.csv"));
    ADS_NEAR(boxes.rows[0].true_source_box.value().width, 287.4, 1e-9);
  }
};

ADS_SUITE(PublishedSetTest);

}  // namespace ads::test

#include "published_set_test.moc"
