#pragma once

#include <functional>
#include <memory>

#include <QTest>

namespace ads::test {

bool register_suite(const char* file, std::function<std::unique_ptr<QObject>()> make);

// Notes that a test cannot run here, so that CTest shows a skip. Under ADS_REQUIRE_ALL, as in CI,
// it is a failure.
void note_missing(const char* what);

}  // namespace ads::test

// Ends each NAME_test.cpp; the folder's program runs it when given NAME_test.
#define ADS_SUITE(Class)            \
  const bool k##Class##Registered = \
      ads::test::register_suite(__FILE__, [] { return std::make_unique<Class>(); })

#define ADS_NEED(present, what)      \
  do {                               \
    if (!(present)) {                \
      ads::test::note_missing(what); \
      QSKIP("Needs " what ".");      \
    }                                \
  } while (false)

#define ADS_NEAR(actual, expected, tolerance)                                               \
  do {                                                                                      \
    const double near_value = (actual);                                                     \
    const double near_goal = (expected);                                                    \
    QVERIFY2(std::abs(near_value - near_goal) <= (tolerance),                               \
             qPrintable(QString(#actual " is %1, not %2").arg(near_value).arg(near_goal))); \
  } while (false)

#define ADS_CONTAINS(text, part)                                           \
  do {                                                                     \
    const QString& whole_text = (text);                                    \
    QVERIFY2(whole_text.contains(part), qPrintable("Got: " + whole_text)); \
  } while (false)
