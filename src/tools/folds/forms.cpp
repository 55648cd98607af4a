#include "tools/folds/forms.h"

#include <algorithm>
#include <set>

#include "bouton/error.h"
#include "core/first_move.h"
#include "core/text.h"
#include "planner/moves.h"

namespace bouton {
namespace {

constexpr std::size_t bytes_per_entry = 96;
constexpr std::size_t max_options = 100'000;

// Evaluates a recursion without the call stack. `compute(key, get)` gives a key's options in terms
// of other keys' forms; where get() met one that is missing, it is run again once they are known.
template <typename Key, typename Compute>
Form memoised(const Key& root, std::map<Key, Form>& memo, Forms& forms, Compute compute) {
  if (const auto found = memo.find(root); found != memo.end()) return found->second;
  std::vector<Key> stack{root};
  std::set<Key> waiting;
  while (!stack.empty()) {
    const Key key = stack.back();
    if (memo.contains(key)) {
      stack.pop_back();
      continue;
    }
    const std::size_t depth = stack.size();
    std::vector<Form> options = compute(key, [&](const Key& other) -> Form {
      if (const auto found = memo.find(other); found != memo.end()) return found->second;
      stack.push_back(other);
      return 0;
    });
    if (stack.size() == depth) {
      memo.emplace(key, forms.make(std::move(options)));
      waiting.erase(key);
    } else if (!waiting.insert(key).second) {
      throw InputError(
          "the game can return to a position, so it has no form; `solve` shows the cycle");
    }
    forms.budget().expect_bytes((stack.size() + waiting.size()) * bytes_per_entry,
                                "the game's form");
    // The least key first, since it is likely to be the simplest game.
    std::sort(stack.begin() + static_cast<std::ptrdiff_t>(depth), stack.end(), std::greater<>());
  }
  return memo.at(root);
}

}  // namespace

Forms::Forms(Budget& budget) : budget_(budget) { make({}); }
Forms::~Forms() { budget_.release(charged_); }

void Forms::charge(std::size_t bytes) {
  budget_.charge(bytes);
  charged_ += bytes;
}

Form Forms::make(std::vector<Form> options) {
  budget_.step(50 + 20 * options.size());
  charge(bytes_per_entry);  // for the memo that asked
  std::sort(options.begin(), options.end());
  options.erase(std::unique(options.begin(), options.end()), options.end());
  if (const auto found = numbers_.find(options); found != numbers_.end()) return found->second;
  charge(bytes_per_entry + options.size() * sizeof(Form));
  const auto entry = numbers_.emplace(options, static_cast<Form>(size())).first;
  options_.push_back(&entry->first);
  return entry->second;
}

Form Forms::sum(SumKind kind, Form a, Form b) {
  using Key = std::tuple<SumKind, Form, Form>;
  const auto key_of = [&](Form x, Form y) { return Key{kind, std::min(x, y), std::max(x, y)}; };
  if (a == 0 || b == 0) return kind == SumKind::conjunctive ? 0 : a + b;
  const auto compute = [&](const Key& key, auto get) {
    const Form x = std::get<1>(key);
    const Form y = std::get<2>(key);
    std::vector<Form> found;
    if (kind != SumKind::conjunctive) {
      for (const Form moved : options(x)) found.push_back(get(key_of(moved, y)));
      for (const Form moved : options(y)) found.push_back(get(key_of(x, moved)));
    }
    for (const Form moved : kind == SumKind::conway ? std::span<const Form>() : options(x)) {
      for (const Form other : options(y)) found.push_back(get(key_of(moved, other)));
    }
    budget_.step(10 * found.size());
    return found;
  };
  return memoised(key_of(a, b), sums_, *this, compute);
}

Form Forms::with_pass(Form form) {
  for (const Form follower : followers(form)) {
    if (passes_.contains(follower)) continue;
    std::vector<Form> found;
    for (const Form option : options(follower)) found.push_back(passes_.at(option));
    if (follower != 0) found.push_back(follower);
    passes_.emplace(follower, make(std::move(found)));
  }
  return passes_.at(form);
}

Forms::Summand Forms::summand_of(const Term& term) {
  if (term.rules->traits().entailing || term.rules->traits().scoring) {
    throw InputError(term.rules->spelling() + " is no ordinary game, so it has no form to fold");
  }
  const Ruleset* rules =
      rulesets_.try_emplace(term.rules->spelling(), term.rules).first->second.get();
  State state = listable_state(*rules, term.heaps);
  rules->canonicalize(state);
  return {rules, std::move(state)};
}

Form Forms::of_summand(const Summand& summand) {
  const auto compute = [&](const Summand& key, auto get) {
    std::vector<Form> found;
    for_each_option(key.first->term(to_heaps(key.second)), budget_, [&](const Option& option) {
      if (found.size() == max_options) {
        throw LimitError(fmt::format(
            "a position may have at most {} moves for its form to be built", max_options));
      }
      budget_.step(30);
      Form left = 0;
      for (const Term& piece : option.leaves)
        left = sum(SumKind::conway, left, get(summand_of(piece)));
      found.push_back(left);
      return true;
    });
    return found;
  };
  return memoised(summand, summands_, *this, compute);
}

Form Forms::of(const Position& position) {
  Form total = 0;
  for (const Component& component : position) {
    Form form = 0;
    for (const Term& term : component.terms) {
      for (Heaps& heaps : term.rules->summands(term.heaps)) {
        form = sum(SumKind::conway, form, of_summand(summand_of({term.rules, std::move(heaps)})));
      }
    }
    total = sum(SumKind::conway, total, component.pass ? with_pass(form) : form);
  }
  return total;
}

std::vector<Form> Forms::born_by(int day) {
  std::vector<Form> born{0};
  for (; day > 0; --day) {
    std::vector<Form> next;
    for (std::uint32_t subset = 0; subset < 1U << born.size(); ++subset) {
      std::vector<Form> chosen;
      for (std::size_t index = 0; index < born.size(); ++index) {
        if ((subset >> index & 1) != 0) chosen.push_back(born[index]);
      }
      next.push_back(make(std::move(chosen)));
    }
    born = std::move(next);
  }
  return born;
}

std::vector<Form> Forms::followers(Form form) const {
  std::vector<bool> reached(std::size_t{form} + 1);
  std::vector<Form> found;
  reached[form] = true;
  for (Form follower = form + 1; follower-- > 0;) {
    if (!reached[follower]) continue;
    budget_.step(1 + options(follower).size());
    found.push_back(follower);
    for (const Form option : options(follower)) reached[option] = true;
  }
  std::reverse(found.begin(), found.end());
  return found;
}

}  // namespace bouton
