#pragma once

#include <exception>
#include <stop_token>

namespace ads {

// Unwinds work whose result is no longer wanted. It is not a failure.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "Cancelled."; }
};

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace ads
