#pragma once

#include <stdexcept>

#include <QString>

namespace ads {

// A failure that the user can act on. Its text names the thing and the cause, as plain text.
class Error : public std::runtime_error {
 public:
  explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
};

// What to tell the user of any failure, a library's too.
QString message_of(const std::exception& error);

}  // namespace ads
