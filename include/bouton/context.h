// What a theorem may ask of the solver that called it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "bouton/budget.h"
#include "bouton/evidence.h"
#include "bouton/position.h"

namespace bouton {

class Catalogue {
 public:
  virtual ~Catalogue() = default;
  // The ruleset spelled `nim` or `circular:4`; the same object for the same spelling.
  virtual RulesetPtr ruleset(std::string_view spelling) = 0;
};

class Context : public Catalogue {
 public:
  virtual Budget& budget() = 0;

  // Another term's answer, by the best engine. Empty if it is out of every engine's reach.
  // A theorem that leans on these should pass on the kind of their Method.
  virtual std::optional<Proved<BigInt>> value(const Term& term, bool pass) = 0;
  virtual std::optional<Proved<Outcome>> outcome(const Term& term, Play play) = 0;
  virtual Coverage moves_to_value(const Term& term, bool pass, const BigInt& target,
                                  MoveList& moves) = 0;
  virtual Coverage winning_moves(const Term& term, Play play, MoveList& moves) = 0;
  virtual void explain(const Term& term, Play play, Working& working) = 0;

  // State kept between requests, made from `args` on first use. One key always means one type.
  // Any step() or allocation may throw, so keep it valid at those points.
  template <typename T, typename... Args>
  T& cache(const std::string& key, Args&&... args) {
    std::shared_ptr<void>& slot = cache_slot(key);
    if (!slot) slot = std::make_shared<T>(std::forward<Args>(args)...);
    return *static_cast<T*>(slot.get());
  }

 private:
  virtual std::shared_ptr<void>& cache_slot(const std::string& key) = 0;
};

}  // namespace bouton
