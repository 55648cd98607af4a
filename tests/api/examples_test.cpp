// The examples in the help and in the manual are run, so that neither can drift from the program.
#include <glob.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "api/command.h"
#include "core/files.h"
#include "support/support.h"

namespace bouton::test {
namespace {

using Lines = std::vector<std::string>;

// Examples write files, so they run in a fresh folder that can still see examples/.
class InScratchFolder : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    home_.resize(4096);
    ASSERT_NE(getcwd(home_.data(), home_.size()), nullptr);
    home_.resize(home_.find('\0'));
    folder_ = testing::TempDir() + "bouton-XXXXXX";
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    ASSERT_EQ(chdir(folder_.c_str()), 0);
    ASSERT_EQ(symlink((home_ + "/examples").c_str(), "examples"), 0);
  }
  void TearDown() override {
    ASSERT_EQ(chdir(home_.c_str()), 0);
    EXPECT_EQ(std::system(("rm -r '" + folder_ + "'").c_str()), 0);
  }

  std::string home_;
  std::string folder_;
};

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);)
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  return lines;
}

// A line of `...` stands for any number of lines.
bool matches(const Lines& expected, const Lines& actual, std::size_t i = 0, std::size_t j = 0) {
  if (i == expected.size()) return j == actual.size();
  if (expected[i] != "...")
    return j < actual.size() && expected[i] == actual[j] && matches(expected, actual, i + 1, j + 1);
  for (; j <= actual.size(); ++j) {
    if (matches(expected, actual, i + 1, j)) return true;
  }
  return false;
}

Lines command_names() {
  Lines names;
  for (const Command& command : commands()) names.push_back(command.name);
  return names;
}

Lines pages_with_examples() {
  Lines pages;
  glob_t found{};
  glob("{README.md,docs/*.md}", GLOB_BRACE, nullptr, &found);
  for (std::size_t i = 0; i < found.gl_pathc; ++i) {
    if (read_file(found.gl_pathv[i]).find("\n$ bouton ") != std::string::npos)
      pages.emplace_back(found.gl_pathv[i]);
  }
  globfree(&found);
  return pages;
}

class Help : public InScratchFolder {};
class Manual : public InScratchFolder {};

TEST_P(Help, ShowsExamplesThatRun) {
  const Command& command = *find_command(GetParam());
  ASSERT_FALSE(command.examples.empty());
  for (const std::string& example : command.examples) {
    EXPECT_NE(run("help " + command.name).out.find(example), std::string::npos);
    const Result result = run(example);
    EXPECT_LE(result.status, 1) << example << ": " << result.error;
  }
}

TEST_P(Manual, ShowsWhatTheProgramPrints) {
  const Lines page = lines_of(read_file(home_ + "/" + GetParam()));
  for (std::size_t at = 0; at < page.size(); ++at) {
    if (!page[at].starts_with("$ bouton ")) continue;
    Lines expected;
    for (std::size_t i = at + 1; !page[i].starts_with("$ ") && page[i] != "```"; ++i)
      expected.push_back(page[i]);
    while (!expected.empty() && expected.back().empty()) expected.pop_back();
    const Result result = run(page[at].substr(9));
    const std::string printed =
        result.out + (result.error.empty() ? "" : "bouton: " + result.error);
    EXPECT_TRUE(matches(expected, lines_of(printed))) << page[at] << "\nprinted:\n" << printed;
  }
}

TEST(Reference, IsWhatTheRegistrySays) {
  EXPECT_TRUE(run("rules --format markdown").out == read_file("docs/rulesets.md"))
      << "run: scripts/run rules --format markdown > docs/rulesets.md";
}

INSTANTIATE_TEST_SUITE_P(Commands, Help, testing::ValuesIn(command_names()), test_name);
INSTANTIATE_TEST_SUITE_P(Pages, Manual, testing::ValuesIn(pages_with_examples()), test_name);

}  // namespace
}  // namespace bouton::test
