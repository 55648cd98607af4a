#include "engines/sequence/nim_sequence.h"

#include <algorithm>
#include <bit>

#include "bouton/error.h"
#include "core/text.h"
#include "maths/heap_rules.h"

namespace bouton {
namespace {

// The fixed search for a period: a few seconds of work, which is ample for 0.354.
constexpr std::uint64_t fixed_search_steps = 200'000'000;
constexpr std::uint64_t fixed_search_heaps = std::uint64_t{1} << 25;
// The work between looks at the budget and the checkpoint.
constexpr std::uint64_t slice_steps = 8'000'000;
constexpr std::uint64_t steps_per_second = 100'000'000;
// Estimates are rough, so only a table that is this many times too slow is refused untried.
constexpr double estimate_slack = 4;

// Periods are tested at eight sizes in each doubling, and at one of them thoroughly. Fixed sizes
// make the reported proof the same however the values were asked for.
std::uint64_t next_test(std::uint64_t size) {
  const std::uint64_t step = std::max<std::uint64_t>(32, std::bit_floor(size) / 8);
  return size - size % step + step;
}

std::size_t value_bytes(const SequenceView& view) {
  return std::visit([](auto values) { return sizeof(values[0]); }, view);
}

std::string_view bytes_of(const SequenceView& view) {
  return std::visit(
      [](auto values) {
        return std::string_view(reinterpret_cast<const char*>(values.data()), values.size_bytes());
      },
      view);
}

// Names the game by its moves, so that aliases share a checkpoint and namesakes do not.
std::string job_name(const HeapRule& rule, Play play, const std::string& name) {
  std::string game = name;
  if (const auto* code = std::get_if<TakeAndBreak>(&rule)) {
    game = "octal:" + print_code(*code) + (code->unequal ? " with unequal parts" : "");
  } else if (const auto& set = std::get<SubtractionSet>(rule); !set.members) {
    game = (set.complement ? "all-but:" : "subtraction:") + print_set(set.ranges);
  }
  return fmt::format("{}values of {}{}", play.misere ? "misere " : "", play.pass ? "pass " : "",
                     game);
}

}  // namespace

std::unique_ptr<NimSequence> NimSequence::make(HeapRule rule, Play play, std::string name,
                                               Budget& budget) {
  if (auto* code = std::get_if<TakeAndBreak>(&rule)) {
    if (code->digits.empty()) code->digits = {0};
    if (auto set = as_subtraction(*code)) {
      rule = std::move(*set);
    } else if (!play.plain()) {
      return nullptr;
    }
  }
  return std::unique_ptr<NimSequence>(
      new NimSequence(std::move(rule), play, std::move(name), budget));
}

NimSequence::NimSequence(HeapRule rule, Play play, std::string name, Budget& budget)
    : rule_(std::move(rule)), play_(play), name_(std::move(name)), budget_(budget) {
  start_afresh();
}

void NimSequence::start_afresh() {
  if (const auto* code = std::get_if<TakeAndBreak>(&rule_)) {
    const bool octal = code->repeating == 0 && !allows(*code, leaves_three);
    recurrence_ = (octal ? sparse_space_recurrence : value_set_recurrence)(*code, budget_);
  } else {
    recurrence_ = subtraction_recurrence(std::get<SubtractionSet>(rule_), play_, budget_);
  }
  reserved_ = 0;
  work_ = 0;
}

std::size_t NimSequence::size() const {
  return std::visit([](auto values) { return values.size(); }, values());
}

std::uint64_t NimSequence::at(std::uint64_t heap) const {
  const auto stored = [&](std::uint64_t index) -> std::uint64_t {
    return std::visit([&](auto values) -> std::uint64_t { return values[index]; }, values());
  };
  if (heap < size()) return stored(heap);
  const auto [period, preperiod, saltus] = proof_->repetition;
  const std::uint64_t periods = (heap - preperiod) / period;
  return stored(heap - periods * period) + periods * static_cast<std::uint64_t>(saltus);
}

BigInt NimSequence::at(const BigInt& heap) const {
  if (heap.fits()) return at(static_cast<std::uint64_t>(heap.small()));
  const auto [period, preperiod, saltus] = proof_->repetition;
  const BigInt periods = (heap - preperiod) / period;
  return at(*(heap - periods * period).to_uint64()) + periods * saltus;
}

void NimSequence::reach(const BigInt& heap) {
  if (proof_ || heap < size()) return;
  const std::uint64_t count = heap < most_heaps ? *heap.to_uint64() + 1 : most_heaps + 1;
  fixed_search(count);
  if (proof_ || heap < size()) return;

  const std::string reason = obstacle(count);
  if (reason.empty()) return compute(count);
  const std::string period =
      has_period_test()
          ? fmt::format(
                "no period was proved within the first {} heaps (`bouton period` with "
                "--to and --checkpoint looks further, for later commands to use)",
                size())
          : "no period can be proved for it";
  throw LimitError(fmt::format("heap {} of {} is out of reach: {}, and a table {}", brief(heap),
                               name_, period, reason));
}

void NimSequence::tabulate(std::uint64_t count) {
  compute(count);
  if (count <= size()) return;
  expect_table(count);
  budget_.step((count - size()) / 8);
  recurrence_->repeat(proof_->repetition, static_cast<std::size_t>(count));
}

void NimSequence::seek_period(std::optional<std::uint64_t> count) {
  if (!count) return advance(fixed_search_heaps, fixed_search_steps);
  compute(*count);
  test_period(true);
}

// Goes on until there are `count` values, or a proved period.
void NimSequence::compute(std::uint64_t count) {
  fixed_search(count);
  if (proof_ || size() >= count) return;
  expect_table(count);
  budget_.expect_steps(steps_to(count));
  if (count > reserved_ + reserved_ / 2) reserve(count);
  advance(count, UINT64_MAX);
}

void NimSequence::reserve(std::uint64_t count) {
  recurrence_->reserve(static_cast<std::size_t>(count));
  reserved_ = static_cast<std::size_t>(count);
}

void NimSequence::expect_table(std::uint64_t count) const {
  if (const std::string reason = obstacle(count); !reason.empty()) {
    throw LimitError(fmt::format("a table of {} heaps of {} {}", count, name_, reason));
  }
}

// A period may make the rest of a table needless. Without a test for one, a short run still shows
// what the rest will cost.
void NimSequence::fixed_search(std::uint64_t count) {
  advance(std::min(count, fixed_search_heaps),
          has_period_test() ? fixed_search_steps : slice_steps);
}

// Why there can be no table of this many heaps; empty if there can.
std::string NimSequence::obstacle(std::uint64_t count) const {
  if (count > most_heaps) return fmt::format("holds at most {} heaps", most_heaps);
  const std::uint64_t bytes = count * value_bytes(values()) * (play_.pass ? 2 : 1);
  if (count > reserved_ && bytes > budget_.bytes_free()) {
    return fmt::format("would need {}; raise --memory-limit", bytes_in_words(bytes));
  }
  // With a checkpoint, a run that stops at the time limit is not wasted.
  const std::uint64_t seconds = steps_to(count) / steps_per_second;
  if (!proof_ && !checkpoint_ &&
      static_cast<double>(seconds) > estimate_slack * budget_.limits().seconds + 1) {
    return fmt::format(
        "would take about {} s; raise --time-limit, or run it in stages with "
        "--checkpoint",
        seconds);
  }
  return {};
}

std::uint64_t NimSequence::steps_to(std::uint64_t count) const {
  const std::uint64_t each = recurrence_->steps_per_heap((size() + count) / 2);
  return (count - size()) * std::min<std::uint64_t>(each, UINT32_MAX);
}

void NimSequence::advance(std::uint64_t count, std::uint64_t work_limit) {
  try {
    while (!proof_ && size() < count && work_ < work_limit) {
      const std::uint64_t test = next_test(size());
      while (size() < std::min(count, test)) add_slice(std::min(count, test), count);
      if (size() == test) test_period(std::has_single_bit(test));
    }
  } catch (const LimitError&) {
    save();
    throw;
  }
  save();
}

void NimSequence::add_slice(std::uint64_t count, std::uint64_t goal) {
  const std::uint64_t each = recurrence_->steps_per_heap(size());
  const auto end = static_cast<std::size_t>(std::min(count, size() + slice_steps / each + 1));
  const std::uint64_t steps = (end - size()) * each;
  budget_.progress(name_, size(), goal == fixed_search_heaps ? 0 : goal);
  budget_.step(steps);
  if (end > reserved_) {
    const std::uint64_t room = std::min(most_heaps, budget_.bytes_free() / 8);
    reserve(std::max<std::uint64_t>(end, std::min(std::uint64_t{2} * reserved_, room)));
  }
  try {
    recurrence_->extend(end);
  } catch (...) {
    start_afresh();
    throw;
  }
  work_ += steps;
  if (checkpoint_ && checkpoint_->due()) save();
}

void NimSequence::test_period(bool thorough) {
  if (proof_ || !has_period_test()) return;
  proof_ = recurrence_->prove_period(thorough);
  if (!proof_) return;
  proof_size_ = size();
  proof_->repetition = std::visit(
      [&](auto values) { return least_repetition(values, proof_->repetition); }, values());
}

void NimSequence::use_checkpoint() {
  if (checkpoint_path_ == budget_.checkpoint) return;
  checkpoint_.reset();
  checkpoint_path_.clear();
  if (budget_.checkpoint.empty()) return;

  const Checkpoint checkpoint(budget_, job_name(rule_, play_, name_));
  saved_ = 0;
  if (const std::optional<std::string> file = checkpoint.load()) {
    std::string_view state = *file;
    const std::uint64_t summary = take_number(state);
    if (!proof_ && state.size() > bytes_of(values()).size()) {
      start_afresh();
      try {
        if (!recurrence_->restore(state, summary)) {
          throw InputError(fmt::format("{} is the checkpoint of another game called {}",
                                       quote(budget_.checkpoint), name_));
        }
      } catch (...) {
        start_afresh();
        throw;
      }
      reserved_ = size();
      test_period(true);
    }
    saved_ = state.size() / value_bytes(values());
  }
  checkpoint_ = checkpoint;
  checkpoint_path_ = budget_.checkpoint;
}

void NimSequence::save() {
  // Values that were copied from a period are not worth saving.
  const std::size_t count = proof_ ? proof_size_ : size();
  if (!checkpoint_ || checkpoint_path_ != budget_.checkpoint || count <= saved_) return;
  std::string summary;
  append_number(summary, recurrence_->summary());
  checkpoint_->save({summary, bytes_of(values()).substr(0, count * value_bytes(values()))});
  saved_ = count;
}

}  // namespace bouton
