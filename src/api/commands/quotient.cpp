#include <algorithm>

#include "api/command.h"
#include "api/render.h"
#include "core/text.h"
#include "planner/notation.h"
#include "planner/quotients.h"

namespace bouton {
namespace {

constexpr std::size_t max_text_table = 24;
constexpr std::size_t max_json_table = 1024;
// Far enough for every period that is known, if the user names no heap.
constexpr std::int64_t usual_reach = 200;

std::string class_name(const Quotient& quotient, Quotient::Class member) {
  std::vector<std::string> heaps;
  for (const std::uint32_t heap : quotient.representatives[member])
    heaps.push_back(std::to_string(heap));
  return heaps.empty() ? "0" : join(heaps, "+");
}

std::vector<Quotient::Class> losing_classes(const Quotient& quotient) {
  std::vector<Quotient::Class> losing;
  for (Quotient::Class member = 0; member < quotient.order(); ++member) {
    if (quotient.losing[member]) losing.push_back(member);
  }
  return losing;
}

std::vector<std::vector<Quotient::Class>> products(const Quotient& quotient) {
  std::vector<std::vector<Quotient::Class>> table(quotient.order());
  for (Quotient::Class a = 0; a < quotient.order(); ++a) {
    for (Quotient::Class b = 0; b < quotient.order(); ++b) table[a].push_back(quotient.times(a, b));
  }
  return table;
}

Json quotient_json(const HeapQuotient& heaps) {
  const Quotient& quotient = heaps.quotient();
  Json growth = Json::array();
  for (const auto& step : heaps.growth())
    growth.push(Json().set("heap", step.heap).set("order", step.order));
  const auto& period = heaps.period();
  return Json()
      .set("order", quotient.order())
      .set("certified_to", heaps.largest_heap())
      .set("period", period ? Json(period->length) : Json())
      .set("preperiod", period ? Json(period->from) : Json())
      .set("growth", std::move(growth))
      .set("p_classes", losing_classes(quotient))
      .set("heap_classes", quotient.heap_classes)
      .set("representatives", quotient.representatives)
      .set("table", quotient.order() <= max_json_table ? Json(products(quotient)) : Json());
}

std::string table_text(const Quotient& quotient,
                       const std::vector<std::vector<Quotient::Class>>& rows, Grid grid,
                       const std::function<std::string(std::size_t)>& label) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    grid.rows.push_back({label(index)});
    for (const Quotient::Class member : rows[index])
      grid.rows.back().push_back(class_name(quotient, member));
  }
  return '\n' + to_text(grid);
}

std::string quotient_text(const HeapQuotient& heaps, bool with_table) {
  const Quotient& quotient = heaps.quotient();
  const auto& period = heaps.period();
  std::string text = fmt::format("Order {}, proved for any number of heaps ", quotient.order());
  text += period ? fmt::format(
                       "of any size.\nThe classes have period {} from heap {}, by the periodicity "
                       "theorem at heap {}.\n",
                       period->length, period->from, heaps.largest_heap())
                 : fmt::format("up to {}.\n", heaps.largest_heap());
  std::vector<std::string> words;
  for (const auto& step : heaps.growth())
    words.push_back(fmt::format("{}:{}", step.heap, step.order));
  text += wrap("Where it grows (heap:order): " + join(words, " "));
  words.clear();
  for (const Quotient::Class member : losing_classes(quotient))
    words.push_back(class_name(quotient, member));
  text += wrap(fmt::format("P-classes ({}), each named by a sum of heaps in it: {}", words.size(),
                           join(words, ", ")));

  const std::size_t width =
      period && period->length >= 5 && period->length <= 16 ? period->length : 10;
  const std::size_t last = period ? period->from + period->length - 1 : heaps.largest_heap();
  std::vector<std::vector<Quotient::Class>> rows(last / width + 1);
  for (std::size_t heap = 0; heap <= last; ++heap)
    rows[heap / width].push_back(quotient.heap_classes[heap]);
  text += table_text(quotient, rows, {.title = "The class of each heap"},
                     [&](std::size_t row) { return fmt::format("from {}:", row * width); });
  if (!with_table && quotient.order() > max_text_table) return text;
  Grid grid{.title = "The class of a sum", .header = {""}};
  for (Quotient::Class member = 0; member < quotient.order(); ++member)
    grid.header.push_back(class_name(quotient, member));
  return text + table_text(quotient, products(quotient), grid,
                           [&](std::size_t row) { return grid.header[row + 1]; });
}

int run(const Call& call) {
  const Family family = read_family(call.input(), call.registry());
  const Component& first = family.corner[0];
  const RulesetPtr rules = first.terms[0].rules;
  if (family.corner.size() > 1 || first.pass || !first.terms[0].heaps.empty() ||
      !HeapQuotient::applies_to(*rules)) {
    throw InputError(
        "quotient takes the bare name of a game on independent heaps, as in `quotient kayles --to "
        "40`");
  }
  const bool misere = !call.has("normal");
  HeapQuotient heaps(rules, misere, call.budget());
  try {
    heaps.extend_to(
        call.number("to", 0, INT64_MAX).value_or(heaps.digits().empty() ? 20 : usual_reach));
  } catch (const Cancelled&) {
    throw;
  } catch (const LimitError& error) {
    throw LimitError(fmt::format(
        "{}. The quotient is certified up to heap {}, where its order is {}: ask with --to {}",
        error.what(), heaps.largest_heap(), heaps.quotient().order(), heaps.largest_heap()));
  }
  if (call.has("table") && heaps.quotient().order() > max_json_table) {
    throw LimitError(fmt::format("the table is shown up to order {}", max_json_table));
  }
  const std::uint64_t order = heaps.quotient().order();
  if (call.json() ? order <= max_json_table : call.has("table")) {
    call.budget().expect_bytes(2 * order * order * sizeof(Json), "the table of sums");
  }
  if (call.json()) {
    call.write_json(quotient_json(heaps)
                        .set("ruleset", rules->spelling())
                        .set("convention", misere ? "misere" : "normal"));
  } else {
    call.write(fmt::format("The {} quotient of {}\n", misere ? "misère" : "normal-play",
                           rules->spelling()) +
               quotient_text(heaps, call.has("table")));
  }
  return 0;
}

}  // namespace

Command quotient_command() {
  return {.name = "quotient",
          .group = Group::theory,
          .usage = "RULESET",
          .summary = "The certified misère quotient of a game on heaps",
          .details =
              "Two sums of heaps share a class if no sum added to both tells them apart. The "
              "work stops early once the classes of an octal game are proved periodic.",
          .flags = {{"to", "N", "The largest heap (200 for an octal game unless told, else 20)."},
                    {"table", "", "Show the table of sums even if the order is above 24."},
                    {"normal", "", "Use normal play, where the classes are the Grundy values."}},
          .examples = {"quotient octal:0.75", "quotient nim --to 7"},
          .run = run};
}

}  // namespace bouton
