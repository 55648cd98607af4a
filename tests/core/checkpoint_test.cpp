// Long runs: resuming, extending, being killed, and refusing files that are not theirs.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <iterator>

#include "core/files.h"
#include "core/text.h"
#include "support/support.h"

namespace bouton {
namespace {

class Checkpoints : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    file_ = folder_ + "/run";
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  // One thread, because a forked child has none of its parent's workers.
  test::Result saving(const std::string& line) const {
    return test::run(line + " --threads 1 --checkpoint " + file_);
  }

  void write(const std::string& bytes) const {
    AtomicFile file(file_);
    file.write(bytes);
    file.commit(true);
  }

  template <typename Work>
  static pid_t in_child(const Work& work) {
    const pid_t child = fork();
    if (child == 0) _exit(work());
    return child;
  }

  static int wait_for(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return status;
  }

  template <typename Work>
  static void kill_after(std::uint64_t microseconds, const Work& work) {
    const pid_t child = in_child(work);
    ASSERT_GT(child, 0);
    usleep(static_cast<useconds_t>(microseconds));
    kill(child, SIGKILL);
    EXPECT_TRUE(WIFSIGNALED(wait_for(child)));
  }

  // The exit status of a run whose files may not grow beyond this many bytes.
  int status_with_room(rlim_t bytes, const std::string& line) const {
    const int status = wait_for(in_child([&] {
      const rlimit room{bytes, bytes};
      std::signal(SIGXFSZ, SIG_IGN);
      setrlimit(RLIMIT_FSIZE, &room);
      return saving(line).status;
    }));
    return WEXITSTATUS(status);
  }

  std::ptrdiff_t files() const {
    return std::distance(std::filesystem::directory_iterator(folder_), {});
  }

