// `move-set`: the moves that a game cannot do without, and whether they are enough.
#include "tools/move_set.h"

#include "api/command.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::size_t max_shown_moves = 200;

std::string moves_in_words(const std::vector<State>& moves) {
  std::vector<std::string> shown;
  for (const State& move : moves) {
    if (shown.size() == max_shown_moves) return join(shown, " ") + " ... (--json lists them all)";
    shown.push_back("(" + join(move, ",") + ")");
  }
  return join(shown, " ");
}

std::string to_text(const MoveSetReport& report, const Family& family) {
  std::string text = fmt::format("{}\n{}, as the amounts taken:\n{}", to_string(family),
                                 counted(report.necessary.size(), "necessary move"),
                                 wrap(moves_in_words(report.necessary), 2));
  if (!report.gap)
    return text + "They suffice, so within this box they are the minimum move set.\n";
  return text +
         wrap(fmt::format("They do not suffice, so within this box there is no minimum move set: "
                          "from {}, value {} needs one of {}, but none of those is necessary.",
                          join(report.gap->position, " "), report.gap->value,
                          moves_in_words(report.gap->moves)));
}

Json to_json(const MoveSetReport& report, const Family& family) {
  Json gap;
  if (report.gap) {
    gap.set("position", to_string(member(family, report.gap->position)))
        .set("value", BigInt(report.gap->value))
        .set("moves", report.gap->moves);
  }
  return Json()
      .set("family", to_string(family))
      .set("minimum", !report.gap)
      .set("necessary", report.necessary)
      .set("gap", gap);
}

int run(const Call& call) {
  Family family = read_family(call.input(), call.registry());
  family.misere = family.misere || call.misere();
  const MoveSetReport report = necessary_moves(family, call.has("symmetric"), call.budget());
  if (call.json()) {
    call.write_json(to_json(report, family));
  } else {
    call.write(to_text(report, family));
  }
  return 0;
}

}  // namespace

Command move_set_command() {
  return {
      .name = "move-set",
      .group = Group::theory,
      .usage = "FAMILY",
      .summary = "Test whether a game's values have a minimum move set",
      .details =
          "A move is necessary if it is the only way from some position to some smaller value. "
          "If the necessary moves alone give the same Grundy values, they are the minimum move "
          "set. The answer holds for the given box, and proves nothing beyond it. For a "
          "mixed-radix base use :max, which has every move that keeps the values.",
      .flags = {{"symmetric", "", "consider only move sets that treat the heaps alike"}},
      .examples = {"move-set mixed-radix:3,2:max 0..11 0..11",
                   "move-set mixed-radix:2,3,2:max 0..11 0..11 --symmetric"},
      .run = run,
  };
}

}  // namespace bouton
