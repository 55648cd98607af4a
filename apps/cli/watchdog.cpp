#include "watchdog.h"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdio>

#include "api/command.h"
#include "core/limit_errors.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr double grace_seconds = 0.5;  // for the engines to stop by themselves
constexpr double longest_seconds = 1e8;
constexpr suseconds_t microseconds_between_tries = 20'000;

std::atomic<const Watchdog*> armed = nullptr;
std::atomic<bool> output_in_use = false;

class UsingOutput {
 public:
  // Only an alarm on another thread can hold the output, and it is ending the process.
  UsingOutput() {
    while (output_in_use.exchange(true)) pause();
  }
  ~UsingOutput() { output_in_use = false; }
  UsingOutput(const UsingOutput&) = delete;
  UsingOutput& operator=(const UsingOutput&) = delete;
};

timeval as_timeval(double seconds) {
  constexpr std::int64_t million = 1'000'000;
  const auto total = static_cast<std::int64_t>(std::min(seconds, longest_seconds) * million);
  return {static_cast<time_t>(total / million), static_cast<suseconds_t>(total % million)};
}

}  // namespace

Watchdog::Watchdog(Output& output, const Limits& limits, bool json) : output_(output), json_(json) {
  const LimitError error = time_limit_error(limits);
  const char* clear_bar = isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "";
  status_ = exit_status(error);
  last_words_ = json ? error_json(error).dump() + '\n'
                     : fmt::format("{}bouton: {}\n", clear_bar, error.what());
  armed = this;
  struct sigaction action{};
  action.sa_handler = on_alarm;
  action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &action, nullptr);
  const itimerval timer{{0, microseconds_between_tries},
                        as_timeval(limits.seconds + grace_seconds)};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

Watchdog::~Watchdog() {
  const UsingOutput using_output;
  const itimerval never{};
  setitimer(ITIMER_REAL, &never, nullptr);
  armed = nullptr;
}

void Watchdog::write(std::string_view bytes) {
  const UsingOutput using_output;
  output_.write(bytes);
}

void Watchdog::note(std::string_view sentence) {
  const UsingOutput using_output;
  output_.note(sentence);
}

void Watchdog::on_alarm(int /*signal*/) {
  if (armed == nullptr || output_in_use.exchange(true)) return;
  const Watchdog* watchdog = armed;
  if (watchdog == nullptr) return;
  std::fflush(stdout);  // safe, since no call on the stream has been interrupted
  const std::string& words = watchdog->last_words_;
  [[maybe_unused]] const ssize_t written =
      ::write(watchdog->json_ ? STDOUT_FILENO : STDERR_FILENO, words.data(), words.size());
  _exit(watchdog->status_);
}

}  // namespace bouton
