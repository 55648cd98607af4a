// The crew of one machine. Threads take jobs and leave records; the requesting thread alone writes
// them and shows progress, because an Output need not be thread-safe.
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

#include "api/survey/survey.h"

namespace bouton::survey {
namespace {

constexpr std::chrono::milliseconds between_reports{100};

// Counts the cores that this process may use, which a batch system may have narrowed.
unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::uint64_t physical_memory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

class Threads {
 public:
  explicit Threads(Survey& survey) : survey_(survey) {}
  ~Threads() {
    stop_ = true;
    for (std::thread& thread : threads_) thread.join();
  }

  void run() {
    const unsigned asked = survey_.call().budget().limits().threads;
    const unsigned cores = asked != 0 ? asked : usable_cores();
    const auto count = static_cast<unsigned>(std::min<std::uint64_t>(cores, survey_.unfinished()));
    if (count == 0) return;
    threads_each_ = cores / count;
    if (!survey_.call().has("memory-limit")) bytes_each_ = physical_memory() / count;
    start(count);

    std::unique_lock lock(mutex_);
    while (survey_.unfinished() > 0) {
      arrived_.wait_for(lock, between_reports, [&] { return !records_.empty() || failure_; });
      for (const Record& record : records_) survey_.record(record);
      records_.clear();
      if (failure_) std::rethrow_exception(failure_);
      survey_.show_progress();
    }
  }

 private:
  void start(unsigned count) {
    try {
      while (threads_.size() < count) threads_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      throw LimitError("the system would not start that many threads; lower --threads");
    }
  }

  std::optional<Job> take() {
    const std::lock_guard lock(mutex_);
    std::optional<Job> job = stop_ ? std::nullopt : survey_.next();
    if (job) {
      job->limits.threads = threads_each_;
      job->limits.bytes = std::min(job->limits.bytes, bytes_each_);
    }
    return job;
  }

  void work() {
    try {
      while (const std::optional<Job> job = take()) {
        Record record = run_job(*job, stop_);
        const std::lock_guard lock(mutex_);
        records_.push_back(std::move(record));
        arrived_.notify_one();
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
    }
  }

  Survey& survey_;
  unsigned threads_each_ = 1;
  std::uint64_t bytes_each_ = UINT64_MAX;
  std::atomic<bool> stop_ = false;
  std::vector<std::thread> threads_;

  std::mutex mutex_;  // guards the survey, and what follows
  std::condition_variable arrived_;
  std::vector<Record> records_;
  std::exception_ptr failure_;
};

}  // namespace

void run_on_threads(Survey& survey) { Threads(survey).run(); }

}  // namespace bouton::survey