  std::string folder_ = testing::TempDir() + "checkpoints-XXXXXX";
  std::string file_;
};

using SlowCheckpoints = Checkpoints;

std::string table(const std::string& game, std::uint64_t last) {
  return fmt::format("table {} 0..{} --format terms", game, last);
}

TEST_F(Checkpoints, ExtendEveryKindOfSequence) {
  for (const auto& [game, last] :
       std::vector<std::pair<std::string, std::uint64_t>>{{"octal:0.161", 60000},
                                                          {"octal:0.8F", 600},
                                                          {"octal:4.[B]", 300},
                                                          {"kayles", 900},
                                                          {"subtraction:squares", 5000},
                                                          {"pass subtraction:3-70,900", 2000},
                                                          {"all-but:7,500", 900}}) {
    std::filesystem::remove(file_);
    for (const std::uint64_t count : {last / 9, last / 2, last, last / 3}) {
      EXPECT_TRUE(saving(table(game, count)).out == test::run(table(game, count)).out)
          << game << ' ' << count;
    }
    EXPECT_TRUE(file_exists(file_)) << game;
  }
}

TEST_F(Checkpoints, AreReadAndNotRecomputed) {
  const std::string proof = saving("period octal:0.56 --json").out;
  EXPECT_EQ(saving("period octal:0.56 --to 10 --json").out, proof);
  EXPECT_EQ(saving("solve octal:0.56 10^18").out, test::run("solve octal:0.56 10^18").out);
}

TEST_F(Checkpoints, AreSavedAtTheTimeLimit) {
  EXPECT_EQ(saving("period officers --to 10^8 --time-limit 0.2").status, 3);
  ASSERT_TRUE(file_exists(file_));
  const std::uint64_t last = std::filesystem::file_size(file_) / 2 + 5000;
  EXPECT_TRUE(saving(table("octal:0.6", last)).out == test::run(table("octal:0.6", last)).out);
}

TEST_F(Checkpoints, RefuseDamagedAndForeignFiles) {
  ASSERT_EQ(saving("period officers --to 3000").status, 0);
  const std::string good = read_file(file_);
  for (const std::string line : {"period grundy --to 4000", "solve kayles 10^18"}) {
    EXPECT_EQ(saving(line).status, 2) << line;
    EXPECT_EQ(read_file(file_), good);
  }
  std::vector<std::string> damaged = {"", "notes\n", good.substr(0, 20), good + "x",
                                      good.substr(0, good.size() - 2)};
  for (const std::size_t at :
       {std::size_t{18}, std::size_t{25}, good.size() / 2, good.size() - 1}) {
    damaged.push_back(good);
    damaged.back()[at] ^= 1;
  }
  for (const std::string& bytes : damaged) {
    write(bytes);
    EXPECT_EQ(saving("period officers --to 4000").status, 4);
    EXPECT_EQ(read_file(file_), bytes);
  }
}

TEST_F(Checkpoints, SurviveAFullDisk) {
  ASSERT_EQ(saving("period officers --to 3000").status, 0);
  const std::string good = read_file(file_);
  EXPECT_EQ(status_with_room(10000, "period officers --to 9000"), 4);
  EXPECT_EQ(read_file(file_), good);
}

// The child does little but save, so that many kills fall in the middle of a save.
TEST_F(Checkpoints, SurviveKillsAtRandomMoments) {
  std::mt19937_64 random(1);
  std::uint64_t saved = 0;
  for (int kills = 0; kills < 12; ++kills) {
    kill_after(random() % 60000, [&] {
      for (std::uint64_t last = saved;; last += 2500) {
        if (saving(fmt::format("solve octal:0.161 {} --max-moves 0", last)).status != 0) return 1;
      }
    });
    const std::uint64_t now = file_exists(file_) ? std::filesystem::file_size(file_) / 2 : 0;
    EXPECT_GE(now, saved);
    saved = now;
  }
  const std::string line = table("octal:0.161", saved + 9000);
  EXPECT_TRUE(saving(line).out == test::run(line).out);
}

TEST_F(Checkpoints, ExtendCountsAlongTheFirstRange) {
  const auto line = [](int last) {
    return fmt::format("count pass nim 0..{} 0..30 2..40 --by total --sum a*c --value 2 --json",
                       last);
  };
  for (const int last : {9, 9, 25, 60})
    EXPECT_EQ(saving(line(last)).out, test::run(line(last)).out);
  const std::string saved = read_file(file_);
  EXPECT_EQ(saving(line(20)).status, 2);
  EXPECT_EQ(saving("count circular:2 5x0..5").status, 2);
  EXPECT_EQ(read_file(file_), saved);
}

// Each line has {} for the end of its first range.
TEST_F(Checkpoints, ExtendTablesAndListsOfBoxes) {
  for (const char* line :
       {"table wythoff 0..{} 0..70 --format npy", "table pass wythoff 3..{} 2..30 --format csv",
        "table circular:2 0..{} 0..4 1..3 0..5 0..4 --json",
        "table exact:2 2..{} 3x0..6 --misere --format csv",
        "table wythoff 0..{} 0..20 + kayles 9 --of outcome",
        "find wythoff 0..{} 0..300 --format csv",
        "find pass nim 2..{} 0..9 1..9 --value 3 --where 'b < c' --json",
        "find exact:2 0..{} 3x0..6 --distinct", "find circular:2 0..{} 3x0..5 --limit 500",
        "find wythoff 0..{} 0..50 + kayles 9", "count exact:2 0..{} 3x0..6 --distinct",
        "count wythoff 0..{} 0..50 + kayles 9"}) {
    std::filesystem::remove(file_);
    for (const int last : {4, 4, 20, 45, 140}) {
      const std::string asked = fmt::format(fmt::runtime(line), last);
      const test::Result resumed = saving(asked);
      EXPECT_EQ(resumed.error, "") << asked;
      EXPECT_TRUE(resumed.out == test::run(asked).out) << asked;
    }
    EXPECT_NE(read_file(file_).find(", with the first range"), std::string::npos) << line;
  }
}

TEST_F(Checkpoints, GiveAListAgainInAnyFormAndLength) {
  const std::string line = "find wythoff 0..300 0..300";
  ASSERT_EQ(saving(line).status, 0);
  const std::string saved = read_file(file_);
  for (const char* flags : {" --json", " --limit 7", " --format csv --limit 1000"}) {
    EXPECT_EQ(saving(line + flags).out, test::run(line + flags).out) << flags;
  }
  EXPECT_EQ(read_file(file_), saved);
}

TEST_F(Checkpoints, RefuseDamagedAndForeignBoxes) {
  const std::string own = " --rule 'g: x,y -> x-i,y | x,y-i | x-i,y-i'";
  for (const std::string command : {"table ", "table --of outcome ", "find "}) {
    std::filesystem::remove(file_);
    const std::string line = command + "g 0..60 0..50" + own;
    ASSERT_EQ(saving(line).status, 0);
    const std::string good = read_file(file_);
    for (const std::string& other :
         {command + "g 0..60 0..51" + own, command + "g 0..9 0..50" + own, line + " --misere",
          command + "wythoff 0..60 0..50", "count g 0..60 0..50" + own,
          command + "g 0..60 0..50 --rule 'g: x,y -> x-i,y | x,y-i | x-i,y-2*i'"}) {
      EXPECT_EQ(saving(other).status, 2) << other;
      EXPECT_EQ(read_file(file_), good);
    }
    std::string damaged = good;
    damaged[good.size() / 2] ^= 1;
    write(damaged);
    const test::Result refused = saving(line);
    EXPECT_EQ(refused.status, 4);
    EXPECT_EQ(refused.out, "");
    EXPECT_EQ(read_file(file_), damaged);
  }
}

TEST_F(Checkpoints, OfBoxesSurviveAFullDisk) {
  for (const std::string command : {"table", "find"}) {
    std::filesystem::remove(file_);
    ASSERT_EQ(saving(command + " exact:2 0..9 3x0..9").status, 0);
    const std::string good = read_file(file_);
    EXPECT_EQ(status_with_room(good.size(), command + " exact:2 0..90 3x0..9"), 4);
    EXPECT_EQ(read_file(file_), good);
    EXPECT_EQ(files(), 1);
  }
}

// Short time limits make the child save often, and let it start what it cannot finish in one run.
TEST_F(Checkpoints, OfBoxesSurviveKillsAtRandomMoments) {
  std::mt19937_64 random(3);
  const std::string output = folder_ + "/output";
  for (const std::string line :
       {"table wythoff 2x0..2999 --format npy", "table exact:2 0..99 4x0..19 --misere --format npy",
        "find circular:2 0..59 5x0..29 --where 'f == 7'"}) {
    std::filesystem::remove(file_);
    for (int kills = 0; kills < 6; ++kills) {
      kill_after(random() % 120'000, [&] {
        for (;;) {
          const int status = saving(line + " --time-limit 0.04 -o " + output).status;
          if (status != 0 && status != 3) return status;
        }
      });
    }
    const std::string expected = test::run(line).out;
    EXPECT_TRUE(saving(line).out == expected) << line;
    EXPECT_EQ(saving(line + " -o " + output).status, 0);
    EXPECT_TRUE(read_file(output) == expected) << line;
  }
}

