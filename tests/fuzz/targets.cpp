// No input may name a file: text that could is dropped, and the readers of files are given one in a
// temporary folder.
#include "targets.h"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "api/flags.h"
#include "core/checkpoint.h"
#include "core/files.h"
#include "core/text_file.h"
#include "core/unicode.h"
#include "planner/batch.h"
#include "planner/formulas.h"
#include "planner/user_rules.h"
#include "rulesets/shared/graph_text.h"

namespace bouton::fuzz {
namespace {

constexpr std::uint64_t steps_per_input = 50'000;

class ScratchFile {
 public:
  ScratchFile() : folder_(std::filesystem::temp_directory_path() / "bouton-fuzz-XXXXXX") {
    if (mkdtemp(folder_.data()) == nullptr) std::abort();
  }
  ~ScratchFile() { std::filesystem::remove_all(folder_); }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;

  std::string path() const { return folder_ + "/input"; }
  void write(std::string_view bytes) const { std::ofstream(path(), std::ios::binary) << bytes; }

 private:
  std::string folder_;
};

const ScratchFile& scratch() {
  static const ScratchFile file;
  return file;
}

// A graph game reads the file named after an @.
bool may_name_file(std::string_view text) { return normalize(text).find('@') != std::string::npos; }

// Building the registry costs more than most inputs do, so it is kept until one adds a rule to it.
Planner& clean_planner() {
  static auto planner = std::make_unique<Planner>();
  static const std::size_t built_in = planner->registry().descriptions().size();
  if (planner->registry().descriptions().size() != built_in) planner = std::make_unique<Planner>();
  planner->forget();
  planner->budget().checkpoint.clear();
  planner->budget().start({.seconds = 1, .bytes = 64 << 20, .threads = 1});
  return *planner;
}

// A solver that gives up early.
struct Solver {
  int run(Request request) {
    request.flags.insert(request.flags.end(),
                         {{"time-limit", "1"}, {"memory-limit", "64M"}, {"threads", "1"}});
    StringOutput output;
    return execute(request, planner, output);
  }

  Planner& planner = clean_planner();
  Allowance allowance{planner.budget(), steps_per_input};
};

void expect_same(const std::string& printed, const std::string& again) {
  if (printed == again) return;
  std::cerr << printed << "\ncomes back as\n" << again << '\n';
  std::abort();
}

void notation(std::string_view bytes) {
  if (may_name_file(bytes)) return;
  Solver solver;
  Registry& registry = solver.planner.registry();
  if (bytes.find("..") != std::string::npos) to_string(read_family(bytes, registry));
  const Reading reading = read_position(bytes, registry);
  const std::string printed = to_string(reading.position);
  try {
    expect_same(printed, to_string(read_position(printed, registry).position));
  } catch (const InputError& error) {
    expect_same(printed, error.what());
  }
  to_text(solver.planner.solve(reading.position, {.misere = reading.misere, .max_moves = 3}));
}

void batch(std::string_view bytes) {
  const std::string text = decode_text(std::string(bytes));
  if (may_name_file(text)) return;
  BatchReader reader(text, clean_planner().registry());
  for (BatchLine line; reader.next(line);) reader.read(line);
}

void rules(std::string_view bytes) {
  if (may_name_file(bytes)) return;
  Solver solver;
  Planner& planner = solver.planner;
  const std::size_t built_in = planner.registry().descriptions().size();
  define_rules(planner, bytes);
  if (planner.registry().descriptions().size() == built_in) return;
  const RulesetPtr game = planner.ruleset(planner.registry().descriptions().back().name);
  for (const Heaps& heaps : {Heaps{5}, Heaps{3, 4}, Heaps{2, 3, 1}}) {
    if (game->objection(heaps).empty()) planner.solve(position_of(game->term(heaps)), {});
  }
}

void formula(std::string_view bytes) {
  if (may_name_file(bytes)) return;
  Solver solver;
  const Formula read = read_formula(solver.planner, bytes, 3, "the input");
  read.text();
  std::array<std::int64_t, 4> line{};
  for (const State& point : {State{3, 5, 7}, State{0, 1, 0}, State{1LL << 61, 2, 1LL << 32}}) {
    const bool fast = read.values_along(point, 1, line);
    const BigInt value = read.value(to_heaps(point));
    if (fast) expect_same(value.str(), std::to_string(line[0]));
  }
}

void request(std::string_view bytes) {
  const Request parsed = Request::from_json(Json::parse(bytes));
  const Command* command = find_command(parsed.command);
  // Commands of this group run other commands, which could name files.
  if (command == nullptr || command->group == Group::run || may_name_file(parsed.input)) return;
  for (const auto& [name, value] : parsed.flags) {
    if (may_name_file(value)) return;
    for (const Flag& flag : flags_of(*command)) {
      if (flag.name == name && flag.value.find("FILE") != std::string::npos) return;
    }
  }
  Solver().run(parsed);
}

void bfile(std::string_view bytes) {
  scratch().write(bytes);
  Solver().run({"check", "kayles", {{"bfile", scratch().path()}}});
}

void graph(std::string_view bytes) {
  scratch().write(bytes);
  const std::string parameter = "@" + scratch().path();
  const Text text{parameter};
  print_edges(read_graph({&text, 1}, bytes.size() % 2 == 0));
}

// A genuine checkpoint, and the request that resumes from it.
struct Saved {
  Saved(const std::string& command, const std::string& first, const std::string& later)
      : resume{command, later, {{"checkpoint", scratch().path()}}} {
    std::filesystem::remove(scratch().path());
    Planner planner;
    StringOutput output;
    execute({command, first, resume.flags}, planner, output);
    file = read_file(scratch().path());
    const std::size_t start = file.find('\n') + 1;
    job = file.substr(start, file.find('\n', start) - start);
    state = Checkpoint(planner.budget(), job).load().value_or("");
  }

