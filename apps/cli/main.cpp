// The `bouton` command: words in, bytes and an exit status out.
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "api/command.h"
#include "api/flags.h"
#include "core/memory_meter.h"
#include "terminal.h"
#include "watchdog.h"

namespace bouton {
namespace {

constexpr int interrupted_status = 128 + SIGINT;
constexpr std::uint64_t program_bytes = 8 << 20;

Budget* running = nullptr;
volatile std::sig_atomic_t interrupted = 0;

// The first Ctrl-C lets the engine stop cleanly and save its checkpoint; a second does not wait.
void on_interrupt(int /*signal*/) {
  if (interrupted != 0) _exit(interrupted_status);
  interrupted = 1;
  running->cancel();
}

void handle_signals(Budget& budget) {
  running = &budget;
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  sigaction(SIGINT, &action, nullptr);
  std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends quietly, even if the parent ignores it
  std::signal(SIGXFSZ, SIG_IGN);  // a file-size limit is reported as a failed write
}

// The program's code and libraries are resident too. A tiny limit is not used up by them, though.
void charge_program(Budget& budget, const Limits& limits) {
  const std::uint64_t bytes = std::min(program_bytes, limits.bytes / 3);
  budget.charge(bytes);
  MemoryMeter::record(static_cast<std::int64_t>(bytes));
}

// A survey and a game restart the clock, and a checkpoint is worth the wait for its last save.
int execute_within_limits(const Request& request, Planner& planner, Terminal& terminal) {
  const Call call(request, planner, terminal);
  const Limits limits = limits_of(call);
  charge_program(planner.budget(), limits);
  if (request.command == "survey" || request.command == "play" || call.has("checkpoint")) {
    return execute(request, planner, terminal);
  }
  Watchdog watchdog(terminal, limits, call.json());
  return execute(request, planner, watchdog);
}

int run(const std::vector<std::string>& words, Planner& planner) {
  Terminal terminal;
  planner.budget().on_progress = [&](const Progress& progress) { terminal.show(progress); };
  try {
    const int status = execute_within_limits(Request::from_words(words), planner, terminal);
    terminal.finish();
    return status;
  } catch (const Error& error) {
    const bool json = std::find(words.begin(), words.end(), "--json") != words.end();
    if (!json || std::puts(error_json(error).dump().c_str()) == EOF || std::fflush(stdout) != 0) {
      terminal.note(error.what());
    }
    return exit_status(error);
  }
}

}  // namespace
}  // namespace bouton

int main(int argc, char** argv) {
  bouton::Planner planner;
  const bouton::MemoryMeter meter(planner.budget(), bouton::MemoryMeter::Scope::process);
  bouton::handle_signals(planner.budget());
  const int status = bouton::run({argv + 1, argv + argc}, planner);
  // Leaves the caches to the operating system, which frees them far faster.
  std::exit(bouton::interrupted != 0 ? bouton::interrupted_status : status);
}
