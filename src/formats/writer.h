// Buffered output to a file or a stream.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "bouton/budget.h"

namespace bouton {

class Writer {
 public:
  Writer(std::function<void(std::string_view)> sink, Budget& budget)
      : sink_(std::move(sink)), budget_(budget) {}

  Writer& operator<<(std::string_view text) {
    if (text.size() >= buffer_bytes) {
      flush();
      send(text);
    } else if (buffer_.append(text).size() >= buffer_bytes) {
      flush();
    }
    return *this;
  }
  Writer& operator<<(char letter) { return *this << std::string_view(&letter, 1); }

  // Call this at the end: what is still buffered when a Writer dies is dropped.
  void flush() {
    if (!buffer_.empty()) send(buffer_);
    buffer_.clear();
  }

 private:
  static constexpr std::size_t buffer_bytes = 1 << 16;

  void send(std::string_view bytes) {
    budget_.step(bytes.size() / 4);
    sink_(bytes);
  }

  std::function<void(std::string_view)> sink_;
  Budget& budget_;
  std::string buffer_;
};

}  // namespace bouton
