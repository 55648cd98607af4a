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
  Writer& operator<<(char letter) {
    buffer_.push_back(letter);
    if (buffer_.size() >= buffer_bytes) flush();
    return *this;
  }

  Budget& budget() const { return budget_; }

  // Call this at the end: what is still buffered when a Writer dies is dropped.
  void flush() {
    if (!buffer_.empty()) send(buffer_);
    buffer_.clear();
  }

 private:
  static constexpr std::size_t buffer_bytes = 1 << 16;

  // In parts, so that a table of gigabytes keeps to the time limit.
  void send(std::string_view bytes) {
    constexpr std::size_t part_bytes = 1 << 22;
    for (std::size_t first = 0; first < bytes.size(); first += part_bytes) {
      const std::string_view part = bytes.substr(first, part_bytes);
      budget_.step(part.size() / 4);
      sink_(part);
    }
  }

  std::function<void(std::string_view)> sink_;
  Budget& budget_;
  std::string buffer_;
};

}  // namespace bouton
