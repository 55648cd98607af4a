// Job lists and results files. Kills and MPI need real processes, and are in tests/survey.
#include <cstdio>

#include "api/survey/jobs.h"
#include "core/files.h"
#include "core/text.h"
#include "support/support.h"

namespace bouton::test {
namespace {

using Lines = std::vector<std::string>;

Lines expand(std::string_view text) {
  const survey::JobList jobs(text);
  Lines lines;
  for (std::uint64_t index = 0; index < jobs.size(); ++index) lines.push_back(jobs[index]);
  return lines;
}

TEST(JobList, ExpandsOnlyUnquotedRanges) {
  EXPECT_EQ(expand("{1..2} 0.{7..6}"), (Lines{"1 0.7", "1 0.6", "2 0.7", "2 0.6"}));
  EXPECT_EQ(expand("0.{09..10}\n{0..1}"), (Lines{"0.09", "0.10", "0", "1"}));
  EXPECT_EQ(expand("{2^64..2^64+1}"), (Lines{"18446744073709551616", "18446744073709551617"}));
  EXPECT_EQ(expand("a:{1,{2..3}}"), (Lines{"a:{1,2}", "a:{1,3}"}));
  for (const char* line : {"'a:{1..3}'", "\"it's  {1..3}\"", "a:{4,1..3}", "{a..b} {1..} {1..2"}) {
    EXPECT_EQ(expand(line), Lines{line});
  }
  EXPECT_THROW(expand("{1..10^4} {1..10^4}"), LimitError);
  EXPECT_THROW(expand("{0..10^30}"), LimitError);
}

TEST(JobList, DropsWhatDoesNotChangeAJob) {
  EXPECT_EQ(expand("#title\n\n bouton  1\t3\u00A05 # why\ncram #./.."),
            (Lines{"1 3 5", "cram #./.."}));
}

TEST(JobList, IsReadAsASpreadsheetSavesIt) {
  EXPECT_EQ(
      expand("\"period subtraction:2,{3..4}\",,\n,,\n\"count 0..3 --where \"\"a>1\"\"\""),
      (Lines{"period subtraction:2,3", "period subtraction:2,4", "count 0..3 --where \"a>1\""}));
}

TEST(JobList, SplitsWordsAsTheyWereQuoted) {
  EXPECT_EQ(survey::split_words(R"(a  'b "c' ""  d"'"e $(f);)"),
            (Lines{"a", "b \"c", "", "d'e", "$(f);"}));
  EXPECT_THROW(survey::split_words("a 'b"), InputError);
  for (const std::string word : {"", "plain", "it's \"so\"\n{1..2}"}) {
    EXPECT_EQ(survey::split_words(survey::as_word(word)), Lines{word});
  }
}

void save(const std::string& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

class SurveyOnThreads : public testing::Test {
 protected:
  void TearDown() override {
    std::remove(jobs_.c_str());
    std::remove(results_.c_str());
  }

  Result survey(std::string_view jobs, const std::string& flags = "") const {
    save(jobs_, jobs);
    return run(fmt::format("survey '{}' -o '{}' --threads 3 --json {}", jobs_, results_, flags));
  }
  std::string csv(const std::string& columns) const {
    return run(fmt::format("survey --csv '{}' --columns {}", results_, columns)).out;
  }

  const std::string stem_ = fmt::format("{}survey-{}", testing::TempDir(), std::random_device()());
  const std::string jobs_ = stem_ + ".jobs";
  const std::string results_ = stem_ + ".jsonl";
};

TEST_F(SurveyOnThreads, GivesEveryJobALineWhateverBecomesOfIt) {
  const Result result = survey(
      "1 {2..3}\nwythof 1 2\n1 'a\nplay 1 2\nsolve --batch -\n=1\n"
      "kayles 3000 --method search --memory-limit 1K\n1 2\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.json()["answered"].as_int(), 3);
  EXPECT_EQ(result.json()["over_budget"].as_int(), 1);
  EXPECT_EQ(csv("job,exit,grundy,error.kind"),
            "job,exit,grundy,error.kind\n1 2,0,3,\n1 3,0,2,\nwythof 1 2,2,,input\n1 'a,2,,input\n"
            "play 1 2,2,,input\nsolve --batch -,2,,input\n'=1,2,,input\n"
            "kayles 3000 --method search --memory-limit 1K,3,,limit\n1 2,0,3,\n");
}

TEST_F(SurveyOnThreads, KeepsListsAndOtherFormats) {
  survey("find nim 1 0..3");
  const Json record = Json::parse(read_file(results_));
  EXPECT_EQ(record["version"].as_int(), 1);
  EXPECT_EQ(record["result"].at(0)["position"].as_string(), "nim 1 1");
  save(results_, "");
  survey("table nim 0..1 --format csv");
  EXPECT_EQ(Json::parse(read_file(results_))["result"].as_string(),
            run("table nim 0..1 --format csv").out);
}

TEST_F(SurveyOnThreads, ResumesFromAFileCutAtAnyByte) {
  const std::string jobs = "{1..2} --brief";
  survey(jobs);
  const std::string whole = read_file(results_);
  for (std::size_t length = 0; length <= whole.size(); length += length % 150 < 20 ? 1 : 13) {
    save(results_, whole.substr(0, length));
    ASSERT_EQ(survey(jobs).status, 0) << length;
    ASSERT_EQ(csv("grundy"), "grundy\n1\n2\n") << length;
  }
  save(results_, whole.substr(0, whole.size() - 1));
  EXPECT_EQ(survey(jobs).json()["earlier"].as_int(), 2);
  EXPECT_EQ(read_file(results_), whole);
}

TEST_F(SurveyOnThreads, KnowsAJobByItsTextAndConvention) {
  survey("{1..2}");
  EXPECT_EQ(survey("{3..1}\n1").json()["earlier"].as_int(), 2);
  EXPECT_EQ(survey("{3..1}\n1").json()["earlier"].as_int(), 4);
  save(results_, "");
  survey("1");
  EXPECT_EQ(survey("1", "--misere").json()["earlier"].as_int(), 0);
  EXPECT_EQ(csv("job,outcome"), "job,outcome\n1,N\n1 --misere,P\n");
}

TEST_F(SurveyOnThreads, RetriesFailuresOnlyWhenAsked) {
  const std::string jobs = "1\nkayles 70 --method search";
  survey(jobs, "--memory-limit 1K");
  EXPECT_EQ(survey(jobs).json()["over_budget"].as_int(), 1);
  EXPECT_EQ(survey(jobs, "--retry").json()["earlier"].as_int(), 1);
  EXPECT_EQ(csv("exit,grundy"), "exit,grundy\n0,1\n0,6\n");
}

TEST_F(SurveyOnThreads, LeavesOtherFilesUntouched) {
  survey("1");
  const std::string line = read_file(results_);
  std::string newer = line;
  newer[newer.find('1')] = '2';
  for (const std::string& text : {std::string("my notes"), std::string("{\"a\":1}\n"), newer,
                                  fmt::format("{0}{{\"vers\n{0}", line)}) {
    save(results_, text);
    EXPECT_EQ(survey("2").status, 2) << text;
    EXPECT_EQ(read_file(results_), text);
  }
  EXPECT_EQ(run(fmt::format("survey '{0}' -o '{0}'", jobs_)).status, 2);
  save(results_, line);
  EXPECT_EQ(run(fmt::format("survey --csv '{0}' -o '{0}'", results_)).status, 2);
  EXPECT_EQ(survey("2", "--rule nonsense").status, 2);
  EXPECT_EQ(read_file(results_), line);
}

}  // namespace
}  // namespace bouton::test
