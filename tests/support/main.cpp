#include <map>

#include <QApplication>
#include <QFileInfo>
#include <QSettings>
#include <QTemporaryDir>

#include "tests/support/suite.h"

namespace ads::test {
namespace {

constexpr int kSkipped = 77;
bool anything_missing = false;

auto& suites() {
  static std::map<QString, std::function<std::unique_ptr<QObject>()>> by_name;
  return by_name;
}

}  // namespace

bool register_suite(const char* file, std::function<std::unique_ptr<QObject>()> make) {
  return suites().emplace(QFileInfo(file).baseName(), std::move(make)).second;
}

void note_missing(const char* what) {
  anything_missing = true;
  qWarning("Missing: %s", what);
}

}  // namespace ads::test

// Usage: PROGRAM NAME_test [Qt Test's arguments]
int main(int argc, char** argv) {
  using namespace ads::test;
  qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("ADS_TEST_PLATFORM", "offscreen").toUtf8());
  const QApplication application(argc, argv);
  // Tests never touch the user's own settings.
  const QTemporaryDir settings;
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
  qputenv("XDG_DATA_HOME", settings.path().toUtf8());
  // Nor the store, which would also make any two runs agree. A test that wants one names its own.
  qputenv("ADS_STORE_MB", "0");
  QApplication::setOrganizationName("ads");

  const QStringList arguments = QApplication::arguments().mid(1);
  if (!suites().contains(arguments.value(0))) {
    for (const auto& [name, make] : suites()) qInfo("%s", qPrintable(name));
    return 2;
  }
  if (QTest::qExec(suites().at(arguments[0])().get(), arguments) != 0) return 1;
  if (!anything_missing) return 0;
  return qEnvironmentVariableIsSet("ADS_REQUIRE_ALL") ? 1 : kSkipped;
}
