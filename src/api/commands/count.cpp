#include "tools/count.h"

#include "api/family_flags.h"
#include "core/text.h"
#include "formats/fields.h"
#include "planner/formulas.h"

namespace bouton {
namespace {

std::vector<std::string> formats() { return {"text", "csv", "json", "bfile", "terms"}; }

CountQuery read_query(const Call& call) {
  CountQuery query{read_selection(call)};
  if (const std::optional<std::string> sum = call.text("sum")) {
    query.sum = read_formula(call.planner(), *sum, query.selection.variables(), "--sum");
  }
  if (call.has("by")) {
    const std::string of = call.choice("by", {"max", "total", "size"});
    if (of == "size" && !query.selection.sizes)
      throw InputError("--by size goes with --size; for ranges use --by max or --by total");
    query.by = {of == "max" ? Bounds::Of::max : Bounds::Of::total, range_flag(call, "at"),
                call.has("exactly")};
  } else if (call.has("at") || call.has("exactly")) {
    throw InputError("--at and --exactly go with --by max or --by total");
  }
  return query;
}

// "the total is at most n".
std::string bound_in_words(const CountQuery& query) {
  const char* measure = query.selection.sizes             ? "size"
                        : query.by->of == Bounds::Of::max ? "largest heap"
                                                          : "total";
  return fmt::format("the {} is {} n", measure, query.by->exactly ? "exactly" : "at most");
}

void write_rows(const CountQuery& query, const Counts& counts, char separator, Writer& out) {
  if (query.by) out << 'n' << separator;
  out << "count";
  if (query.sum) out << separator << "sum";
  out << '\n';
  BigInt bound = counts.first_bound;
  for (const Total& row : counts.rows) {
    if (query.by) out << bound.str() << separator;
    out << row.count.str();
    if (query.sum) out << separator << row.sum.str();
    out << '\n';
    ++bound;
  }
}

void write_text(const CountQuery& query, const Counts& counts, Writer& out) {
  const Selection& selection = query.selection;
  out << family_line(selection) << '\n';
  if (query.by) {
    out << selection.describe() << ", when " << bound_in_words(query);
    out << (query.sum ? ", and their sum of " + query.sum->text() : "") << ":\n";
    write_rows(query, counts, ' ', out);
  } else {
    out << selection.describe() << ": " << counts.rows[0].count.str() << '\n';
    if (query.sum)
      out << "Sum of " << query.sum->text() << " over them: " << counts.rows[0].sum.str() << '\n';
  }
  if (const std::string rules = counting_rules(selection); !rules.empty()) out << rules << '\n';
  out << method_line(counts.method) << '\n';
}

void write_json(const Call& call, const CountQuery& query, const Counts& counts, Writer& out) {
  const Selection& selection = query.selection;
  const auto add_total = [&](Json& object, const Total& total) {
    object.set("count", total.count);
    if (query.sum) object.set("sum", total.sum);
  };
  Json answer = family_fields(selection, counts.method);
  if (selection.value) answer.set("value", *selection.value);
  if (selection.where) answer.set("where", selection.where->text());
  answer.set("unordered", selection.unordered).set("distinct", selection.distinct);
  if (!query.by) {
    add_total(answer, counts.rows[0]);
    out << answer.dump() << '\n';
    return;
  }
  answer.set("by", *call.text("by")).set("exactly", query.by->exactly);
  write_json_with_list(answer, "rows", counts.rows.size(), out,
                       [&](std::uint64_t index, std::string& text) {
                         Json row;
                         add_total(row.set("n", counts.first_bound + index), counts.rows[index]);
                         text += row.dump();
                       });
}

// A recursion or a published sequence counts all positions with a total; a box may lack some.
void note_clipped_totals(const Call& call, const CountQuery& query, const Counts& counts) {
  const std::vector<Axis>& axes = query.selection.family.axes;
  if (!query.by || query.by->of != Bounds::Of::total || axes.size() < 2) return;
  BigInt room = axes[0].range.last - axes[0].range.first;
  BigInt least;
  for (const Axis& axis : axes) {
    room = std::min(room, axis.range.last - axis.range.first);
    least += axis.range.first;
  }
  if (counts.first_bound + (counts.rows.size() - 1) <= least + room) return;
  call.output().note(fmt::format(
      "Beyond n = {} the ranges leave out some positions with that total.", brief(least + room)));
}

int run(const Call& call) {
  const CountQuery query = read_query(call);
  const std::string format = read_format(call, formats());
  const std::optional<BigInt> offset = read_offset(call);
  if (!query.by && (format == "bfile" || format == "terms")) {
    throw InputError(
        fmt::format("--format {} needs a sequence of counts; add --by max or --by total", format));
  }
  deliver(call, [&](Writer& out) {
    const Counts counts = count(query, call.planner());
    note_clipped_totals(call, query, counts);
    if (format == "text") return write_text(query, counts, out);
    if (format == "csv") return write_rows(query, counts, ',', out);
    if (format == "json") return write_json(call, query, counts, out);
    TermWriter terms(
        out, format == "bfile" ? offset.value_or(counts.first_bound) : std::optional<BigInt>());
    for (const Total& row : counts.rows) terms.add((query.sum ? row.sum : row.count).str());
    terms.finish();
  });
  return 0;
}

}  // namespace

Command count_command() {
  std::vector<Flag> flags = {
      {"sum", "EXPR", "Also add this formula up over the positions counted"},
      {"by", "max|total|size",
       "A count for each bound n on the largest heap, the total or the size"},
      {"at", "A..B", "With --by: only these bounds"},
      {"exactly", "", "With --by: exactly n, rather than at most n"}};
  for (Flag& flag : selection_flags(formats())) flags.push_back(std::move(flag));
  return {
      .name = "count",
      .usage = "FAMILY",
      .summary = "Count the P-positions of a family, or those of one value",
      .details =
          "Nim is counted by formula, at any size. Other independent heaps are counted from a "
          "histogram of their values. Any other box is streamed, and may be far larger than "
          "memory; --checkpoint lets such a count be stopped, resumed, and extended along its "
          "first range. Formulas call the ranges a, b, c and so on.",
      .flags = flags,
      .examples = {"count nim 3x0..15 --unordered", "count nim 3x0..10^18",
                   "count circular:2 6x0..9",
                   "count wythoff 2x0..100 --where 'a <= b' --sum 'b - a'",
                   "count nim 4x0..20 --by max --format bfile"},
      .run = run,
  };
}

}  // namespace bouton
