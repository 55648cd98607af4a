#include "api/flags.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "core/text.h"

namespace bouton {
namespace {

constexpr std::int64_t max_threads = 4096;
constexpr std::int64_t max_listed_moves = 100'000'000;

// A positive decimal number, and what follows it.
std::pair<double, std::string> amount_and_unit(const std::string& text) {
  if (text.empty() || text.find_first_of("0123456789.") != 0) return {0, {}};
  char* end = nullptr;
  const double amount = std::strtod(text.c_str(), &end);
  std::string unit;
  for (; *end != '\0'; ++end) {
    if (*end != ' ') unit += static_cast<char>(std::toupper(static_cast<unsigned char>(*end)));
  }
  return {std::min(amount, 1e18), unit};
}

double read_seconds(const std::string& text) {
  const auto [seconds, unit] = amount_and_unit(text);
  if (seconds > 0 && (unit.empty() || unit == "S")) return seconds;
  throw InputError("--time-limit takes a positive number of seconds, not " + quote(text));
}

std::uint64_t read_bytes(const std::string& text) {
  const auto [amount, unit] = amount_and_unit(text);
  const std::size_t power = unit.empty() ? std::string::npos : std::string("KMGT").find(unit[0]);
  const std::string rest = power == std::string::npos ? unit : unit.substr(1);
  const int shift = power == std::string::npos ? 0 : 10 * (static_cast<int>(power) + 1);
  const double bytes = std::min(amount * static_cast<double>(std::uint64_t{1} << shift), 1e18);
  if (bytes >= 1 && (rest.empty() || rest == "B" || rest == "IB"))
    return static_cast<std::uint64_t>(bytes);
  throw InputError("--memory-limit takes a size such as 500M or 2G, not " + quote(text));
}

}  // namespace

const std::vector<Flag>& common_flags() {
  static const std::vector<Flag> flags = {
      {"misere", "", "The player who makes the last move loses."},
      {"json", "", "Answer in JSON, errors included."},
      {"rule", "'NAME: ...'", "Define a ruleset in one line. May be repeated."},
      {"rules", "FILE", "Define the rulesets in a file."},
      {"rules-text", "TEXT", "The same, given the text of the file."},
      {"time-limit", "SECONDS", "Give up after this long (600 unless told)."},
      {"memory-limit", "SIZE", "Give up beyond this much memory, in K, M or G (4G unless told)."},
      {"threads", "N", "Use at most this many threads (one for each core unless told)."},
      {"checkpoint", "FILE", "Save long sequences and streamed tables there, and resume from it."},
      {"offset", "N", "The first index of a b-file."},
      {"max-moves", "N", "List at most this many moves (100 unless told; 1000 for Nim)."},
      {"stats", "", "Report the work done, in steps, which do not depend on the machine."},
      {"help", "", "Show the help.", 'h'},
      {"version", "", "Show the version."},
  };
  return flags;
}

std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> flags = command.flags;
  for (const Flag& common : common_flags()) {
    const auto same = [&](const Flag& own) { return own.name == common.name; };
    if (std::none_of(command.flags.begin(), command.flags.end(), same)) flags.push_back(common);
  }
  return flags;
}

void expect_flag(const Command& command, const std::string& name) {
  std::vector<std::string> names;
  for (const auto* flags : {&command.flags, &common_flags()}) {
    for (const Flag& flag : *flags) {
      if (flag.name == name) return;
      names.push_back(flag.name);
    }
  }
  const std::string guess = nearest(name, names);
  throw InputError(fmt::format("{} has no flag {}; {}", command.name, quote("--" + name),
                               guess.empty() ? fmt::format("see `bouton {} --help`", command.name)
                                             : fmt::format("did you mean --{}?", guess)));
}

Limits limits_of(const Call& call) {
  Limits limits;
  if (const auto text = call.text("time-limit")) limits.seconds = read_seconds(*text);
  if (const auto text = call.text("memory-limit")) limits.bytes = read_bytes(*text);
  limits.threads = static_cast<unsigned>(call.number("threads", 1, max_threads).value_or(0));
  return limits;
}

Flag effort_flag() {
  return {"effort", "quick|default|full",
          "How much work may fill in what a theorem leaves open: a twentieth of a second, about "
          "five seconds, or the whole budget."};
}

SolveOptions solve_options_of(const Call& call) {
  const std::string effort = call.choice("effort", {"default", "quick", "full"});
  SolveOptions options{.misere = call.misere(),
                       .search_only = call.choice("method", {"auto", "search"}) == "search",
                       .brief = call.has("brief"),
                       .effort = effort == "quick"  ? Effort::quick
                                 : effort == "full" ? Effort::full
                                                    : Effort::standard};
  if (const auto most = call.number("max-moves", 0, max_listed_moves)) {
    options.max_moves = static_cast<std::size_t>(*most);
  }
  return options;
}

}  // namespace bouton
