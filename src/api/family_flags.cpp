#include "api/family_flags.h"

#include <algorithm>

#include "api/render.h"
#include "core/files.h"
#include "core/text.h"
#include "planner/formulas.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

// The format that a file's name suggests; empty if none.
std::string format_of_file(std::string_view path) {
  const std::string_view name = path.substr(path.find_last_of('/') + 1);
  const std::size_t dot = name.find_last_of('.');
  if (dot == std::string_view::npos) return {};
  const std::string extension(name.substr(dot + 1));
  if (extension == "tex") return "latex";
  if (extension == "jsonl") return "json";
  const bool oeis_name =
      name[0] == 'b' && dot > 1 && name.find_first_not_of("0123456789", 1) == dot;
  return extension == "txt" && oeis_name ? "bfile" : extension;
}

std::optional<std::string> file_of(const Call& call) {
  std::optional<std::string> path = call.text("output");
  return path == "-" ? std::nullopt : path;
}

template <typename Read>
auto read_flag(const Call& call, const std::string& flag, Read read)
    -> std::optional<decltype(read(Text{}))> {
  const std::optional<std::string> text = call.text(flag);
  if (!text) return std::nullopt;
  try {
    return read(Text{*text});
  } catch (const InputError& error) {
    throw InputError(fmt::format("--{}: {}", flag, error.what()));
  }
}

}  // namespace

std::vector<Flag> family_flags(const std::vector<std::string>& formats) {
  return {{"size", "A..B",
           "Every position of these sizes, for a ruleset whose arguments are not heaps"},
          {"format", join(formats, "|"), "How to write the answer"},
          {"output", "FILE", "Write to this file, in the format that its name suggests", 'o'},
          {"offset", "N", "The first index of a b-file"}};
}

std::vector<Flag> selection_flags(const std::vector<std::string>& formats) {
  std::vector<Flag> flags = {
      {"value", "G", "The positions of this Grundy value, in place of the P-positions"},
      {"where", "EXPR", "Only where this formula in a, b, c... holds"},
      {"unordered", "", "Only a <= b <= c..., for equal ranges of interchangeable heaps"},
      {"distinct", "", "Only the first position with each canonical form"}};
  for (Flag& flag : family_flags(formats)) flags.push_back(std::move(flag));
  return flags;
}

Selection read_selection(const Call& call) {
  Selection selection{.family = read_family(call.input(), call.registry()),
                      .sizes = range_flag(call, "size"),
                      .value = number_flag(call, "value"),
                      .unordered = call.has("unordered"),
                      .distinct = call.has("distinct")};
  selection.family.misere = selection.family.misere || call.misere();
  const Term* term = only_term(selection.family);
  if (!selection.sizes && term != nullptr && term->heaps.empty()) {
    const std::string& name = term->rules->spelling();
    throw InputError(
        term->rules->traits().plain_heaps
            ? fmt::format("no heaps given; write ranges, as in `{} 0..20`", name)
            : fmt::format("no positions given; name their sizes, as in `{} --size 0..8`", name));
  }
  if (const std::optional<std::string> where = call.text("where")) {
    selection.where = read_formula(call.planner(), *where, selection.variables(), "--where");
  }
  return selection;
}

std::vector<std::string> column_names() {
  std::vector<std::string> names;
  for (const Column& column : columns()) names.push_back(column.name);
  return names;
}

const Column& read_column(const Call& call, bool misere) {
  const std::string name =
      misere && !call.has("of") ? "outcome" : call.choice("of", column_names());
  return *std::find_if(columns().begin(), columns().end(),
                       [&](const Column& column) { return column.name == name; });
}

std::string family_text(const Selection& selection) {
  const std::string family = to_string(selection.family);
  if (!selection.sizes) return family;
  return fmt::format("{} --size {}..{}", family, selection.sizes->first, selection.sizes->last);
}

std::string family_line(const Selection& selection) {
  const Family& family = selection.family;
  return fmt::format("{}  ({})", family_text(selection),
                     convention_in_words(family.corner, family.misere));
}

std::string method_line(const Method& method) {
  return fmt::format("Known by {}: {}", kind_name(method.kind), method.name);
}

Json family_fields(const Selection& selection, const Method& method) {
  return Json()
      .set("family", family_text(selection))
      .set("convention", selection.family.misere ? "misere" : "normal")
      .set("method", to_json(method));
}

std::string counting_rules(const Selection& selection) {
  const std::vector<Axis>& axes = selection.family.axes;
  std::vector<std::string> sentences;
  if (selection.distinct) {
    sentences.emplace_back("Positions with the same canonical form count once.");
  } else if (axes.size() > 1) {
    sentences.emplace_back(selection.unordered ? "The order of the heaps is ignored."
                                               : "The order of the heaps matters.");
  }
  if (!axes.empty()) {
    const bool empty = std::any_of(axes.begin(), axes.end(),
                                   [](const Axis& axis) { return axis.range.first == 0; });
    sentences.emplace_back(empty ? "Empty heaps count." : "No range includes an empty heap.");
  }
  return join(sentences, " ");
}

std::optional<BigInt> number_flag(const Call& call, const std::string& flag) {
  return read_flag(call, flag, read_number);
}

std::optional<Range> range_flag(const Call& call, const std::string& flag) {
  return read_flag(call, flag, read_range);
}

std::string read_format(const Call& call, const std::vector<std::string>& formats) {
  const std::optional<std::string> file = file_of(call);
  std::string format =
      call.has("format") ? call.choice("format", formats) : format_of_file(file.value_or(""));
  if (std::find(formats.begin(), formats.end(), format) == formats.end()) {
    format = call.json() ? "json" : call.has("offset") ? "bfile" : formats[0];
  }
  if (call.json() && format != "json" && !file) {
    throw InputError(fmt::format(
        "--json and --format {} both claim the output; send one to a file with -o", format));
  }
  if (call.has("offset") && format != "bfile")
    throw InputError("--offset numbers the lines of a b-file; add --format bfile");
  return format;
}

std::optional<BigInt> read_offset(const Call& call) {
  return read_flag(call, "offset", [](Text text) {
    return text.text.starts_with('-') ? -read_number({text.text.substr(1), 2}) : read_number(text);
  });
}

Flattening read_order(const Call& call, std::size_t axes) {
  if (!call.has("order")) return axes == 2 ? Flattening::antidiagonals : Flattening::rows;
  const std::string order = call.choice("order", {"antidiagonals", "triangle", "rows"});
  if (order == "rows") return Flattening::rows;
  if (axes != 2) throw InputError(fmt::format("--order {} needs a family with two ranges", order));
  return order == "triangle" ? Flattening::triangle : Flattening::antidiagonals;
}

void deliver(const Call& call, const std::function<void(Writer&)>& write, const Json& fields) {
  const std::optional<std::string> path = file_of(call);
  std::optional<AtomicFile> file;
  if (path) file.emplace(*path);
  Writer out([&](std::string_view bytes) { file ? file->write(bytes) : call.write(bytes); },
             call.budget());
  write(out);
  out.flush();
  if (file) file->commit();
  if (file && call.json()) call.write_json(Json(fields).set("file", *path));
}

}  // namespace bouton
