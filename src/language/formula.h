// An expression over named variables, as `check`, --where and --sum take it. It runs on machine
// integers, and again on big ones wherever those overflow, so its value is always exact.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

// Binds grundy(NAME ARG...): given `octal:0.07` or `pass nim`, the Grundy value of any arguments.
using GameValue = std::function<BigInt(const Heaps& arguments)>;
using Games = std::function<GameValue(std::string_view name)>;

// Evaluating uses scratch space, so give each thread its own copy. Where the formula has no value
// (a division by zero) it throws InputError, naming the variables' values.
class Formula {
 public:
  // Throws InputError, pointing at the column. `origin` names the text in errors: "--where".
  // Big integers can be slow, so their evaluation watches the time limit of `budget`, if given.
  Formula(std::string_view text, std::vector<std::string> variables, const Games& games,
          std::string_view origin, const Budget* budget = nullptr);
  Formula(const Formula& other);
  Formula(Formula&& other) noexcept;
  Formula& operator=(Formula other) noexcept;
  ~Formula();

  BigInt value(View variables) const;
  BigInt value(const Heaps& variables) const;
  bool holds(View variables) const { return !value(variables).is_zero(); }
  // The values along a line, many times faster than one by one: out[t] is the value with t added
  // to variable `axis`. Returns false, leaving `out` unspecified, if some point overflows or has no
  // value; value() then tells each point exactly.
  bool values_along(View first, std::size_t axis, std::span<std::int64_t> out) const;

  bool mentions(std::size_t variable) const;
  // Whether it calls grundy(...), and so must stay on the requesting thread.
  bool asks_games() const;
  // As it was understood, with brackets wherever precedence could be doubted.
  std::string text() const;

 private:
  struct Compiled;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace bouton
