#include "maths/linear_system.h"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <utility>

#include "core/reader.h"

namespace bouton {
namespace {

using Kind = Constraint::Kind;

// `a is least` or `a is greatest`.
void read_extreme(std::string_view clause, std::size_t heaps, LinearSystem& system) {
  const auto extreme = static_cast<std::size_t>(clause.front() - 'a');
  const int sign = clause.ends_with("least") ? 1 : -1;
  for (std::size_t other = 0; other < heaps; ++other) {
    if (other == extreme) continue;
    system.push_back({Kind::not_negative, std::vector<int>(heaps)});
    system.back().coefficients[other] = sign;
    system.back().coefficients[extreme] = -sign;
  }
}

std::vector<int> read_side(std::string_view side, std::size_t heaps) {
  std::vector<int> coefficients(heaps);
  int sign = 1;
  for (const char symbol : side) {
    if (symbol == '+' || symbol == '-') sign = symbol == '+' ? 1 : -1;
    if (symbol >= 'a' && symbol <= 'z') coefficients.at(symbol - 'a') += sign;
  }
  return coefficients;
}

// Sides joined by =, < and <=.
void read_chain(std::string_view chain, std::size_t heaps, LinearSystem& system) {
  const Kind equality = chain.find('^') == std::string_view::npos ? Kind::zero : Kind::nim_sum_zero;
  for (std::size_t at = 0; (at = chain.find_first_of("<=")) != std::string_view::npos;) {
    const std::vector<int> left = read_side(chain.substr(0, at), heaps);
    const std::string_view relation = chain.substr(at, chain[at + 1] == '=' ? 2 : 1);
    chain.remove_prefix(at + relation.size());
    std::vector<int> difference = read_side(chain.substr(0, chain.find_first_of("<=")), heaps);
    for (std::size_t i = 0; i < heaps; ++i) difference[i] -= left[i];
    system.push_back(
        {relation == "=" ? equality : Kind::not_negative, difference, relation == "<" ? -1 : 0});
  }
}

BigInt evaluate(const Constraint& constraint, const Heaps& heaps) {
  BigInt result = constraint.constant;
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    const int coefficient = constraint.coefficients[i];
    if (coefficient == 0) continue;
    result =
        constraint.kind == Kind::nim_sum_zero ? result ^ heaps[i] : result + heaps[i] * coefficient;
  }
  return result;
}

// A constraint on the free heaps alone.
struct Row {
  Kind kind;
  std::vector<int> coefficients;
  BigInt constant;
  int gain = 0;  // the most that one binary place can add to the row
  int loss = 0;  // and the most that it can take away
};

// Whether the row can hold for some heaps from 0 to `caps`, judging by its extremes alone.
bool within_reach(const Row& row, const Heaps& caps) {
  if (row.kind == Kind::nim_sum_zero) return true;
  BigInt least = row.constant;
  BigInt most = row.constant;
  for (std::size_t i = 0; i < caps.size(); ++i) {
    const int coefficient = row.coefficients[i];
    if (coefficient != 0) (coefficient > 0 ? most : least) += caps[i] * coefficient;
  }
  return most >= 0 && (row.kind == Kind::not_negative || least <= 0);
}

// Chooses the digits of all the free heaps together, from the top place down. All that the lower
// places need to know is the value of each row so far. That stays within the row's gain and loss,
// or else the row is settled one way or the other, so each place has only a few states.
class DigitSearch {
 public:
  DigitSearch(std::vector<Row> rows, std::size_t unknowns, Budget& budget)
      : rows_(std::move(rows)), unknowns_(unknowns), budget_(budget), path_(budget) {
    for (Row& row : rows_) {
      places_ = std::max(places_, row.constant.bit_length());
      (row.constant > 0 ? row.gain : row.loss) = row.constant.is_zero() ? 0 : 1;
      for (const int c : row.coefficients) (c > 0 ? row.gain : row.loss) += std::abs(c);
    }
  }

  bool run(const HeapsVisitor& visit) {
    path_.push_back({std::string(rows_.size(), '\0'), 1U << unknowns_});
    std::size_t fruitful = 0;  // how many frames from the root have led to a solution
    while (!path_.empty()) {
      if (path_.size() > places_) {
        if (!visit(solution())) return false;
        path_.pop_back();
        fruitful = path_.size();
      } else if (!descend()) {
        if (path_.size() > fruitful) barren_.insert(key(path_.back().values, path_.size()));
        path_.pop_back();
        fruitful = std::min(fruitful, path_.size());
      }
    }
    return true;
  }

