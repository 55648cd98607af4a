#include <algorithm>
#include <new>
#include <utility>

#include "api/flags.h"
#include "api/fold_report.h"
#include "api/render.h"
#include "core/files.h"
#include "core/memory_meter.h"
#include "core/text.h"
#include "core/text_file.h"
#include "planner/batch.h"
#include "planner/nim_verdict.h"

namespace bouton {
namespace {

// What the flags ask of every position.
struct Question {
  SolveOptions options;
  std::vector<std::string> folds;
  bool json = false;
};

// Long numbers are slow to write but remember their digits, so they are converted here, where the
// time limit can be watched.
void convert_long_numbers(const Position& position, const Budget& budget) {
  constexpr std::uint64_t long_bits = 4096;
  for (const Component& component : position) {
    for (const Term& term : component.terms) {
      for (const BigInt& heap : term.heaps) {
        if (heap.fits() || heap.bit_length() < long_bits) continue;
        budget.check();
        heap.str();
      }
    }
  }
}

// Building a Solution for a line of Nim costs several times as much as reading and printing it.
bool answer_briefly(const Reading& reading, const Question& question, std::string& out) {
  const SolveOptions& options = question.options;
  if (!question.json || !options.brief || options.search_only || options.max_moves ||
      !question.folds.empty() || !reading.notes.empty()) {
    return false;
  }
  const Heaps* heaps = nim_heaps_of(reading.position);
  if (heaps == nullptr) return false;
  if (!append_brief_nim_json(out, *heaps, options.misere || reading.misere)) return false;
  out += '\n';
  return true;
}

void answer(const Reading& reading, const Question& question, Planner& planner, std::string& out) {
  SolveOptions options = question.options;
  options.misere = options.misere || reading.misere;
  convert_long_numbers(reading.position, planner.budget());
  const Solution solution = planner.solve(reading.position, options);
  for (const Move& move : solution.winning_moves) convert_long_numbers(move.to, planner.budget());
  std::optional<Json> folds;
  if (!question.folds.empty()) folds = folds_json(reading.position, question.folds, planner);
  if (question.json) {
    append_json(out, solution, options.brief, reading.notes);
    // The two objects become one.
    if (folds) out.replace(out.size() - 1, 1, "," + folds->dump().substr(1));
    out += '\n';
    return;
  }
  out += to_text(solution);
  if (folds) out += folds_text(*folds);
  for (const std::string& note : reading.notes) out += wrap("Note: " + note);
}

std::string failure_text(const Error& error, std::size_t line, bool json) {
  const Error placed(error.kind(), fmt::format("line {}: {}", line, error.what()));
  if (!json) return fmt::format("error: {}\n", placed.what());
  Json failure = error_json(placed)["error"];
  return Json().set("error", failure.set("line", line)).dump() + '\n';
}

// A bad line gets an error in its place, so that rows stay aligned. Returns the first failure's
// status.
int solve_batch(const Call& call, const std::string& path, const Question& question) {
  constexpr std::size_t block = 1 << 16;
  if (!call.input().empty()) throw InputError("--batch reads its positions from the file alone");
  const std::string text = decode_text(read_file(path));
  const bool json = question.json;
  BatchReader reader(text, call.registry());
  std::string out;
  int status = 0;
  for (BatchLine line; reader.next(line);) {
    const std::size_t start = out.size();
    const auto fail = [&](const Error& error) {
      out.resize(start);
      call.write(std::exchange(out, {}));
      call.budget().check();
      out = failure_text(error, line.number, json);
      if (status == 0) status = exit_status(error);
    };
    try {
      call.budget().step(50);
      const Reading reading = reader.read(line);
      if (!answer_briefly(reading, question, out)) answer(reading, question, call.planner(), out);
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::limit) call.planner().forget();
      fail(error);
    } catch (const std::bad_alloc& failure) {
      call.planner().forget();
      fail(memory_error(failure, call.budget()));
    }
    if (!json) out += '\n';
    if (out.size() >= block) {
      call.write(out);
      out.clear();
      call.budget().progress("solving the batch", line.text.data() - text.data(), text.size());
    }
  }
  call.write(out);
  for (const std::string& note : reader.notes()) call.output().note(note);
  return status;
}

// The first word of a bare position may be a misspelt command instead.
Reading read_or_suggest(const Call& call) {
  try {
    return read_position(call.input(), call.registry());
  } catch (const InputError&) {
    const std::string word = call.input().substr(0, call.input().find(' '));
    std::vector<std::string> names{"pass", "misere"};
    for (const Description& ruleset : call.registry().descriptions()) names.push_back(ruleset.name);
    for (const Command& command : commands()) names.push_back(command.name);
    const std::string guess = nearest(word, names);
    if (find_command(guess) == nullptr || guess == word) throw;
    throw InputError(
        fmt::format("{} is no ruleset or command; did you mean `bouton {}`?", quote(word), guess));
  }
}

int run(const Call& call) {
  const Question question{solve_options_of(call), folds_asked(call), call.json()};
  if (const auto path = call.text("batch")) return solve_batch(call, *path, question);
  std::string out;
  answer(read_or_suggest(call), question, call.planner(), out);
  call.write(out);
  return 0;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .group = Group::play,
          .usage = "POSITION",
          .summary = "Who wins, with which moves, and why",
          .details =
              "Bare numbers are Nim heaps; any other game is NAME[:PARAM] ARG... Join games "
              "with +, and put `pass` before one to give it a one-time pass. The word `solve` "
              "may be left out.",
          .flags = {{"batch", "FILE", "Solve one position a line; - is standard input."},
                    {"method", "auto|search", "With `search`, use the plain rules alone."},
                    effort_flag(),
                    folds_flag(),
                    {"brief", "", "Leave out the working, the explanation and the moves' words."}},
          .examples = {"1 3 5", "1 1 1 3 --misere", "solve pass nim 2 3 5 + nim 4 --json",
                       "solve 10^100 12345 --brief", "solve kayles 5 --of all"},
          .run = run};
}

}  // namespace bouton
