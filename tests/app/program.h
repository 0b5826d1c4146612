#pragma once

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace ads::test {

struct Outcome {
  int status;  // -1 after a signal.
  QString out;
  QString messages;

  QJsonValue json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

// Runs ads in a folder of its own, with no display and no downloads.
class Program {
 public:
  QTemporaryDir folder;
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  std::function<void()> in_child;  // Before ads starts.

  Program() {
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
      environment.remove(name);
    }
    environment.insert("HF_HUB_OFFLINE", "1");
    environment.insert("XDG_CONFIG_HOME", folder.path());
  }

  // Until then it has none.
  void use_store(const QString& in_folder) {
    environment.insert("ADS_STORE", in_folder);
    environment.remove("ADS_STORE_MB");
  }

  void start(QProcess& process, const QString& arguments) const {
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder.path());
    process.setChildProcessModifier(in_child);
    process.start(ADS_PROGRAM, arguments.split(' ', Qt::SkipEmptyParts));
  }

  static Outcome finish(QProcess& process) {
    if (!process.waitForFinished(240'000) && process.state() != QProcess::NotRunning) {
      return {-1, {}, "It hangs."};
    }
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput(), process.readAllStandardError()};
  }

  Outcome operator()(const QString& arguments) const {
    QProcess process;
    start(process, arguments);
    return finish(process);
  }
};

}  // namespace ads::test
