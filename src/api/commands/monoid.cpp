#include "tools/folds/monoid.h"

#include <algorithm>

#include "api/command.h"
#include "api/render.h"
#include "core/text.h"
#include "tools/tabulate.h"

namespace bouton {
namespace {

constexpr std::uint64_t max_members = 256;
constexpr std::size_t max_text_table = 32;

// In the order of the enumerations.
std::vector<std::string> sum_names() { return {"conway", "selective", "conjunctive"}; }
std::vector<std::string> fold_names() {
  return {"outcome", "misere", "grundy", "birthday", "remoteness", "misere-value"};
}

template <typename Enum>
Enum chosen(const std::string& name, const std::vector<std::string>& names) {
  return static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
}

struct Members {
  std::vector<Form> forms;
  std::vector<std::string> names;
};

Members read_members(const Call& call, Folds& folds) {
  Members members;
  if (const auto day = call.number("day", 0, 3)) {
    if (!call.input().empty()) throw InputError("give a family or --day, not both");
    members.forms = folds.forms.born_by(static_cast<int>(*day));
    std::map<Form, std::string> names;
    for (const Form form : members.forms) {
      std::vector<std::string> options;
      for (const Form option : folds.forms.options(form)) options.push_back(names[option]);
      const std::string last = folds.definitions(form).back();
      members.names.push_back(names[form] = last[0] == '*' ? last : "{" + join(options, ",") + "}");
    }
    return members;
  }
  const Family family =
      read_family(call.input().empty() ? "nim 0..3" : call.input(), call.registry());
  if (family.axes.empty())
    throw InputError("monoid takes a family with a range, such as `nim 0..3`");
  const Box box(family);
  if (box.cells > max_members)
    throw LimitError(fmt::format("a monoid is built from at most {} positions", max_members));
  for (std::uint64_t cell = 0; cell < box.cells; ++cell) {
    const Position position = position_at(family, box.steps_of(cell));
    const auto legal = [](const Term& term) { return term.rules->objection(term.heaps).empty(); };
    const auto all_legal = [&](const Component& part) {
      return std::all_of(part.terms.begin(), part.terms.end(), legal);
    };
    if (!std::all_of(position.begin(), position.end(), all_legal)) continue;
    members.forms.push_back(folds.forms.of(position));
    members.names.push_back(to_string(position));
  }
  return members;
}

std::string table_text(const Monoid& monoid) {
  if (monoid.classes.size() > max_text_table)
    return "\nThe table is too wide to print; --json has it.\n";
  Grid grid{.title = "The class of a sum (? is none of these)", .header = {""}};
  for (std::size_t index = 0; index < monoid.classes.size(); ++index) {
    grid.header.push_back(std::to_string(index));
    auto& row = grid.rows.emplace_back(1, std::to_string(index));
    for (const auto& product : monoid.table[index])
      row.push_back(product ? std::to_string(*product) : "?");
  }
  return '\n' + to_text(grid) +
         (monoid.is_xor ? "\nThe table is XOR: each class is one Grundy value.\n" : "");
}

int run(const Call& call) {
  const std::string sum = call.choice("sum", sum_names());
  std::string fold = call.choice("of", fold_names());
  if (call.misere() && fold == "outcome") fold = "misere";
  const MonoidQuestion question{chosen<SumKind>(sum, sum_names()), chosen<Fold>(fold, fold_names()),
                                static_cast<int>(call.number("parts", 1, 8).value_or(2)),
                                static_cast<int>(call.number("contexts", 1, 8).value_or(2))};
  Folds& folds = Folds::of(call.planner());
  const Members members = read_members(call, folds);
  const Monoid monoid = bouton_monoid(members.forms, question, folds);

  Json classes = Json::array();
  std::string list;
  for (const Monoid::Class& each : monoid.classes) {
    std::vector<std::string> parts;
    for (const std::size_t member : each.members) parts.push_back(members.names[member]);
    const std::string value = question.fold > Fold::misere ? std::to_string(each.value)
                              : each.value == 0            ? "P"
                                                           : "N";
    list +=
        fmt::format("  {}: {}  ({} {})\n", classes.items().size(), join(parts, " + "), fold, value);
    classes.push(Json()
                     .set("representative", join(parts, " + "))
                     .set("value", value)
                     .set("grundy", each.grundy));
  }
  if (call.json()) {
    const std::uint64_t order = monoid.classes.size();
    call.budget().expect_bytes(2 * order * order * sizeof(Json), "the table of sums");
    call.write_json(Json()
                        .set("sum", sum)
                        .set("of", fold)
                        .set("order", monoid.classes.size())
                        .set("lower_bound", true)
                        .set("xor", monoid.is_xor)
                        .set("classes", classes)
                        .set("table", monoid.table));
    return 0;
  }
  call.write(wrap(fmt::format("The Bouton monoid for the {} sum and the {} has at least {} "
                              "classes. This is a lower bound: sums of up "
                              "to {} members were tried beside sums of up to {}.",
                              sum, fold == "misere" ? "misère outcome" : fold,
                              monoid.classes.size(), question.parts, question.contexts)) +
             '\n' + list + table_text(monoid));
  return 0;
}

}  // namespace

Command monoid_command() {
  return {
      .name = "monoid",
      .group = Group::theory,
      .usage = "[FAMILY]",
      .summary = "What must be known of the parts of a sum: its Bouton monoid",
      .details =
          "Groups sums of the family's members (Nim heaps 0 to 3 unless told) by their "
          "values alone and beside other sums. The number of classes is a lower bound.",
      .flags = {{"sum", join(sum_names(), "|"),
                 "Move in exactly one part, in one or both, or in both."},
                {"of", join(fold_names(), "|"), "The value to be known."},
                {"parts", "R", "Classify sums of up to R members (2 unless told).", 'r'},
                {"contexts", "S", "Try them beside sums of up to S members (2 unless told).", 's'},
                {"day", "D", "In place of a family, all the games born by day D (at most 3)."}},
      .examples = {"monoid nim 0..3", "monoid --day 3 --sum conjunctive"},
      .run = run};
}

}  // namespace bouton
