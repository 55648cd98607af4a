// An expression compiled for a small register machine on 64-bit integers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "language/expression.h"

namespace bouton::language {

// A frame holds the variables, by slot, and then the temporaries.
class Program {
 public:
  Program(Expr expr, std::size_t variables);

  const Expr& expr() const { return expr_; }
  std::size_t frame_size() const { return frame_size_; }

  // False if machine integers give no value: exact() then gives it, or the reason that there is
  // none.
  bool run(std::int64_t* frame, std::int64_t& out) const {
    if (!code_.empty() && !execute(frame)) return false;
    out = frame[result_];
    return true;
  }
  BigInt exact(const std::int64_t* frame) const;

 private:
  enum class Kind : std::uint8_t { compute, copy, jump, jump_if_zero, call, decline };

  // out = left op right, where a literal may stand in for `right`. A jump's literal is its target.
  struct Instruction {
    Kind kind = Kind::compute;
    Op op = Op::number;
    bool immediate = false;
    std::uint32_t out = 0;
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    std::int64_t literal = 0;
  };

  // Each uses the registers from `free` on. `compile` returns the one that holds the value.
  std::uint32_t compile(const Expr& expr, std::uint32_t free);
  void compile_into(const Expr& expr, std::uint32_t free);
  void compile_choice(const Expr& condition, const Expr& yes, const Expr& no, std::uint32_t free);
  bool execute(std::int64_t* frame) const;

  Expr expr_;
  std::size_t variables_;
  std::size_t frame_size_;
  std::vector<Instruction> code_;
  std::vector<GameCall*> calls_;  // owned by expr_
  std::uint32_t result_ = 0;
};

}  // namespace bouton::language
