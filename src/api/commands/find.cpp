#include "api/family_flags.h"
#include "core/text.h"
#include "formats/fields.h"
#include "planner/formulas.h"

namespace bouton {
namespace {

std::vector<std::string> formats() { return {"text", "csv", "json", "bfile", "terms"}; }

// Writes the matches, one at a time.
class Lister {
 public:
  Lister(const Call& call, const Selection& selection, const std::string& format, Writer& out)
      : by_size_(selection.sizes.has_value()),
        csv_(format == "csv"),
        json_(format == "json"),
        out_(out) {
    if (format == "bfile" || format == "terms") {
      if (selection.family.axes.size() != 1) {
        throw InputError(fmt::format(
            "--format {} lists one number for each position, so it needs exactly one range",
            format));
      }
      terms_ = std::make_unique<TermWriter>(
          out, format == "bfile" ? read_offset(call).value_or(1) : std::optional<BigInt>());
    }
    if (!csv_) return;
    for (const std::string& name : range_names(selection.variables()))
      out << (by_size_ ? "size" : name) << ',';
    out << "position\n";
  }

  void add(const Match& match) {
    if (terms_) return terms_->add(match.coordinates()[0].str());
    const std::string position = to_string(match.position());
    if (csv_) {
      for (const BigInt& coordinate : match.coordinates()) out_ << coordinate.str() << ',';
      out_ << csv_field(position);
    } else if (json_) {
      Json line;
      line.set("position", position);
      by_size_ ? line.set("size", match.small()[0]) : line.set("coordinates", match.coordinates());
      out_ << line.dump();
    } else {
      out_ << position;
    }
    out_ << '\n';
  }

  void finish() {
    if (terms_) terms_->finish();
  }

 private:
  bool by_size_;
  bool csv_;
  bool json_;
  Writer& out_;
  std::unique_ptr<TermWriter> terms_;
};

int run(const Call& call) {
  Selection selection = read_selection(call);
  selection.first_few = call.has("limit");
  const std::string format = read_format(call, formats());
  const std::int64_t limit = call.number("limit", 1, INT64_MAX).value_or(INT64_MAX);
  std::int64_t found = 0;
  Method method;
  deliver(call, [&](Writer& out) {
    Lister lister(call, selection, format, out);
    const auto add = [&](const Match& match) {
      lister.add(match);
      return ++found < limit;
    };
    const std::string job = selection.job("list of " + selection.describe(), call.budget());
    method = visit_selected(selection, call.planner(), add, job);
    lister.finish();
  });
  if (format != "text") return 0;
  // The summary is a note, so that the list can go straight into `solve --batch`.
  call.output().note(fmt::format("{}: {}{} in {}. {}. {}", selection.describe(),
                                 found == limit ? "the first " : "", found, family_line(selection),
                                 method_line(method), counting_rules(selection)));
  return 0;
}

}  // namespace

Command find_command() {
  std::vector<Flag> flags = selection_flags(formats());
  flags.push_back({"limit", "N", "Stop after this many positions"});
  return {
      .name = "find",
      .usage = "FAMILY",
      .summary = "List the P-positions of a family, or those of one value",
      .details =
          "Positions come one a line, with the last range running fastest, as they are found: the "
          "box may be far larger than memory. --checkpoint lets a list be stopped, resumed, and "
          "extended along its first range. Formulas call the ranges a, b, c and so on.",
      .flags = flags,
      .examples = {"find wythoff 0..20 0..20 --unordered",
                   "find nim 3x1..7 --where 'a < b and b < c'",
                   "find subtraction:1,3,4 0..30 --value 2 --format terms"},
      .run = run,
  };
}

}  // namespace bouton
