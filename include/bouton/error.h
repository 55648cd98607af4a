// The ways a request can fail. Each maps to one exit status and one JSON error kind.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace bouton {

enum class ErrorKind : std::uint8_t { input, limit, io };

class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

// The request makes no sense. The message names the offending text.
struct InputError : Error {
  explicit InputError(const std::string& message) : Error(ErrorKind::input, message) {}
};

// A budget or a stated size was reached. The message names it, and the flag that raises it.
struct LimitError : Error {
  explicit LimitError(const std::string& message) : Error(ErrorKind::limit, message) {}
};

// The caller asked to stop (Ctrl-C).
struct Cancelled : LimitError {
  Cancelled() : LimitError("stopped on request, so there is no answer") {}
};

// A file could not be read or written.
struct IoError : Error {
  explicit IoError(const std::string& message) : Error(ErrorKind::io, message) {}
};

}  // namespace bouton
