#include "terminal.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::size_t bar_width = 30;
constexpr std::size_t max_typed_line = 1 << 24;

[[noreturn]] void fail() {
  throw IoError(std::string("cannot write the output: ") + std::strerror(errno));
}

}  // namespace

void Terminal::write(std::string_view bytes) {
  hide_bar();
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) fail();
}

void Terminal::note(std::string_view sentence) {
  hide_bar();
  std::fputs(fmt::format("bouton: {}\n", sentence).c_str(), stderr);
}

std::optional<std::string> Terminal::read_line() {
  finish();
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (byte != '\r' && line.size() < max_typed_line) line += static_cast<char>(byte);
  }
  return line;
}

void Terminal::show(const Progress& progress) {
  if (isatty(STDERR_FILENO) == 0) return;
  std::string bar(bar_width, ' ');
  std::string amount = progress.done > 0 ? std::to_string(progress.done) : "";
  if (progress.total > 0) {
    const double share =
        std::min(1.0, static_cast<double>(progress.done) / static_cast<double>(progress.total));
    std::fill_n(bar.begin(), static_cast<std::size_t>(share * bar_width), '#');
    amount = fmt::format("{:.0f}%", 100 * share);
  } else {
    bar[ticks_++ % bar_width] = '#';
  }
  const std::string_view task = progress.task.empty() ? "working" : progress.task.substr(0, 32);
  std::fputs(fmt::format("\r[{}] {} {}\033[K", bar, task, amount).c_str(), stderr);
  bar_shown_ = true;
}

void Terminal::hide_bar() {
  if (bar_shown_) std::fputs("\r\033[K", stderr);
  bar_shown_ = false;
}

void Terminal::finish() {
  hide_bar();
  if (std::fflush(stdout) != 0) fail();
}

}  // namespace bouton
