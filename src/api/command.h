// A command: its help, its flags, and how it runs. The command line, the page, Python and surveys
// all reach the engine through these. Each file in commands/ defines NAME_command().
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/error.h"
#include "bouton/json.h"
#include "bouton/request.h"
#include "planner/planner.h"

namespace bouton {

struct Flag {
  std::string name;   // without dashes: "max-moves"
  std::string value;  // what it takes, such as "N" or "grundy|outcome"; empty for a switch
  std::string help;
  char letter = 0;  // the short form, as in -o
};

// One running request.
class Call {
 public:
  Call(const Request& request, Planner& planner, Output& output)
      : request_(request), planner_(planner), output_(output) {}

  Planner& planner() const { return planner_; }
  Registry& registry() const { return planner_.registry(); }
  Budget& budget() const { return planner_.budget(); }
  Output& output() const { return output_; }
  const Request& request() const { return request_; }

  // The words after the command, joined by spaces.
  const std::string& input() const { return request_.input; }
  bool has(std::string_view flag) const;
  // The last value given for a flag. The typed forms refuse a bad one, naming the flag.
  std::optional<std::string> text(std::string_view flag) const;
  std::optional<std::int64_t> number(std::string_view flag, std::int64_t least,
                                     std::int64_t most) const;
  // One of `choices`; the first if the flag is absent.
  std::string choice(std::string_view flag, const std::vector<std::string>& choices) const;
  bool json() const { return has("json"); }
  bool misere() const { return has("misere"); }

  void write(std::string_view bytes) const { output_.write(bytes); }
  void write_json(const Json& value) const;  // one line

 private:
  const Request& request_;
  Planner& planner_;
  Output& output_;
};

enum class Group : std::uint8_t { play, explore, theory, run };

struct Command {
  std::string name;
  Group group = Group::explore;
  std::string usage;                  // what follows the name: "FAMILY"
  std::string summary;                // one line
  std::string details;                // a paragraph or two for --help
  std::vector<Flag> flags;            // besides the common ones
  std::vector<std::string> examples;  // shell lines, without `bouton`; the tests run them
  // Returns the exit status (0, or 1 for a counterexample), or throws an Error.
  std::function<int(const Call&)> run;
};

const std::vector<Command>& commands();
const Command* find_command(std::string_view name);
const std::vector<Flag>& common_flags();

// Applies the common flags (budgets, rules) and runs the command. Throws Error.
int execute(const Request& request, Planner& planner, Output& output);

// {"error": {"kind": ..., "message": ...}}, and the matching exit status.
Json error_json(const Error& error);
int exit_status(const Error& error);

}  // namespace bouton
