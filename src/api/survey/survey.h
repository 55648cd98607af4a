// A survey's bookkeeping: which jobs are still to do, and where their results go. It runs no job
// itself. A crew, of threads or of MPI ranks, takes them one at a time, because their costs may
// differ a millionfold.
#pragma once

#include <functional>
#include <optional>

#include "api/command.h"
#include "api/survey/job.h"
#include "api/survey/jobs.h"
#include "api/survey/results.h"

namespace bouton::survey {

// Not thread-safe, and only next() may be called away from the requesting thread.
class Survey {
 public:
  // Reads the jobs, and whatever results an earlier run left.
  explicit Survey(const Call& call);

  const Call& call() const { return call_; }
  std::uint64_t unfinished() const { return jobs_.size() - earlier_ - finished_; }

  // A job that has not been handed out yet, to be run on one thread.
  std::optional<Job> next();
  void record(const Record& record);
  // Throws Cancelled if the user has asked to stop.
  void show_progress() const;
  // Says how the jobs went, those of earlier runs included.
  void conclude();

 private:
  std::string text_of(std::uint64_t index) const { return jobs_[index] + inherited_; }
  void resume();
  void count(std::int64_t exit);

  const Call& call_;
  Limits limits_;          // for each job
  std::string inherited_;  // the survey's flags that every job takes
  JobList jobs_;
  std::optional<ResultsFile> file_;  // none when the results go to the output
  std::vector<bool> done_;
  std::uint64_t cursor_ = 0;
  std::uint64_t earlier_ = 0;
  std::uint64_t finished_ = 0;
  std::uint64_t answered_ = 0;
  std::uint64_t over_budget_ = 0;
  std::uint64_t failed_ = 0;
};

// Returns when every job has been recorded.
using Crew = std::function<void(Survey&)>;

// The crew of one machine.
void run_on_threads(Survey& survey);

// The whole `survey` command, with this crew.
int run(const Call& call, const Crew& crew);

}  // namespace bouton::survey
