#include "tools/quantum/matrix.h"

#include <algorithm>
#include <cstdlib>
#include <random>

#include "bouton/error.h"
#include "core/scanning.h"
#include "core/text.h"
#include "core/unicode.h"

namespace bouton::quantum {
namespace {

class RowSink final : public Sink {
 public:
  RowSink(const Ruleset& rules, std::uint32_t heap, Budget& budget)
      : rules_(rules), heap_(heap), budget_(budget) {}

  bool option(std::span<const Piece> pieces, Turn turn) override {
    budget_.step();
    if (turn != Turn::ends) refuse_move();
    std::int64_t left = 0;
    for (const Piece& piece : pieces) {
      if (piece.state.size() != 1 || (piece.rules != nullptr && piece.rules != &rules_)) {
        refuse_move();
      }
      if (left > 0 && piece.state[0] > 0) refuse_move();
      left = std::max(left, piece.state[0]);
    }
    if (left >= heap_) refuse_move();
    columns.push_back(static_cast<std::uint32_t>(left));
    return true;
  }

  Options columns;

 private:
  [[noreturn]] void refuse_move() const {
    throw InputError(fmt::format(
        "the quantum solver needs a game whose every move turns one heap into one smaller heap, "
        "but `{} {}` has another kind of move",
        rules_.spelling(), heap_));
  }

  const Ruleset& rules_;
  std::uint32_t heap_;
  Budget& budget_;
};

struct WrittenRow {
  std::size_t line = 0;
  std::string digits;
};

// A word is a run of entries, or else one entry as NumPy writes it: 1.0e+00. Empty if neither.
std::string digits_of(const std::string& word) {
  if (word.find_first_not_of("01") == std::string::npos) return word;
  char* end = nullptr;
  const double value = std::strtod(word.c_str(), &end);
  return *end != '\0' ? "" : value == 0 ? "0" : value == 1 ? "1" : "";
}

std::vector<WrittenRow> written_rows(std::string_view text, Budget& budget) {
  const auto separates = [](char letter) { return is_one_of(letter, ",;|[]\""); };
  std::vector<WrittenRow> rows;
  std::size_t number = 0;
  for (const Text line : split({text}, '\n')) {
    budget.step(line.text.size());
    WrittenRow row{++number, {}};
    std::string entries = normalize(line.text.substr(0, line.text.find('#')));
    std::replace_if(entries.begin(), entries.end(), separates, ' ');
    for (const Text word : words({entries})) {
      const std::string digits = digits_of(std::string(word.text));
      if (digits.empty()) {
        throw InputError(fmt::format("line {} of the matrix must hold only 0s and 1s, not {}",
                                     number, quote(word.text)));
      }
      row.digits += digits;
    }
    if (!row.digits.empty()) rows.push_back(std::move(row));
  }
  if (rows.empty()) throw InputError("the matrix has no rows");
  return rows;
}

}  // namespace

Matrix ladder_matrix(std::uint32_t last_heap) {
  return {"ladder", last_heap,
          [](std::uint32_t heap) { return heap % 2 == 1 ? Options{heap / 4 * 2} : Options{}; }};
}

Matrix random_matrix(std::uint32_t last_heap, std::uint64_t seed, Budget& budget) {
  const auto options = [seed, &budget](std::uint32_t heap) {
    budget.step(heap / 4 + 200);
    // A generator for each row, so that the matrix need not be stored.
    std::mt19937_64 random((seed + 1) * 0x9E3779B97F4A7C15 + heap);
    Options columns(heap);
    std::size_t count = 0;
    std::uint64_t bits = 0;
    for (std::uint32_t column = 0; column < heap; ++column, bits >>= 1) {
      if (column % 64 == 0) bits = random();
      columns[count] = column;
      count += bits & 1;
    }
    columns.resize(count);
    return columns;
  };
  return {"random", last_heap, options};
}

Matrix ruleset_matrix(const RulesetPtr& rules, std::uint32_t last_heap, Budget& budget) {
  const auto options = [rules, &budget](std::uint32_t heap) {
    const Traits& traits = rules->traits();
    if (!traits.plain_heaps || traits.scoring) {
      throw InputError(fmt::format("{} is no game of one heap and a last move", rules->spelling()));
    }
    if (const std::string reason = rules->objection({BigInt(heap)}); !reason.empty()) {
      throw InputError(
          fmt::format("the quantum solver needs every single heap from 0, but `{} {}` "
                      "is no position: {}",
                      rules->spelling(), heap, reason));
    }
    RowSink sink(*rules, heap, budget);
    rules->moves(State{heap}, sink);
    Options& columns = sink.columns;
    std::sort(columns.begin(), columns.end());
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return std::move(columns);
  };
  return {rules->spelling(), last_heap, options};
}

Matrix read_matrix(std::string name, std::string_view text, Budget& budget) {
  std::vector<WrittenRow> rows = written_rows(text, budget);
  const bool square = rows[0].digits.size() > 1;
  if (!square) rows.insert(rows.begin(), WrittenRow{});
  for (std::size_t heap = 0; heap < rows.size(); ++heap) {
    const WrittenRow& row = rows[heap];
    const std::size_t expected = square ? rows.size() : heap;
    if (row.digits.size() != expected) {
      throw InputError(fmt::format("line {} of the matrix has {} where a {} needs {}", row.line,
                                   counted(row.digits.size(), "digit"),
                                   square ? "square of this many lines" : "triangle", expected));
    }
    if (const std::size_t column = row.digits.find('1', heap); column != std::string::npos) {
      throw InputError(fmt::format(
          "line {} of the matrix lets heap {} become {}, but a move must make the heap smaller",
          row.line, heap, column));
    }
  }
  const auto last_heap = static_cast<std::uint32_t>(rows.size() - 1);
  auto options = [rows = std::move(rows), &budget](std::uint32_t heap) {
    budget.step(heap / 4);
    Options columns;
    for (std::uint32_t column = 0; column < heap; ++column) {
      if (rows[heap].digits[column] == '1') columns.push_back(column);
    }
    return columns;
  };
  return {std::move(name), last_heap, std::move(options)};
}

}  // namespace bouton::quantum
