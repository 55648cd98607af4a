// The backstop of the time limit. The engines watch the clock themselves, but one long division, a
// huge input or a pipe that stays silent does not; soon after the limit this ends the process.
#pragma once

#include <string>
#include <string_view>

#include "bouton/budget.h"
#include "bouton/request.h"

namespace bouton {

// Output passes through it, so that it never strikes in the middle of a write, such as one that
// waits for a pager. At most one may live at a time.
class Watchdog final : public Output {
 public:
  Watchdog(Output& output, const Limits& limits, bool json);
  ~Watchdog() override;
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

  void write(std::string_view bytes) override;
  void note(std::string_view sentence) override;

 private:
  static void on_alarm(int signal);

  Output& output_;
  bool json_;
  int status_ = 0;
  std::string last_words_;
};

}  // namespace bouton
