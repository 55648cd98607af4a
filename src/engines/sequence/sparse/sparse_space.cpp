// The values of an octal game by the sparse-space method (space.h). While rare heaps come often,
// heaps are done one at a time. After that they are guessed in batches and then proved, the next
// batch being guessed while other threads prove this one. A wrong guess marks a new rare heap: it
// is done alone, and the guesses after it are dropped. No value stands before it is proved.
#include <algorithm>
#include <atomic>
#include <bit>
#include <functional>

#include "bouton/error.h"
#include "core/parallel.h"
#include "core/text.h"
#include "engines/sequence/recurrence.h"
#include "engines/sequence/sparse/guesser.h"
#include "engines/sequence/sparse/one_heap.h"
#include "engines/sequence/sparse/prover.h"

namespace bouton {
namespace sparse {
namespace {

constexpr std::size_t largest_value = 32767;
constexpr std::size_t first_mask_choice = 64;
constexpr std::size_t first_batch = 4 * chunk_heaps;
// Batches pay once this many rare heaps are spread over at least this many heaps.
constexpr std::size_t recent_rare_heaps = 4;
constexpr std::size_t calm_stretch = 2 * chunk_heaps;
// A quick test looks for periods up to this, or a sixteenth of the heaps.
constexpr std::size_t quick_period = std::size_t{1} << 18;

class SparseSpace final : public StoredRecurrence<Value> {
 public:
  SparseSpace(const TakeAndBreak& rule, Budget& budget)
      : StoredRecurrence(budget),
        budget_(budget),
        space_(rule, budget),
        witnesses_(space_.code(), budget) {}

  void extend(std::size_t count) override {
    done_ = values_.size();
    values_.resize(count);
    while (done_ < count) {
      if (done_ >= next_mask_choice_) choose_mask();
      const std::size_t end = std::min(count, next_mask_choice_);
      if (batch_size(done_) > 0 && end - done_ >= block_heaps) add_batches(end);
      if (done_ < end) add_one_heap();
    }
  }

  std::uint64_t steps_per_heap(std::uint64_t heap) const override {
    const std::uint64_t rare = space_.rare().size();
    const std::uint64_t splits = code().leaving_two.size();
    const std::uint64_t unsplit = 3 + code().leaving_one.size() / 16;
    if (space_.crowded(values_.size())) return unsplit + 20 + splits * heap / 150;
    if (suits_batches() && calm(values_.size()) >= calm_stretch) {
      return unsplit + splits + rare * space_.largest() / 12000;
    }
    return unsplit + 20 + splits * rare / 16 + space_.largest() / 2;
  }

  bool has_period_test() const override { return true; }

  std::optional<PeriodProof> prove_period(bool thorough) const override {
    const std::size_t size = values_.size();
    const std::size_t window =
        std::max<std::size_t>(summary(), Prover::depth(size)) + code().longest + 1;
    if (!code().unequal && 4 * window > size) {
      if (auto proof = guy_smith(code().longest, 2)) return proof;
    }
    // Every rare heap, and every small part that was ever needed as a witness, lies within
    // `window`. If the last `window` values also occur p heaps earlier, well clear of the start,
    // the next heap has the candidate and the witnesses of the heap p before it, and so on for
    // ever. Under a flipped mask such a p is even, as it takes common heaps to common heaps.
    if (2 * window >= size) return std::nullopt;
    const std::size_t most = thorough ? size : std::max(quick_period, size / 16);
    const auto repetition = recurring(window, std::min(most, size - 2 * window - 1));
    if (!repetition) return std::nullopt;
    return PeriodProof{*repetition, "the sparse-space test"};
  }

  std::optional<RareHeaps> rare_heaps() const override {
    if (space_.rare().empty() || space_.crowded(values_.size())) return std::nullopt;
    return RareHeaps{space_.rare().size(), space_.last_rare()};
  }

  std::uint64_t summary() const override { return std::max(depth_, space_.last_rare()); }

  bool restore(std::string_view bytes, std::uint64_t summary) override {
    StoredRecurrence::restore(bytes, summary);
    done_ = values_.size();
    if (done_ == 0) return true;
    const Value largest = *std::max_element(values_.begin(), values_.end());
    if (largest > largest_value) return false;
    space_.admit(largest);
    choose_mask();
    depth_ = static_cast<std::size_t>(summary);
    return true;
  }

 private:
  const Code& code() const { return space_.code(); }
  std::span<const Value> proved() const { return {values_.data(), done_}; }

  void choose_mask() {
    depth_ = std::max(depth_, space_.last_rare());
    const bool changed = space_.choose_mask(proved());
    one_heap_.reset();
    guesser_.reset();
    // Planning the probes takes as long as proving thousands of heaps.
    const bool deeper = Prover::depth(done_) > Prover::depth(done_ - 1);
    const bool stale = std::has_single_bit(done_) && std::countr_zero(done_) % 4 == 0;
    if (changed || deeper || stale) prover_.reset();
    const std::size_t step = std::max(first_mask_choice, std::bit_floor(done_) / 2);
    next_mask_choice_ = done_ - done_ % step + step;
  }

