#include "api/survey/job.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "api/command.h"
#include "api/survey/jobs.h"
#include "api/survey/results.h"
#include "core/memory_meter.h"
#include "core/text.h"

namespace bouton::survey {
namespace {

constexpr std::size_t max_answer_bytes = std::size_t{4} << 20;

class Answer final : public Output {
 public:
  void write(std::string_view bytes) override {
    if (text.size() + bytes.size() > max_answer_bytes) {
      throw LimitError(
          fmt::format("a job's answer may have at most {}; give the job its own -o FILE",
                      bytes_in_words(max_answer_bytes)));
    }
    text.append(bytes);
  }
  void note(std::string_view sentence) override { notes.emplace_back(sentence); }

  std::string text;
  std::vector<std::string> notes;
};

Request request_of(const Job& job) {
  Request request = Request::from_words(split_words(job.text));
  if (request.command == "survey" || request.command == "play") {
    throw InputError(fmt::format("`{}` cannot be a job of a survey", request.command));
  }
  for (const auto& [name, value] : request.flags) {
    if (value == "-" && name != "output") {
      throw InputError(fmt::format("--{}: a job cannot read standard input", name));
    }
  }
  // The last value of a flag counts, so the job's own come after these.
  request.flags.insert(request.flags.begin(),
                       {{"time-limit", fmt::format("{}", job.limits.seconds)},
                        {"memory-limit", std::to_string(job.limits.bytes)},
                        {"threads", std::to_string(job.limits.threads)}});
  return request;
}

// A job that asks for some other format gets it, as a string.
bool answers_in_json(const Call& call) {
  if (call.request().command == "help" || call.has("help") || call.has("version")) return false;
  return call.json() || call.has("output") || call.text("format").value_or("json") == "json";
}

// The JSON of an answer. Commands that write one object a line give a list, even of one or none.
std::string result_of(const Call& call, std::string text, bool json) {
  if (text.ends_with('\n') && json) text.pop_back();
  if (!json || (!text.empty() && text[0] != '{')) return Json(std::move(text)).dump();
  const bool list = (call.request().command == "find" && !call.has("output")) ||
                    call.has("batch") || text.empty() || text.find('\n') != std::string::npos;
  std::replace(text.begin(), text.end(), '\n', ',');
  return list ? '[' + text + ']' : text;
}

struct Attempt {
  int exit = 0;
  std::string field;  // "result" or "error"
  std::string json;
};

Attempt failure(const Error& error) {
  return {exit_status(error), "error", error_json(error)["error"].dump()};
}

Attempt attempt(const Job& job, const std::atomic<bool>& stop, Answer& answer) {
  try {
    Planner planner;
    const MemoryMeter meter(planner.budget(), MemoryMeter::Scope::thread);
    planner.budget().on_progress = [&](const Progress&) {
      if (stop) planner.budget().cancel();
    };
    Request request = request_of(job);
    const Call call(request, planner, answer);
    const bool json = answers_in_json(call);
    if (json) request.flags.emplace_back("json", "");
    const int exit = execute(request, planner, answer);
    return {exit, "result", result_of(call, std::move(answer.text), json)};
  } catch (const Error& error) {
    return failure(error);
  } catch (const std::exception& error) {
    return failure(LimitError(fmt::format("the job broke down: {}", error.what())));
  }
}

}  // namespace

Record run_job(const Job& job, const std::atomic<bool>& stop) {
  const auto start = std::chrono::steady_clock::now();
  Answer answer;
  const Attempt outcome = attempt(job, stop, answer);
  if (stop) throw Cancelled();
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;

  Json head;
  head.set("version", format_version).set("index", job.index).set("job", job.text);
  head.set("exit", outcome.exit).set("seconds", std::round(spent.count() * 1000) / 1000);
  if (!answer.notes.empty()) head.set("notes", answer.notes);
  // The answer is JSON already, so it is spliced in rather than parsed again.
  std::string line = head.dump();
  line.pop_back();
  return {outcome.exit, fmt::format("{},\"{}\":{}}}\n", line, outcome.field, outcome.json)};
}

}  // namespace bouton::survey