TEST_F(Checkpoints, LeaveNoTemporaryFilesToPileUp) {
  const pid_t killed = in_child([&] {
    AtomicFile file(file_);
    file.write("half");
    return raise(SIGKILL);
  });
  wait_for(killed);
  EXPECT_FALSE(file_exists(file_));
  // What a kill leaves where files must have names, beside one whose process is still running.
  const std::string live = fmt::format("{}.{}.bouton-tmp", file_, getppid());
  for (const std::string& name : {fmt::format("{}.{}.bouton-tmp", file_, killed), live}) {
    AtomicFile(name).commit();
  }
  write("whole");
  EXPECT_EQ(read_file(file_), "whole");
  EXPECT_TRUE(file_exists(live));
  EXPECT_EQ(files(), 2);
}

TEST_F(SlowCheckpoints, AreSavedAsALongRunGoes) {
  std::mt19937_64 random(2);
  for (int kills = 0; kills < 3; ++kills) {
    kill_after(2'000'000 + random() % 1'000'000,
               [&] { return saving("period officers --to 10^9").status; });
    ASSERT_TRUE(file_exists(file_));
  }
  const std::string line = table("officers", std::filesystem::file_size(file_) / 2 + 50000);
  EXPECT_TRUE(saving(line).out == test::run(line).out);
}

TEST_F(SlowCheckpoints, OfCountsSurviveKillsAtRandomMoments) {
  const std::string line = "count exact:2 0..4000 4x0..49 --sum a+e --json";
  std::mt19937_64 random(3);
  constexpr int most_waits = 6000;
  for (int kills = 0; kills < 3; ++kills) {
    const pid_t child = in_child([&] { return saving(line).status; });
    ASSERT_GT(child, 0);
    for (int waits = 0; waits < most_waits && !file_exists(file_); ++waits) usleep(10'000);
    usleep(random() % 1'500'000);
    kill(child, SIGKILL);
    wait_for(child);
  }
  ASSERT_TRUE(file_exists(file_));
  const test::Result resumed = saving(line);
  EXPECT_EQ(resumed.status, 0);
  EXPECT_EQ(resumed.out, test::run(line).out);
}

}  // namespace
}  // namespace bouton
