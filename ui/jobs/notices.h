#pragma once

#include <functional>

#include <QObject>

#include "core/base/error.h"

namespace ads {

// Something to tell the user inline, with what they can do about it.
struct Notice {
  struct Choice {
    QString label;
    std::function<void()> act;
  };

  QString text;  // Empty for no notice.
  std::vector<Choice> choices = {};
};

// Carries messages from anywhere to the window.
class Notices : public QObject {
  Q_OBJECT

 public:
  // Runs `action`, and reports what it throws. False if it threw.
  bool attempt(const std::function<void()>& action) {
    try {
      action();
      return true;
    } catch (const std::exception& error) {
      emit problem({message_of(error)});
      return false;
    }
  }

 signals:
  void problem(const ads::Notice& notice);
  void done(const QString& brief);  // For the status bar.
};

}  // namespace ads
