#pragma once

#include <stdexcept>

#include <QString>

namespace ads {

// A failure that the user can act on. Its text names the thing and the cause, as plain text.
class Error : public std::runtime_error {
 public:
  explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
};

inline QString message_of(const std::exception& error) {
  return QString::fromUtf8(error.what()).trimmed();
}

}  // namespace ads