  void add_one_heap() {
    if (!one_heap_) one_heap_ = std::make_unique<OneHeap>(space_, witnesses_);
    witnesses_.update(proved());
    const std::size_t value = one_heap_->value(values_.data(), done_, depth_);
    if (value > largest_value) {
      throw LimitError(fmt::format("heap {} has a value above {}, the most for an octal game",
                                   done_, largest_value));
    }
    values_[done_] = static_cast<Value>(value);
    space_.add(done_, values_[done_]);
    ++done_;
    if (guesser_ && !guesser_->holds(value)) guesser_.reset();
  }

  bool suits_batches() const {
    return !code().leaving_two.empty() && code().longest < Guesser::code_limit &&
           space_.largest() < Guesser::value_limit;
  }

  // How many heaps before this one hold the last few rare heaps.
  std::size_t calm(std::size_t heap) const {
    const Buffer<RareHeap>& rare = space_.rare();
    if (rare.size() < recent_rare_heaps) return heap;
    return heap - rare[rare.size() - recent_rare_heaps].heap;
  }

  // How many heaps to guess from this one on; 0 if they should be done one at a time.
  std::size_t batch_size(std::size_t heap) const {
    if (heap < first_batch || heap <= space_.last_rare() + code().longest) return 0;
    if (calm(heap) < calm_stretch || !suits_batches()) return 0;
    const std::size_t chunks =
        std::clamp<std::size_t>(calm(heap) / (4 * calm_stretch), 1, largest_batch / chunk_heaps);
    return chunks * chunk_heaps - heap % chunk_heaps;
  }

  // Goes on until `end`, or a heap that must be done alone.
  void add_batches(std::size_t end) {
    if (!guesser_) guesser_ = std::make_unique<Guesser>(space_, proved(), budget_);
    if (!prover_) prover_ = std::make_unique<Prover>(space_, witnesses_, proved(), budget_);
    for (std::size_t guessed = guess(done_, end); guessed > done_;) {
      const std::size_t batch_end = guessed;
      if (!prove(batch_end, [&] { guessed = guess(batch_end, end); })) break;
    }
    guesser_->discard_from(done_);
    prover_->discard_from(done_);
  }

  std::size_t guess(std::size_t first, std::size_t end) {
    return guesser_->guess(values_.data(), first, std::min(end, first + batch_size(first)),
                           thread_count(budget_));
  }

  // Accepts the guesses before `end`, as far as they are right. If all are, it returns true, and
  // has called `guess_next`: during the proof if there are threads to spare, else after it.
  bool prove(std::size_t end, const std::function<void()>& guess_next) {
    const bool several_chunks = (end - 1) / chunk_heaps > done_ / chunk_heaps;
    const unsigned threads = several_chunks ? thread_count(budget_) : 1;
    std::vector<Prover::Verdict> verdicts;
    // Guessing is the longer task, so it goes first and nothing else is asked of its thread.
    parallel_for(2, threads, [&](std::size_t task) {
      if (task == 1) verdicts = check_batch(end, threads);
      if (task == 0 && threads > 1) guess_next();
    });
    accept(verdicts, end);
    if (done_ == end && threads == 1) guess_next();
    return done_ == end;
  }

  // A verdict for each chunk of the batch, as far as the first that holds a wrong guess.
  std::vector<Prover::Verdict> check_batch(std::size_t end, unsigned threads) {
    witnesses_.update(proved());
    prover_->record(values_.data(), done_, end);
    const std::size_t first_chunk = done_ / chunk_heaps;
    std::vector<Prover::Verdict> verdicts((end - 1) / chunk_heaps - first_chunk + 1);
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    parallel_for(threads, threads, [&](std::size_t /*thread*/) {
      for (std::size_t i = 0; !failed && (i = next++) < verdicts.size();) {
        const std::size_t chunk = (first_chunk + i) * chunk_heaps;
        verdicts[i] = prover_->check(values_.data(), std::max(done_, chunk),
                                     std::min(end, chunk + chunk_heaps));
        if (verdicts[i].rare_heap) failed = true;
      }
    });
    return verdicts;
  }

  void accept(const std::vector<Prover::Verdict>& verdicts, std::size_t end) {
    for (const Prover::Verdict& verdict : verdicts) {
      depth_ = std::max(depth_, verdict.depth);
      space_.admit(verdict.largest);
      if (verdict.rare_heap) {
        end = *verdict.rare_heap;
        break;
      }
    }
    depth_ = std::max(depth_, Prover::depth(done_));
    done_ = end;
  }

  Budget& budget_;
  Space space_;
  WitnessSearch witnesses_;
  std::unique_ptr<OneHeap> one_heap_;
  std::unique_ptr<Guesser> guesser_;
  std::unique_ptr<Prover> prover_;
  std::size_t done_ = 0;   // the values from here on are guesses
  std::size_t depth_ = 0;  // bounds the small part of every witness so far
  std::size_t next_mask_choice_ = first_mask_choice;
};

}  // namespace
}  // namespace sparse

std::unique_ptr<Recurrence> sparse_space_recurrence(const TakeAndBreak& rule, Budget& budget) {
  return std::make_unique<sparse::SparseSpace>(rule, budget);
}

}  // namespace bouton
