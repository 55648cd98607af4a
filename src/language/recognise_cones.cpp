// A move is a cone if what it takes from each heap is affine in its variables, each variable is
// bounded only from below, and every other condition follows from no heap going negative. A band
// such as |i - j| < 3 is cut into one cone for each value of i - j.
#include <algorithm>
#include <set>

#include "language/recognise.h"

namespace bouton::language {
namespace {

constexpr std::size_t max_cones = 1024;
constexpr int max_entry = 1 << 30;

struct Region {
  std::vector<Affine> taken;  // from each heap
  std::vector<Affine> floors;

  void eliminate(std::size_t slot, const Affine& zero) {
    for (Affine& form : taken) form.eliminate(slot, zero);
    for (Affine& form : floors) form.eliminate(slot, zero);
  }
};

class ConeFinder {
 public:
  ConeFinder(std::size_t heaps, std::size_t slots) : heaps_(heaps), slots_(slots) {}

  bool add(const Clause& clause) {
    if (!clause.tests.empty() || clause.results.size() != heaps_) return false;
    std::vector<Expr> differences;
    for (std::size_t heap = 0; heap < heaps_; ++heap) {
      differences.push_back(variable(heap) - clause.results[heap]);
    }
    const auto taken = as_affine(differences, slots_);
    const auto floors = as_affine(inequalities(clause), slots_);
    if (!taken || !floors || !std::all_of(taken->begin(), taken->end(), [&](const Affine& form) {
          return free_of_heaps(form);
        })) {
      return false;
    }
    return add(Region{*taken, *floors});
  }

  std::vector<Cone> cones() const {
    std::vector<Cone> all;
    for (const auto& cone : found_) all.push_back({cone.first, cone.second});
    return all;
  }

 private:
  using Vector = std::vector<std::int64_t>;

  bool free_of_heaps(const Affine& form) const {
    const std::vector<std::size_t> slots = form.variables();
    return slots.empty() || slots[0] >= heaps_;
  }

  bool add(const Region& region) {
    if (++regions_ > 4 * max_cones) return false;
    for (const Affine& floor : region.floors) {
      if (floor.variables().empty() && floor.constant < 0) return true;  // no such move
    }
    for (const Affine& floor : region.floors) {
      const std::vector<std::size_t> slots = floor.variables();
      const auto pivot = std::find_if(slots.rbegin(), slots.rend(), [&](std::size_t slot) {
        return abs(floor.coefficients[slot]) == 1;
      });
      if (!free_of_heaps(floor) || pivot == slots.rend()) continue;
      for (Affine width : region.floors) {
        width.add(floor);
        if (width.variables().empty()) return add_slices(region, floor, *pivot, width.constant);
      }
    }
    return add_cone(region);
  }

  // The parts of the region where `floor` is 0, 1, ..., `width`.
  bool add_slices(const Region& region, Affine floor, std::size_t pivot, const BigInt& width) {
    for (BigInt value = 0; value <= width; ++value, --floor.constant) {
      Region slice = region;
      slice.eliminate(pivot, floor);
      if (!add(slice)) return false;
    }
    return true;
  }

  // Counts a variable from its least value. False if it matters and has none.
  static bool start_at_zero(Region& region, std::size_t slot) {
    std::optional<BigInt> least;
    for (const Affine& floor : region.floors) {
      if (floor.coefficients[slot] > 0 && floor.variables().size() == 1) {
        least = std::max(least, std::optional(-(floor.constant / floor.coefficients[slot])));
      }
    }
    for (auto* list : {&region.taken, &region.floors}) {
      for (Affine& form : *list) {
        if (!least && form.coefficients[slot] != 0) return false;
        form.constant += form.coefficients[slot] * least.value_or(0);
      }
    }
    return true;
  }

  bool add_cone(Region region) {
    for (std::size_t slot = heaps_; slot < slots_; ++slot) {
      if (!start_at_zero(region, slot)) return false;
    }
    // With each heap written as what is left plus what is taken, every unknown is any number >= 0.
    for (Affine floor : region.floors) {
      for (std::size_t heap = 0; heap < heaps_; ++heap) {
        floor.add(region.taken[heap], BigInt(floor.coefficients[heap]));
      }
      if (!floor.never_negative()) return false;
    }

    Vector offset;
    std::vector<Vector> generators(slots_);
    for (const Affine& form : region.taken) {
      if (!form.never_negative() || form.constant > max_entry) return false;
      offset.push_back(form.constant.small());
      for (std::size_t slot = 0; slot < slots_; ++slot) {
        if (form.coefficients[slot] > max_entry) return false;
        generators[slot].push_back(form.coefficients[slot].small());
      }
    }
    const Vector zero(heaps_);
    std::erase(generators, zero);
    std::sort(generators.begin(), generators.end());
    generators.erase(std::unique(generators.begin(), generators.end()), generators.end());
    found_.insert({offset, generators});
    return offset != zero && found_.size() <= max_cones;
  }

  std::size_t heaps_;
  std::size_t slots_;
  std::size_t regions_ = 0;
  std::set<std::pair<Vector, std::vector<Vector>>> found_;
};

}  // namespace

std::optional<std::vector<Affine>> as_affine(const std::vector<Expr>& exprs, std::size_t slots) {
  std::vector<Affine> forms;
  for (const Expr& expr : exprs) {
    auto form = Affine::of(expr, slots);
    if (!form) return std::nullopt;
    forms.push_back(std::move(*form));
  }
  return forms;
}

std::optional<std::vector<Cone>> as_cones(const Rule& rule) {
  const auto plain = unrolled(rule);
  if (!plain || plain->clauses.empty()) return std::nullopt;
  ConeFinder finder(rule.heaps, rule.slots);
  for (const Clause& clause : plain->clauses) {
    if (!finder.add(clause)) return std::nullopt;
  }
  return finder.cones().empty() ? std::nullopt : std::optional(finder.cones());
}

}  // namespace bouton::language
