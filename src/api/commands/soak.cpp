#include "tools/soak/soak.h"

#include "api/command.h"
#include "core/reader.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::int64_t usual_count = 1000;
constexpr std::int64_t max_count = 1'000'000'000'000;
constexpr std::size_t max_kept_findings = 1000;

int run(const Call& call) {
  soak::Plan plan;
  for (const Text name : words(Text{call.input()})) plan.rulesets.emplace_back(name.text);
  plan.count = call.number("count", 1, max_count).value_or(usual_count);
  plan.seed = call.number("seed", 0, INT64_MAX).value_or(1);

  Json findings = Json::array();
  const soak::Tally tally = soak::run(plan, call.planner(), [&](const soak::Finding& found) {
    if (!call.json()) {
      call.write(
          fmt::format("{}{}: {}\n", found.position, found.misere ? " --misere" : "", found.fault));
    } else if (findings.items().size() < max_kept_findings) {
      findings.push(Json()
                        .set("position", found.position)
                        .set("convention", found.misere ? "misere" : "normal")
                        .set("fault", found.fault));
    }
  });
  if (call.json()) {
    Json json;
    json.set("searched", tally.searched).set("huge", tally.huge).set("skipped", tally.skipped);
    call.write_json(json.set("disagreements", tally.disagreements).set("findings", findings));
  } else {
    call.write(
        fmt::format("{} agree with search, {} with huge heaps are consistent, {} skipped: {}\n",
                    counted(tally.searched, "position"), tally.huge, tally.skipped,
                    counted(tally.disagreements, "disagreement")));
  }
  return tally.disagreements == 0 ? 0 : 1;
}

}  // namespace

Command soak_command() {
  return {.name = "soak",
          .group = Group::run,
          .usage = "[RULESET...]",
          .summary = "Hunt for wrong answers among random positions",
          .details =
              "Draws positions of the named rulesets, or of all, in sums, under a pass and in both "
              "conventions. Small ones are answered by the planner and by each engine alone, and "
              "compared with search, or with minimax in a game for points. For heaps near 2^31, "
              "2^32, 2^53 and 2^62 to 2^64, the answers "
              "about a position and its options must agree. The exit status is 1 after a "
              "disagreement. A long run needs a larger --time-limit.",
          .flags = {{"count", "N", "Draw this many positions (1000 unless told)."},
                    {"seed", "N", "The same seed draws the same positions (1 unless told)."}},
          .examples = {"soak --count 100", "soak wythoff moore --count 200 --seed 7"},
          .run = run};
}

}  // namespace bouton
