#include "api/family_flags.h"
#include "core/text.h"
#include "formats/sheet.h"
#include "planner/formulas.h"
#include "tools/columns.h"

namespace bouton {
namespace {

constexpr std::int64_t max_row_length = 1'000'000;

std::vector<std::string> formats() {
  return {"text", "csv", "json", "npy", "bfile", "terms", "latex"};
}

Sheet make_sheet(const Selection& selection, const Column& column, Planner& planner) {
  Listing listing = list_column(column, selection, planner,
                                selection.job("table of " + column.name, planner.budget()));
  Table& table = listing.table;
  const bool outcomes = column.quantity == Quantity::outcome;
  const char* legend = outcomes ? " (N: the player to move wins; P: the player to move loses)" : "";
  return {.heading = fmt::format("{}\n{}{}\n{}\n", family_line(selection), column.title, legend,
                                 method_line(table.method)),
          .caption = fmt::format("{} of {}{}", column.title,
                                 selection.family.misere ? "misere " : "", family_text(selection)),
          .fields = family_fields(selection, table.method),
          .of = column.name,
          .outcomes = outcomes,
          .names = selection.sizes ? std::vector<std::string>{"position"}
                                   : range_names(table.box.sides.size()),
          .corner = table.box.corner,
          .sides = table.box.sides,
          .cells = std::move(table.cells),
          .spelt = std::move(table.spelt),
          .positions = std::move(listing.positions)};
}

int run(const Call& call) {
  const Selection selection = read_selection(call);
  const Column& column = read_column(call, selection.family.misere);
  const std::string format = read_format(call, formats());
  const TermOptions terms{format == "bfile", read_offset(call),
                          read_order(call, selection.family.axes.size())};
  const std::int64_t row_length = call.number("row-length", 1, max_row_length).value_or(0);
  deliver(call, [&](Writer& out) {
    Sheet sheet = make_sheet(selection, column, call.planner());
    sheet.row_length = row_length;
    if (format == "text") return write_text(sheet, out);
    if (format == "csv") return write_csv(sheet, out);
    if (format == "json") return write_json(sheet, out);
    if (format == "npy") return write_npy(sheet, out);
    if (format == "latex") return write_latex(sheet, out);
    write_terms(sheet, terms, out);
    if (terms.order == Flattening::antidiagonals && !call.has("order")) {
      call.output().note(
          "The table is read by its whole antidiagonals; --order rows gives every cell.");
    }
  });
  return 0;
}

}  // namespace

Command table_command() {
  std::vector<Flag> flags = family_flags(formats());
  flags.insert(flags.begin(),
               {"of", join(column_names(), "|"),
                "What to tabulate: Grundy values, or in misère play outcomes, unless told"});
  flags.push_back({"order", "antidiagonals|triangle|rows", "How two ranges become one sequence"});
  flags.push_back({"row-length", "N", "Lay one range out in rows this long, such as its period"});
  return {
      .name = "table",
      .usage = "FAMILY",
      .summary = "Values or outcomes over a box of positions",
      .details =
          "A family is a position with inclusive ranges in place of some heaps, and 3x0..9 is "
          "three such ranges. The first range runs down the table and the second across. In npy, "
          "bfile and terms an outcome is 0 for P and 1 for N. --checkpoint lets a table be stopped "
          "and resumed.",
      .flags = flags,
      .examples = {"table wythoff 0..10 0..10", "table octal:0.77 0..95 --row-length 12",
                   "table pass nim 3 0..8 0..8 --of outcome",
                   "table subtraction:1,3,4 0..20 --format bfile",
                   "table nim 0..3 0..3 --misere --format csv"},
      .run = run,
  };
}

}  // namespace bouton
