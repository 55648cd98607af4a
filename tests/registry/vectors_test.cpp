// Positions answered by independent programs: small ones by exhaustive search, large ones by
// theorem or by a special-purpose table.
#include <map>
#include <set>
#include <sstream>

#include "core/files.h"
#include "planner/moves.h"
#include "support/support.h"

namespace bouton::test {
namespace {

using Keys = std::set<std::string>;

// The lines of both files, by the first ruleset that they name.
const std::map<std::string, std::vector<Json>>& vectors(const std::string& file) {
  static std::map<std::string, std::map<std::string, std::vector<Json>>> files;
  if (!files.contains(file)) {
    std::istringstream lines(read_file(data_path(file)));
    for (std::string line; std::getline(lines, line);) {
      Json vector = Json::parse(line);
      std::string name = vector["position"].as_string();
      if (name.starts_with("pass ")) name.erase(0, name.find_first_not_of(" (", 4));
      files[file][name.substr(0, name.find_first_of(": "))].push_back(std::move(vector));
    }
  }
  return files[file];
}

std::vector<std::string> names_in(const std::string& file) {
  std::vector<std::string> names;
  for (const auto& entry : vectors(file)) names.push_back(entry.first);
  return names;
}

class Vectors : public testing::TestWithParam<std::string> {
 protected:
  Keys expected(const Json& texts) {
    Keys keys;
    for (const Json& text : texts.items())
      keys.insert(canonical_key(position(planner, text.as_string())));
    return keys;
  }

  // Goes through the printed form, as a user's program would.
  Keys listed(const std::vector<Move>& moves, bool again = false) {
    Keys keys;
    for (const Move& move : moves) {
      if ((move.turn == Turn::again) == again)
        keys.insert(canonical_key(position(planner, to_string(move.to))));
    }
    return keys;
  }

  static void expect_verdict(const Json& vector, const Solution& solution) {
    if (vector.has("outcome")) {
      EXPECT_EQ(solution.outcome == Outcome::P ? "P" : "N", vector["outcome"].as_string());
    }
    const Json& value = vector.has("grundy") ? vector["grundy"] : vector["value"];
    if (value.is_null() || solution.misere) return;
    if (value.dump() == "\"moon\"") {
      EXPECT_TRUE(solution.moon);
    } else {
      EXPECT_EQ(Json(solution.score ? solution.score : solution.grundy).dump(),
                Json(value.as_big()).dump());
    }
  }

  Planner planner;
};

class SmallVectors : public Vectors {};
class LargeVectors : public Vectors {};

TEST_P(SmallVectors, Agree) {
  for (const Json& vector : vectors("small.jsonl").at(GetParam())) {
    SCOPED_TRACE(vector["position"].as_string());
    const Position asked = position(planner, vector["position"].as_string());
    const Solution normal = planner.solve(asked, {.max_moves = 10000});
    expect_verdict(vector, normal);
    EXPECT_TRUE(normal.moves_complete);
    if (vector.has("best")) {
      EXPECT_EQ(listed(normal.best_moves), expected(vector["best"]));
      continue;
    }
    EXPECT_EQ(listed(normal.winning_moves), expected(vector["winning"]));
    EXPECT_EQ(listed(normal.winning_moves, true), expected(vector["winning_again"]));
    if (!vector.has("misere")) continue;
    const Solution misere = planner.solve(asked, {.misere = true, .max_moves = 10000});
    EXPECT_EQ(misere.outcome == Outcome::P ? "P" : "N", vector["misere"].as_string());
    EXPECT_EQ(listed(misere.winning_moves), expected(vector["misere_winning"]));
  }
}

TEST_P(LargeVectors, AgreeWithinOneGigabyte) {
  for (const Json& vector : vectors("large.jsonl").at(GetParam())) {
    SCOPED_TRACE(vector["position"].as_string());
    planner.forget();
    planner.budget().start({.seconds = 120, .bytes = 1 << 30});
    const bool misere = vector.has("misere");
    const Solution solution =
        planner.solve(position(planner, vector["position"].as_string()), {.misere = misere});
    expect_verdict(vector, solution);
    if (solution.outcome == Outcome::P) continue;
    ASSERT_FALSE(solution.winning_moves.empty());
    const Move& move = solution.winning_moves[0];
    EXPECT_EQ(planner.outcome_of(move.to, misere).value,
              move.turn == Turn::again ? Outcome::N : Outcome::P);
  }
}

INSTANTIATE_TEST_SUITE_P(Registry, SmallVectors, testing::ValuesIn(names_in("small.jsonl")),
                         test_name);
INSTANTIATE_TEST_SUITE_P(Registry, LargeVectors, testing::ValuesIn(names_in("large.jsonl")),
                         test_name);

}  // namespace
}  // namespace bouton::test
