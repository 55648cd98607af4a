// What most tests need: a solver, the command line without a process, and the test data.
#pragma once

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "bouton/error.h"
#include "bouton/json.h"
#include "planner/notation.h"
#include "planner/planner.h"

namespace bouton::test {

Position position(Planner& planner, const std::string& text);
Solution solve(const std::string& text, const SolveOptions& options = {});

struct Result {
  int status = 0;
  std::string out;
  std::string error;  // the message, if the command failed
  Json json() const { return Json::parse(out); }
};

// Runs a command line such as "count nim 3x0..15 --json". Single quotes group words.
Result run(const std::string& line);

// A file under tests/data.
std::string data_path(const std::string& name);
Json published(const std::string& card);

// Replaces each {A..B} by a random number in that range.
std::string draw(const std::string& sample, std::mt19937_64& random);

// Expects the planner's outcome, value and winning moves to be those of plain search.
void expect_agrees_with_search(Planner& planner, const std::string& text, bool misere);

// Names a test after its parameter, in the letters that GoogleTest allows.
std::string test_name(const testing::TestParamInfo<std::string>& info);

}  // namespace bouton::test
