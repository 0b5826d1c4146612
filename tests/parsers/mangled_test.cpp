#include <QRegularExpression>

#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "tests/parsers/parsers.h"
#include "tests/support/suite.h"

namespace ads::test {

class MangledTest : public QObject {
  Q_OBJECT

  // Half the edits replace a number, since those leave a text's syntax whole and so reach further.
  static void mangle(QByteArray& bytes, cv::RNG& random) {
    const QByteArray marks(",;\"\n\r\t.-e1 {]\0\xFF", 15);
    const QByteArrayList numbers{"0",    "-1",   "1",   "3",       "1e-9",     "-0.5",
                                 "1e-4", "4000", "1e7", "-999999", "32000.01", "1e308"};
    const auto any = [&](qsizetype count) { return random.uniform(0, static_cast<int>(count)); };
    const int at = any(bytes.size());
    const int kind = any(8);
    if (kind == 0) bytes[at] = marks[any(marks.size())];
    if (kind == 1) bytes[at] = static_cast<char>(any(256));
    if (kind == 2 && bytes.size() > 8) bytes.remove(at, 1 + any(4));
    if (kind == 3) bytes.insert(at, bytes.mid(any(bytes.size()), 1 + any(20)));
    if (kind < 4) return;
    static const QRegularExpression kNumber(R"((?<=[\s,;:\[])-?\d[\d.e-]*)");
    const QRegularExpressionMatch number = kNumber.match(QString::fromLatin1(bytes), at);
    if (!number.hasMatch()) return;
    bytes.replace(number.capturedStart(), number.capturedLength(), numbers[any(numbers.size())]);
  }

 private slots:
  void a_mangled_file_is_refused_or_sound_data() {
    QTest::addColumn<QString>("name");
    for (const auto& entry : parsers()) QTest::newRow(qPrintable(entry.first)) << entry.first;
  }

  void a_mangled_file_is_refused_or_sound() {
    constexpr int kSeeds = 2000;
    QFETCH(QString, name);
    const Parser& parser = parsers().at(name);
    const std::vector<QByteArray> samples = parser.samples();
    for (const QByteArray& sample : samples) QVERIFY(parser.accepts(sample));
    int accepted = 0;
    for (int seed = 1; seed <= kSeeds; ++seed) {
      cv::RNG random(seed);
      QByteArray bytes = samples[seed % samples.size()];
      for (int edit = 0; edit <= seed % 3; ++edit) mangle(bytes, random);
      try {
        accepted += parser.accepts(bytes) ? 1 : 0;
      } catch (const std::exception& error) {
        QFAIL(qPrintable(QString("Seed %1: %2").arg(seed).arg(message_of(error))));
      }
    }
    QVERIFY2(accepted > kSeeds / 20 && accepted < kSeeds, qPrintable(QString::number(accepted)));
  }
};

ADS_SUITE(MangledTest);

}  // namespace ads::test

#include "mangled_test.moc"
