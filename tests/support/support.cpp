#include "support/support.h"

#include <algorithm>
#include <cctype>

#include "api/command.h"
#include "api/survey/jobs.h"
#include "core/files.h"
#include "tools/soak/checks.h"

namespace bouton::test {

Position position(Planner& planner, const std::string& text) {
  return read_position(text, planner.registry()).position;
}

Solution solve(const std::string& text, const SolveOptions& options) {
  // Rulesets may refer to the planner that made them, so it has to outlive the solution.
  static Planner planner;
  planner.forget();
  return planner.solve(position(planner, text), options);
}

Result run(const std::string& line) {
  Planner planner;
  StringOutput output;
  Result result;
  try {
    result.status = execute(Request::from_words(survey::split_words(line)), planner, output);
  } catch (const Error& error) {
    result.status = exit_status(error);
    result.error = error.what();
  }
  result.out = output.text;
  return result;
}

std::string data_path(const std::string& name) { return "tests/data/" + name; }

Json published(const std::string& family) {
  return Json::parse(read_file(data_path("published/" + family + ".json")));
}

std::string draw(const std::string& sample, std::mt19937_64& random) {
  return soak::draw(sample, random);
}

void expect_agrees_with_search(Planner& planner, const std::string& text, bool misere) {
  SCOPED_TRACE(text + (misere ? " --misere" : ""));
  const Position asked = position(planner, text);
  const Solution fast = planner.solve(asked, {.misere = misere, .max_moves = 100000});
  const Solution plain = planner.solve(
      asked, {.misere = misere, .search_only = true, .brief = true, .max_moves = 100000});
  EXPECT_EQ(soak::difference(fast, plain), "") << fast.method.name;
  EXPECT_EQ(fast.grundy.has_value(), plain.grundy.has_value()) << fast.method.name;
  EXPECT_TRUE(fast.moves_complete) << fast.method.name;
}

std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::replace_if(
      name.begin(), name.end(), [](unsigned char letter) { return std::isalnum(letter) == 0; },
      '_');
  return name;
}

}  // namespace bouton::test
