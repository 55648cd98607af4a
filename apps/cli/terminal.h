// Standard output, standard error and the progress bar.
#pragma once

#include "bouton/budget.h"
#include "bouton/request.h"

namespace bouton {

class Terminal final : public Output {
 public:
  void write(std::string_view bytes) override;
  void note(std::string_view sentence) override;
  std::optional<std::string> read_line() override;

  // Draws the bar, if standard error is a terminal.
  void show(const Progress& progress);
  // Removes the bar and flushes. Throws IoError if the output could not be written.
  void finish();

 private:
  void hide_bar();

  bool bar_shown_ = false;
  unsigned ticks_ = 0;
};

}  // namespace bouton
