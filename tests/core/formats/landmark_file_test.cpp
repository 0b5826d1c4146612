#include "core/formats/landmark_file.h"

#include <QDir>
#include <QTemporaryDir>

#include "core/base/files.h"
#include "core/formats/stereomorph_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class LandmarkFileTest : public QObject {
  Q_OBJECT

  QTemporaryDir scratch_;

  std::vector<TpsRecord> read(const QByteArray& text, const QString& name = "a.csv") const {
    write_file(scratch_.filePath(name), text);
    return read_landmark_file(scratch_.filePath(name));
  }

  static QString written(const std::vector<TpsRecord>& records) {
    QString text;
    for (const TpsRecord& record : records) {
      text += record.image + ':';
      for (const Point& p : record.landmarks)
        text += std::isnan(p.x) ? " -" : QString::asprintf(" %g,%g", p.x, p.y);
      text += record.y_down ? ";" : " upwards;";
    }
    return text;
  }

  static QByteArray shapes(const QByteArray& content) {
    return "<shapes type=list>\n" + content + "</shapes>\n";
  }

  static QByteArray pixels(const QByteArray& rows) {
    return "\t<landmarks.pixel type=matrix rownames=TRUE colnames=FALSE as.numeric=TRUE >\n" +
           rows + "\t</landmarks.pixel>\n";
  }

 private slots:
  void tables_of_any_form_give_the_same_points() const {
    for (const char* text :
         {"image,landmark,x,y\na,1,1.5,2\na,2,3,4\nb,2,7,8\n",
          "image,landmark,x,y\nb,2,7,8\n\nimage,landmark,x,y\na,2,3,4\na,1,1.5,2\n",
          "\xEF\xBB\xBFMy wings\r\n\r\nFile;Point;X (px);Y (px)\r\na;tip;1,5;2\r\na;base;3;4\r\n"
          "b;base;7;8\r\n",
          " ,Label,Area,X,Y\n1,a,0,1.5,2\n2,a,0,3,4\n3,b,0,NA,NA\n4,b,0,7,8\n",
          "specimen\tx1\ty1\tx2\ty2\na\t1.5\t2\t3\t4\nb\t-1\t-1\t7\t8\n",
          "\"\",\"1.X\",\"1.Y\",\"2.X\",\"2.Y\"\n\"a\",1.5,2,3,4\n\"b\",NA,NA,7,8\n",
          "id   tip_x tip_y  base_x base_y\na    1.5   2      3      4\nb NA NA 7 8\n",
          "image,landmark,x,y\n,,px,px\na,1,1.5,2\na\xC2\xA0,2,3,4\nb,2,7,8\nTotal,5,11.5,14\nA "
          "note\n",
          "image,x2,x1,y2,y1\na,3,1.5,4,2\nb,7,,8,\n"}) {
      std::vector<TpsRecord> records = read(text);
      std::ranges::sort(records, {}, &TpsRecord::image);
      QCOMPARE(written(records), "a: 1.5,2 3,4;b: - 7,8;");
    }
    for (const char* text : {"1.5 2\n3 4\n", "1,5 2\n3 4\n", "1.5,2\n3,4\n", "x,y\n1.5,2\n3,4",
                             "tip\t1.5\t2\nbase\t3\t4\n", "1, 1.5, 2\n2, 3, 4\n"})
      QCOMPARE(written(read(text, "wing 1.txt")), "wing 1: 1.5,2 3,4;");
    QCOMPARE(read("image,x,y,scale\na,1,2,0.25\n").at(0).scale, 0.25);
  }

  void a_table_that_could_be_misread_is_refused_with_its_cause() const {
    for (const auto& [text, cause] :
         {std::pair{"image,x,y\na,1,2\na,3,4\nb,7,8\n",
                    "line 4: the specimen that starts here has 1 of the 2"},
          {"image,landmark,x,y\na,1,1,2\na,1,3,4\n", "“1” twice"},
          {"image,x,y,z\na,1,2,3\n", "three dimensions"},
          {"image,x1,y1,x2\na,1,2,3\n", "“x2” lacks"},
          {"image,x,y\na,1,5,2,5\n", "line 2: it has 5 cells"},
          {"image,x,y\na,1,two\n", "“two” is not a number"},
          {"image,x,y\n,1,2\n", "names no image"},
          {"image,x,y\n", "no landmarks"},
          {"12 34 56\n7 8 9\n", "neither a TPS file"}}) {
      ADS_CONTAINS(failure_of([&, input = text] { read(input); }), cause);
    }
  }

  void stereomorphs_files_are_matched_by_their_landmarks_names() const {
    make_folder(scratch_.filePath("Shapes"));
    write_file(
        scratch_.filePath("Shapes/one.txt"),
        shapes("\t<image.name>first.jpg</image.name>\n"
               "\t<scaling type=vector names=FALSE length=1 as.numeric=TRUE >0.5</scaling>\n" +
               pixels("\t\tfin tip\t10\t20\n\t\teye\t30\t40\n") +
               "\t<landmarks.scaled type=matrix rownames=TRUE>\n\t\teye\t15\t-20\n"
               "\t</landmarks.scaled>\n\t<curves.pixel type=list>\n\t\t<back type=matrix>\n"
               "\t\t\t0\t5\n\t\t\t11\t5\n\t\t\t110\t5\n\t\t</back>\n\t</curves.pixel>\n"));
    write_file(scratch_.filePath("Shapes/two.txt"),
               shapes("\t<scaling type=logical names=FALSE >NA</scaling>\n" +
                      pixels("\t\teye\t31\t41\n\t\tsnout\t5\t6\n")));
    const std::vector<TpsRecord> records = read_landmark_file(scratch_.filePath("Shapes"));
    QCOMPARE(written(records), "first.jpg: 10,20 30,40 -;two: - 31,41 5,6;");
    QCOMPARE(records[0].scale, 0.5);
    QVERIFY(!records[1].scale && std::isnan(records[1].curves.at(0).at(0).x));
    QCOMPARE(std::ssize(records[0].curves.at(0)), kStereoMorphCurvePoints);
    ADS_NEAR(cv::norm(records[0].curves[0][0] - Point(10, 5)), 0, 1e-9);
    ADS_NEAR(cv::norm(records[0].curves[0][9] - Point(100, 5)), 0, 1e-9);

    const auto failure = [&](const QByteArray& text) {
      return failure_of([&] { read(text, "bad.txt"); });
    };
    ADS_CONTAINS(failure(shapes(pixels("\t\teye\t1\t2\n")).chopped(20)),
                 "not a name, an x and a y");
    ADS_CONTAINS(failure(shapes(pixels("\t\teye\t1\t2\n")).chopped(10)), "cut short");
    ADS_CONTAINS(failure(shapes("<landmarks type=matrix>\neye\t1\t2\t3\n</landmarks>\n")),
                 "not in an image's pixels");
    ADS_CONTAINS(failure(shapes("<landmarks.pixel type=array dim=1,2,2>\n</landmarks.pixel>\n")),
                 "several views");
  }
};

ADS_SUITE(LandmarkFileTest);

}  // namespace ads::test

#include "landmark_file_test.moc"
