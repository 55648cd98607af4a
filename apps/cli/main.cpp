// The `bouton` command: words in, bytes and an exit status out.
#include <unistd.h>

#include <algorithm>
#include <csignal>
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

// A survey and a game restart the clock, and a checkpoint is worth the wait for its last save.
int execute_in_time(const Request& request, Planner& planner, Terminal& terminal) {
  const Call call(request, planner, terminal);
  if (request.command == "survey" || request.command == "play" || call.has("checkpoint")) {
    return execute(request, planner, terminal);
  }
  Watchdog watchdog(terminal, limits_of(call), call.json());
  return execute(request, planner, watchdog);
}

int run(const std::vector<std::string>& words, Planner& planner) {
  Terminal terminal;
  planner.budget().on_progress = [&](const Progress& progress) { terminal.show(progress); };
  try {
    const int status = execute_in_time(Request::from_words(words), planner, terminal);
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
