// The engine in a Web Worker: one function that takes a request as JSON and answers in JSON.
#include <emscripten.h>

#include <memory>
#include <string>

#include "api/command.h"

// Supplied by the worker, through host.js.
extern "C" void bouton_progress(const char* task, double done, double total);

namespace bouton {
namespace {

void report(const Progress& progress) {
  bouton_progress(std::string(progress.task).c_str(), static_cast<double>(progress.done),
                  static_cast<double>(progress.total));
}

// Keeps one planner, with all that it has computed, for as long as the user's rules stay the same.
// A fresh one also forgets the names that the rule editor passes through as they are typed.
class Session {
 public:
  Json answer(const char* text) {
    try {
      const Json request = Json::parse(text);
      StringOutput output;
      execute(Request::from_json(request), planner_for(request["rules-text"].dump()), output);
      return Json().set("output", std::move(output.text));
    } catch (const Error& error) {
      return error_json(error);
    }
  }

 private:
  Planner& planner_for(const std::string& rules) {
    if (!planner_ || rules != rules_) {
      planner_ = std::make_unique<Planner>();
      planner_->budget().on_progress = report;
      rules_ = rules;
    }
    return *planner_;
  }

  std::unique_ptr<Planner> planner_;
  std::string rules_;
};

}  // namespace
}  // namespace bouton

// Returns {"output": what the command printed} or {"error": ...}, valid until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* bouton_call(const char* request) {
  static bouton::Session session;
  static std::string reply;
  reply = session.answer(request).dump();
  return reply.c_str();
}
