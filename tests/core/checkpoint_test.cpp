// Long runs: resuming, extending, being killed, and refusing files that are not theirs.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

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
    file.commit();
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
  const int status = wait_for(in_child([&] {
    const rlimit room{10000, 10000};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &room);
    return saving("period officers --to 9000").status;
  }));
  EXPECT_EQ(WEXITSTATUS(status), 4);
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

}  // namespace
}  // namespace bouton