 private:
  struct Frame {
    std::string values;  // of the rows, over the places above
    unsigned digits;     // the choice being tried, a bit for each unknown; it counts down
  };

  static std::string key(const std::string& values, std::size_t depth) {
    return values + std::to_string(depth);
  }

  // Goes on to the next choice that keeps every row alive; false if none is left.
  bool descend() {
    const std::uint64_t place = places_ - path_.size();
    Frame& frame = path_.back();
    std::string values = frame.values;
    budget_.step(std::uint64_t{frame.digits} * 2 + rows_.size());
    while (frame.digits > 0) {
      --frame.digits;
      std::size_t alive = 0;
      while (alive < rows_.size() && advance(frame, alive, place, values[alive])) ++alive;
      if (alive < rows_.size() || barren_.contains(key(values, path_.size() + 1))) continue;
      path_.push_back({std::move(values), 1U << unknowns_});
      return true;
    }
    return false;
  }

  bool advance(const Frame& frame, std::size_t index, std::uint64_t place, char& result) const {
    const Row& row = rows_[index];
    int value = 2 * static_cast<signed char>(frame.values[index]);
    if (row.constant.bit(place)) value += row.constant.sign();
    for (std::size_t i = 0; i < unknowns_; ++i) {
      if ((frame.digits >> i & 1) != 0) value += row.coefficients[i];
    }
    if (row.kind == Kind::nim_sum_zero) return value % 2 == 0;
    if (value < 0 && (place == 0 || value + row.gain <= 0)) return false;
    if (value > 0 && row.kind == Kind::zero && (place == 0 || value >= row.loss)) return false;
    result = static_cast<char>(std::min(value, row.loss));
    return true;
  }

  Heaps solution() const {
    budget_.step(places_ * unknowns_);
    Heaps heaps;
    for (std::size_t i = 0; i < unknowns_; ++i) {
      std::string digits;
      for (std::size_t depth = 0; depth < places_; ++depth) {
        digits += static_cast<char>('0' + (path_[depth].digits >> i & 1));
      }
      heaps.push_back(BigInt::parse(digits, 2));
    }
    return heaps;
  }

  std::vector<Row> rows_;
  std::size_t unknowns_;
  Budget& budget_;
  std::uint64_t places_ = 1;
  Buffer<Frame> path_;
  std::unordered_set<std::string> barren_;  // states known to lead to no solution
};

}  // namespace

LinearSystem read_system(std::string_view text, std::size_t heaps) {
  LinearSystem system;
  for (const Text piece : split({text}, ',')) {
    const std::string_view clause = trim(piece).text;
    (clause.find(" is ") == std::string_view::npos ? read_chain : read_extreme)(clause, heaps,
                                                                                system);
  }
  return system;
}

bool satisfies(const Heaps& heaps, const LinearSystem& system) {
  return std::all_of(system.begin(), system.end(), [&](const Constraint& constraint) {
    const BigInt value = evaluate(constraint, heaps);
    return constraint.kind == Kind::not_negative ? value >= 0 : value.is_zero();
  });
}

bool for_each_solution(const LinearSystem& system, const Heaps& heaps, const HeapSet& free,
                       Budget& budget, const HeapsVisitor& visit) {
  Heaps point = heaps;
  Heaps caps;
  for (const std::size_t place : free) caps.push_back(std::exchange(point[place], 0));
  std::vector<Row> rows;
  for (const Constraint& constraint : system) {
    budget.step(2 * heaps.size());
    Row row{constraint.kind, {}, evaluate(constraint, point)};
    for (const std::size_t place : free) row.coefficients.push_back(constraint.coefficients[place]);
    if (!within_reach(row, caps)) return true;
    rows.push_back(std::move(row));
  }
  for (std::size_t i = 0; i < free.size(); ++i) {
    rows.push_back({Kind::not_negative, std::vector<int>(free.size()), caps[i]});
    rows.back().coefficients[i] = -1;
  }
  return DigitSearch(std::move(rows), free.size(), budget).run([&](const Heaps& values) {
    for (std::size_t i = 0; i < free.size(); ++i) point[free[i]] = values[i];
    return visit(point);
  });
}

}  // namespace bouton
