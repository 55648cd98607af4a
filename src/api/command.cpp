#include "api/command.h"

#include <sys/stat.h>

#include <algorithm>
#include <tuple>

#include "api/flags.h"
#include "api/guarded.h"
#include "api/help.h"
#include "core/files.h"
#include "core/reader.h"
#include "core/text.h"
#include "core/text_file.h"
#include "planner/user_rules.h"

namespace bouton {

// Written by the build, from the files in commands/.
std::vector<Command> built_in_commands();

namespace {

const Command& command_named(const std::string& name) {
  if (const Command* command = find_command(name)) return *command;
  std::vector<std::string> names;
  for (const Command& command : commands()) names.push_back(command.name);
  const std::string guess = nearest(name, names);
  throw InputError(fmt::format("there is no command {}{}", quote(name),
                               guess.empty() ? "" : "; did you mean " + guess + "?"));
}

void define_user_rules(const Request& request, Planner& planner) {
  for (const Command& command : commands()) planner.registry().reserve(command.name);
  for (const auto& [name, value] : request.flags) {
    if (name == "rule" || name == "rules-text") define_rules(planner, value);
    if (name == "rules") define_rules(planner, decode_text(read_file(value)), value);
  }
}

// Changes whenever the file is replaced; empty if there is none.
std::optional<std::tuple<ino_t, off_t, time_t>> version_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return std::tuple(status.st_ino, status.st_size, status.st_mtime);
}

// A user who counts on --checkpoint must hear if nothing was saved.
int run_with_checkpoint(const Command& command, const Call& call) {
  const std::string& path = call.budget().checkpoint;
  const auto before = version_of(path);
  const auto note_if_unused = [&] {
    if (version_of(path) != before) return;
    call.output().note(before
                           ? "The checkpoint was left as it was: this run had nothing to add to it."
                           : "No checkpoint was written: only sequences, and table, find and count "
                             "over games of cones, have one.");
  };
  try {
    const int status = command.run(call);
    note_if_unused();
    return status;
  } catch (const LimitError&) {
    note_if_unused();
    throw;
  }
}

}  // namespace

bool Call::has(std::string_view flag) const { return text(flag).has_value(); }

std::optional<std::string> Call::text(std::string_view flag) const {
  const auto found = std::find_if(request_.flags.rbegin(), request_.flags.rend(),
                                  [&](const auto& given) { return given.first == flag; });
  return found == request_.flags.rend() ? std::nullopt : std::optional(found->second);
}

std::optional<std::int64_t> Call::number(std::string_view flag, std::int64_t least,
                                         std::int64_t most) const {
  const std::optional<std::string> given = text(flag);
  if (!given) return std::nullopt;
  try {
    const bool negative = least < 0 && given->starts_with('-');
    const BigInt size = read_number({std::string_view(*given).substr(negative ? 1 : 0)});
    const BigInt value = negative ? -size : size;
    if (value >= least && value <= most) return value.small();
  } catch (const InputError& error) {
    throw InputError(fmt::format("--{}: {}", flag, error.what()));
  }
  throw InputError(
      fmt::format("--{} must be from {} to {}, not {}", flag, least, most, quote(*given)));
}

std::string Call::choice(std::string_view flag, const std::vector<std::string>& choices) const {
  std::string given = text(flag).value_or(choices[0]);
  if (std::find(choices.begin(), choices.end(), given) != choices.end()) return given;
  throw InputError(
      fmt::format("--{} must be one of {}, not {}", flag, join(choices, ", "), quote(given)));
}

void Call::write_json(const Json& value) const { write(value.dump() + '\n'); }

const std::vector<Command>& commands() {
  static const std::vector<Command> all = built_in_commands();
  return all;
}

const Command* find_command(std::string_view name) {
  const auto found = std::find_if(commands().begin(), commands().end(),
                                  [&](const Command& command) { return command.name == name; });
  return found == commands().end() ? nullptr : &*found;
}

int execute(const Request& request, Planner& planner, Output& output) {
  const Command& command = command_named(request.command);
  for (const auto& flag : request.flags) expect_flag(command, flag.first);
  const Call call(request, planner, output);
  if (call.has("version")) {
    call.write("bouton " BOUTON_VERSION "\n");
    return 0;
  }
  if (call.has("help") && command.name != "help") {
    call.write(help_text(command));
    return 0;
  }
  planner.budget().start(limits_of(call));
  planner.budget().checkpoint = call.text("checkpoint").value_or("");
  return guarded(planner, [&] {
    define_user_rules(request, planner);
    const std::uint64_t before = planner.budget().steps();
    const int status =
        call.has("checkpoint") ? run_with_checkpoint(command, call) : command.run(call);
    if (call.has("stats")) output.note(fmt::format("{} steps", planner.budget().steps() - before));
    return status;
  });
}

Json error_json(const Error& error) {
  const char* kind = error.kind() == ErrorKind::input   ? "input"
                     : error.kind() == ErrorKind::limit ? "limit"
                                                        : "io";
  return Json().set("error", Json().set("kind", kind).set("message", error.what()));
}

int exit_status(const Error& error) { return 2 + static_cast<int>(error.kind()); }

}  // namespace bouton
