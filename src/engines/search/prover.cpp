#include "engines/search/prover.h"

#include <algorithm>
#include <span>

namespace bouton {
namespace {

// A test for n may list a part's options n + 1 times, where its value takes one listing.
constexpr std::uint32_t largest_usual_test = 3;
constexpr std::int64_t weight_of_a_value = 3;
constexpr std::int64_t weight_cap = std::int64_t{1} << 62;

}  // namespace

Prover::Prover(Parts& parts, Walk& values, Budget& budget)
    : parts_(parts),
      values_(values),
      memo_(parts.values()),
      budget_(budget),
      tests_(budget),
      options_(budget),
      open_parts_(budget) {}

bool Prover::has_value(Id part, std::uint32_t value) {
  tests_.clear();
  if (!memo_.known(part) && memo_.may_be(part, value)) request_test(part, value);
  run();
  return memo_.may_be(part, value);
}

std::uint32_t Prover::value(Id part) {
  while (!memo_.known(part)) {
    tests_.clear();
    request_value(part);
    run();
  }
  return memo_.value(part);
}

// Only the full evaluation watches for cycles.
void Prover::request_test(Id part, std::uint32_t value) {
  const Parts::Rules& rules = parts_.read(part, state_);
  if (rules.may_cycle ||
      value > (rules.small_values ? Memo::tracked_values - 1 : largest_usual_test)) {
    values_.evaluate(part);
    return;
  }
  // The first test stays here, so that the memo has the move that decides it.
  if (rules.tester && !tests_.empty()) {
    return rules.tester->has_value(state_, value) ? memo_.set(part, value)
                                                  : memo_.rule_out(part, value);
  }
  // A limit may have ended the last run half-way.
  if (tests_.empty()) {
    options_.clear();
    open_parts_.clear();
  }
  tests_.push_back({part, value, options_.size(), open_parts_.size()});
}

// Makes progress towards the value; the caller asks again until it is known.
void Prover::request_value(Id part) {
  if (parts_.read(part, state_).small_values) {
    request_test(part, memo_.least_possible(part));
  } else {
    values_.evaluate(part);
  }
}

void Prover::run() {
  while (!tests_.empty()) {
    budget_.step();
    Test& test = tests_.back();
    if (memo_.known(test.part) || !memo_.may_be(test.part, test.value)) {
      options_.resize(test.first_option);
      open_parts_.resize(test.first_part);
      tests_.pop_back();
    } else if (!test.listed) {
      list_options(test);
    } else if (options_.size() > test.first_option) {
      try_option(test);
    } else if (memo_.least_possible(test.part) < test.value) {
      // Smaller values come last: most tests fail, and an option is the cheaper refutation.
      request_test(test.part, memo_.least_possible(test.part));
    } else {
      memo_.set(test.part, test.value);
    }
  }
}

void Prover::list_options(Test& test) {
  test.listed = true;
  if (test.part % 4096 == 0) budget_.progress("searching positions", memo_.size(), 0);
  std::size_t count = 0;
  const bool refuted = !parts_.for_each_option(test.part, [&](Parts::Option option) {
    if (++count > most_options) refuse_options(parts_.name(test.part));
    return keep_option(test, option);
  });
  // A value is at most the number of options, and if it is that number they are all smaller.
  if (refuted || count < test.value) return memo_.rule_out(test.part, test.value);
  if (count == test.value) return options_.resize(test.first_option);
  const auto kept = std::span(options_).subspan(test.first_option);
  for (OpenOption& option : kept) weigh(option);
  std::sort(kept.begin(), kept.end(), [](const OpenOption& a, const OpenOption& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.first_part > b.first_part;
  });
}

// False if the option is already known to have the value under test.
bool Prover::keep_option(const Test& test, Parts::Option option) {
  OpenOption open{0, static_cast<std::uint32_t>(open_parts_.size()), 0, test.value};
  for (const Id part : option) {
    if (memo_.known(part)) {
      open.wanted ^= memo_.value(part);
    } else {
      open_parts_.push_back(part);
      ++open.count;
    }
  }
  if (open.count == 0) {
    // No part has the value of an option, which may spare a later test its listing.
    memo_.rule_out(test.part, open.wanted ^ test.value);
    return open.wanted != 0;
  }
  if (open.count > 1 || memo_.may_be(open_parts_.back(), open.wanted)) options_.push_back(open);
  return true;
}

// Most tests are refuted while they list, so options are weighed only afterwards.
void Prover::weigh(OpenOption& option) {
  const auto parts = std::span(open_parts_).subspan(option.first_part, option.count);
  const std::int64_t heaviest = parts_.put_heaviest_last(parts);
  // A test is harder for each smaller value still to rule out, and likelier to succeed for each
  // value that has been.
  const std::int64_t handicap =
      memo_.possible_below(parts.back(), option.wanted) - memo_.ruled_out(parts.back());
  option.weight = std::clamp(heaviest, -weight_cap, weight_cap) + weight_of_a_value * handicap;
}

void Prover::try_option(const Test& test) {
  OpenOption& option = options_.back();
  const Id part = open_parts_[option.first_part];
  if (option.count > 1) {
    if (!memo_.known(part)) return request_value(part);
    option.wanted ^= memo_.value(part);
    ++option.first_part;
    --option.count;
  } else if (!memo_.may_be(part, option.wanted)) {
    options_.pop_back();
  } else if (memo_.known(part)) {
    memo_.rule_out(test.part, test.value);
  } else {
    request_test(part, option.wanted);
  }
}

}  // namespace bouton
