#include "api/survey/survey.h"

#include <sys/stat.h>

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <unordered_set>

#include "api/family_flags.h"
#include "api/flags.h"
#include "api/survey/csv.h"
#include "core/files.h"
#include "core/text.h"
#include "core/text_file.h"

namespace bouton::survey {
namespace {

constexpr int limit_exit = 3;

// Flags that change answers become part of each job's text, so that a result is never taken for
// that of another question. Budgets change no answer, and may differ from run to run.
std::string inherited_flags(const Call& call) {
  const std::vector<std::string> names = {"misere",     "rule",      "rules",
                                          "rules-text", "max-moves", "offset"};
  std::string text;
  for (const auto& [name, value] : call.request().flags) {
    if (std::find(names.begin(), names.end(), name) == names.end()) continue;
    if (value == "-") throw InputError(fmt::format("--{}: jobs cannot read standard input", name));
    text += " --" + name + (name == "misere" ? "" : ' ' + as_word(value));
  }
  // A fault in them should stop the survey, not fill its file with errors.
  Planner planner;
  StringOutput ignored;
  execute(Request::from_words(split_words("solve 0" + text)), planner, ignored);
  return text;
}

JobList read_jobs(const Call& call) {
  if (call.input().empty()) {
    throw InputError("name a file of jobs, as in `bouton survey jobs.txt -o results.jsonl`");
  }
  const std::string text = decode_text(read_file(call.input()));
  if (text.starts_with(record_opening)) {
    throw InputError(
        fmt::format("{} holds results, not jobs; --csv converts them", quote(call.input())));
  }
  JobList jobs(text);
  if (jobs.size() == 0) throw InputError(fmt::format("{} holds no jobs", quote(call.input())));
  return jobs;
}

bool same_file(const std::string& one, const std::string& other) {
  struct stat a{};
  struct stat b{};
  return stat(one.c_str(), &a) == 0 && stat(other.c_str(), &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

void convert(const Call& call) {
  const std::string path = *call.text("csv");
  if (!call.input().empty()) throw InputError("--csv converts results, and takes no file of jobs");
  if (const auto output = call.text("output"); output && same_file(*output, path)) {
    throw InputError("the CSV would overwrite the results; give -o another name");
  }
  if (call.json() && !call.has("output")) {
    throw InputError("--json and --csv both claim the output; send the CSV to a file with -o");
  }
  std::vector<std::string> columns;
  if (const auto names = call.text("columns")) {
    for (const Text name : split({*names}, ',')) columns.emplace_back(name.text);
  }
  deliver(call, [&](Writer& out) {
    if (write_csv(path, columns, out, call.budget())) {
      call.output().note("The last line of the results is unfinished, and was left out.");
    }
  });
}

void refuse_misplaced_flags(const Call& call) {
  if (call.has("checkpoint")) {
    throw InputError("a survey resumes from its results; --checkpoint belongs in a job's line");
  }
  if (call.has("csv")) return;
  if (call.has("columns")) throw InputError("--columns chooses the columns of --csv");
  if (call.text("output").value_or("").ends_with(".csv")) {
    throw InputError(
        "results are JSON lines: write them with -o results.jsonl, then convert them with "
        "`bouton survey --csv results.jsonl -o results.csv`");
  }
}

}  // namespace

Survey::Survey(const Call& call)
    : call_(call),
      limits_(limits_of(call)),
      inherited_(inherited_flags(call)),
      jobs_(read_jobs(call)),
      done_(jobs_.size()) {
  limits_.threads = 1;
  const std::string path = call.text("output").value_or("-");
  if (path == "-") return;
  file_.emplace(path);
  resume();
}

// Jobs are matched by their text, so the list may be extended or reordered between runs.
void Survey::resume() {
  std::unordered_multimap<std::string, std::int64_t> exits;
  std::unordered_set<std::string> listed;
  const bool retry = call_.has("retry");
  for (std::uint64_t index = 0; retry && index < jobs_.size(); ++index) {
    call_.budget().step(50);
    listed.insert(text_of(index));
  }
  const auto keep = [&](const Json& record) {
    const std::string& text = record["job"].as_string();
    const std::int64_t exit = record["exit"].as_int();
    if (exit > 1 && listed.contains(text)) return false;
    exits.emplace(text, exit);
    return true;
  };
  if (file_->review(keep, call_.budget())) {
    call_.output().note("The last line of the results was torn, and has been removed.");
  }
  for (std::uint64_t index = 0; !exits.empty() && index < jobs_.size(); ++index) {
    call_.budget().step(50);
    const auto found = exits.find(text_of(index));
    if (found == exits.end()) continue;
    done_[index] = true;
    ++earlier_;
    count(found->second);
    exits.erase(found);
  }
  if (!exits.empty()) {
    call_.output().note(fmt::format("The results also hold {} not in this list, left as found.",
                                    counted(exits.size(), "job")));
  }
}

std::optional<Job> Survey::next() {
  while (cursor_ < jobs_.size() && done_[cursor_]) ++cursor_;
  if (cursor_ == jobs_.size()) return std::nullopt;
  const std::uint64_t index = cursor_++;
  return Job{index, text_of(index), limits_};
}

void Survey::count(std::int64_t exit) {
  ++(exit <= 1 ? answered_ : exit == limit_exit ? over_budget_ : failed_);
}

void Survey::record(const Record& record) {
  file_ ? file_->append(record.line) : call_.write(record.line);
  ++finished_;
  count(record.exit);
}

void Survey::show_progress() const {
  const std::uint64_t done = earlier_ + finished_;
  call_.budget().progress(fmt::format("{} of {} jobs", done, jobs_.size()), done, jobs_.size());
}

void Survey::conclude() {
  const std::string summary = fmt::format(
      "{}: {} answered, {} over budget, {} failed.{}", counted(jobs_.size(), "job"), answered_,
      over_budget_, failed_,
      earlier_ > 0 ? fmt::format(" {} done earlier, {} now.", earlier_, finished_) : "");
  if (!file_) return call_.output().note(summary);
  file_->sync();
  if (!call_.json()) return call_.write(summary + '\n');
  Json json;
  json.set("file", call_.text("output")).set("jobs", jobs_.size()).set("earlier", earlier_);
  json.set("answered", answered_).set("over_budget", over_budget_).set("failed", failed_);
  call_.write_json(json);
}

int run(const Call& call, const Crew& crew) {
  refuse_misplaced_flags(call);
  if (call.has("csv")) {
    convert(call);
    return 0;
  }
  // The limits are those of each job. The survey itself may take weeks.
  Limits unlimited = limits_of(call);
  unlimited.seconds = std::numeric_limits<double>::infinity();
  unlimited.bytes = std::numeric_limits<std::uint64_t>::max();
  call.budget().start(unlimited);
  Survey survey(call);
  try {
    crew(survey);
  } catch (const Cancelled&) {
    if (call.has("output")) {
      call.output().note(fmt::format("{} left; the same command resumes the survey.",
                                     counted(survey.unfinished(), "job")));
    }
    throw;
  }
  survey.conclude();
  return 0;
}

}  // namespace bouton::survey
