// Yama Nim: take at least two from one heap and add one to the other.
#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/give_back.h"

namespace bouton {
namespace {

class Yama final : public GiveBackGame {
 public:
  using GiveBackGame::GiveBackGame;

 private:
  BigInt plain_value(const BigInt& x, const BigInt& /*y*/) const override { return x + 1; }

  void offer_plain_value(Mover& mover, const BigInt& target) const override {
    const BigInt smaller = target - 1;
    for (const BigInt& raised : {mover.x + 1, mover.y + 1}) {
      if (smaller + 2 <= raised) mover.offer(raised, smaller);
    }
    if (smaller != mover.x + 1) return;
    BigInt lowered = smaller + 2;
    while (lowered <= mover.y - 2 && mover.offer(smaller, lowered)) ++lowered;
  }

  std::string plain_value_in_words(const BigInt& x, const BigInt& /*y*/) const override {
    return fmt::format("Heaps further apart are worth one more than the smaller: {}.",
                       brief(x + 1));
  }

  bool solves(bool misere) const override {
    if (misere) return !rule().twist;
    return rule().ratio + rule().diff >= 1 && rule().diff >= -2;
  }

  // With the twist, the least heap that loses beside a heap of 1.
  BigInt threshold() const { return rule().ratio + rule().diff + 2; }

  bool is_lost(const BigInt& x, const BigInt& y, bool misere, Budget& /*budget*/) const override {
    if (misere) return x == 0 && y >= 2;
    return (x == 0 && y <= 1) || (x == 1 && y >= threshold());
  }

  void offer_lost(Mover& mover, bool misere) const override {
    for (const BigInt& raised : {mover.x + 1, mover.y + 1}) {
      if (raised >= (misere ? 2 : threshold())) mover.offer(raised, misere ? 0 : 1);
    }
    if (misere) return;
    mover.offer(0, 0);
    mover.offer(0, 1);
    if (mover.x == 0) offer_beside_one(mover, 0, mover.y - 2);
    offer_twists_to_one(mover, mover.x, mover.y);
    offer_twists_to_one(mover, mover.y, mover.x);
  }

  // The twists that lower `heap` to 1 and `other` to a size that loses beside it.
  void offer_twists_to_one(Mover& mover, const BigInt& heap, const BigInt& other) const {
    const BigInt taken = heap - 1;
    const BigInt most = taken * rule().ratio + rule().diff;
    if (taken < 1 || most < taken) return;
    const BigInt least = std::max(BigInt(1), -((rule().diff - taken) / rule().ratio));
    offer_beside_one(mover, other - most, other - least);
  }

  void offer_beside_one(Mover& mover, const BigInt& first, const BigInt& last) const {
    BigInt size = std::max(first, threshold());
    while (size <= last && mover.offer(1, size)) ++size;
  }

  std::string lost_in_words(const BigInt& /*x*/, bool misere, Budget& /*budget*/) const override {
    if (misere) {
      return "In misère play a position is lost exactly when one heap is empty and the other holds "
             "2 or more: from any other, a move can empty a heap, or none is left.";
    }
    return fmt::format(
        "With this twist the lost positions are (0, 0), (0, 1), and a heap of 1 beside one of {} "
        "or more.",
        threshold());
  }
};

}  // namespace

Description describe_yama() {
  Description yama = describe_give_back(
      "yama", "Take at least T from one of two heaps, and add exactly G to the other.");
  yama.title = "Yama Nim";
  yama.solved.insert(
      yama.solved.end(),
      {"Without parameters, heaps that differ by 2 or more are worth one more than the smaller.",
       "Without parameters, misère play is lost exactly when one heap is empty and the other holds "
       "2 or more.",
       "With the twist alone, D + C >= 1 and C >= -2, the lost positions are (0, 0), (0, 1) and "
       "(1, y) for y >= D + C + 2."});
  yama.examples = {"yama 3 9", "yama:take=4:give=2 9 3", "yama:diff=0 1 10^18"};
  yama.make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
    return std::make_shared<Yama>(read_give_back("yama", true, parameters));
  };
  return yama;
}

}  // namespace bouton