  Request resume;
  std::string file;
  std::string job;
  std::string state;
};

// Each three bytes are a place and its new value. A place beyond the end cuts the text short.
std::string edited(std::string text, std::string_view edits) {
  for (; edits.size() >= 3 && !text.empty(); edits.remove_prefix(3)) {
    const auto byte = [&](std::size_t at) {
      return std::size_t{static_cast<std::uint8_t>(edits[at])};
    };
    const std::size_t place = (byte(0) + 256 * byte(1)) % (text.size() + 8);
    if (place < text.size()) {
      text[place] = edits[2];
    } else {
      text.resize(text.size() * byte(2) / 256);
    }
  }
  return text;
}

// The first byte chooses a checkpoint and the rest damage it. The checksum is mostly made right
// again, or nothing behind it would ever be reached.
void checkpoint(std::string_view bytes) {
  static const std::vector<Saved> all = {
      {"table", "officers 0..200", "officers 0..260"},
      {"table", "grundy 0..200", "grundy 0..260"},
      {"table", "subtraction:squares 0..200", "subtraction:squares 0..260"},
      {"table", "octal:0.161 0..60", "octal:0.161 0..80"},
      {"count", "pass nim 0..5 0..6 0..7", "pass nim 0..9 0..6 0..7"}};
  if (bytes.empty()) return;
  const std::size_t choice = static_cast<std::uint8_t>(bytes[0]);
  const Saved& saved = all[choice % all.size()];
  Solver solver;
  if (choice < 224) {
    solver.planner.budget().checkpoint = scratch().path();
    Checkpoint(solver.planner.budget(), saved.job).save({edited(saved.state, bytes.substr(1))});
  } else {
    scratch().write(edited(saved.file, bytes.substr(1)));
  }
  solver.run(saved.resume);
}

}  // namespace

Target target_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Target>, 8> targets = {
      {{"notation", notation},
       {"batch", batch},
       {"rules", rules},
       {"formula", formula},
       {"request", request},
       {"bfile", bfile},
       {"graph", graph},
       {"checkpoint", checkpoint}}};
  for (const auto& [known, target] : targets) {
    if (known == name) return target;
  }
  return nullptr;
}

}  // namespace bouton::fuzz
