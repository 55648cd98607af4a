// Tests a part for one value without computing the rest (Lemoine and Viennot's couples).
//
// A part is worth n exactly when it is worth nothing less and no option is worth n, so one such
// option ends the test. In an option of several parts only the heaviest is tested; the others get
// their values. Testing for 0 is the usual search for the outcome.
#pragma once

#include <cstdint>

#include "engines/search/parts.h"

namespace bouton {

class Prover {
 public:
  // `values` evaluates the same parts in full, where a test would not pay.
  Prover(Parts& parts, Walk& values, Budget& budget);

  bool has_value(Id part, std::uint32_t value);
  std::uint32_t value(Id part);

 private:
  struct Test {
    Id part;
    std::uint32_t value;
    std::size_t first_option;  // in options_, which are tried from the last
    std::size_t first_part;    // in open_parts_
    bool listed = false;
  };
  struct OpenOption {
    std::int64_t weight;
    std::uint32_t first_part;
    std::uint32_t count;
    std::uint32_t wanted;  // what those parts must add up to
  };

  void run();
  void request_test(Id part, std::uint32_t value);
  void request_value(Id part);
  void list_options(Test& test);
  bool keep_option(const Test& test, Parts::Option option);
  void weigh(OpenOption& option);
  void try_option(const Test& test);

  Parts& parts_;
  Walk& values_;
  Memo& memo_;
  Budget& budget_;
  Buffer<Test> tests_;
  Buffer<OpenOption> options_;
  Buffer<Id> open_parts_;  // for each option, its parts of unknown value, the heaviest last
  State state_;
};

}  // namespace bouton
