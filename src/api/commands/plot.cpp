#include <algorithm>

#include "api/family_flags.h"
#include "api/pictures/picture_flags.h"
#include "api/pictures/plots.h"
#include "api/render.h"
#include "core/text.h"
#include "planner/formulas.h"
#include "planner/units.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

constexpr std::int64_t max_slices = 16;

std::vector<std::string> formats() { return {"svg", "png"}; }
std::vector<std::string> kinds() { return {"scatter", "histogram", "heat", "sheet"}; }

bool is_grid(const std::string& kind) { return kind == "heat" || kind == "sheet"; }

// A genus is no number, so it has no place on an axis.
std::vector<std::string> quantities() {
  std::vector<std::string> names;
  for (const Column& column : columns()) {
    if (column.name != "genus") names.push_back(column.name);
  }
  names.emplace_back("completion");
  return names;
}

bool has_outcomes(const Plotted& plotted) {
  return plotted.column != nullptr && plotted.column->quantity == Quantity::outcome;
}

// Whether a cell says just yes or no.
bool is_marked(const Plotted& plotted) {
  return plotted.mark || (plotted.selection.value && plotted.column != nullptr) ||
         (has_outcomes(plotted) && !plotted.show);
}

const Column* read_drawn_column(const Call& call, bool misere) {
  const bool needs_values = call.has("value") || call.has("mark") || call.has("show");
  const bool sheet = call.text("kind") == "sheet" || call.has("against");
  const bool outcomes = !call.has("of") && (misere || (sheet && !needs_values));
  const std::string name = outcomes ? "outcome" : call.choice("of", quantities());
  const auto found = std::find_if(columns().begin(), columns().end(),
                                  [&](const Column& column) { return column.name == name; });
  return found == columns().end() ? nullptr : &*found;
}

Plotted read_plotted(const Call& call) {
  Plotted plotted{read_selection(call)};
  plotted.column = read_drawn_column(call, plotted.selection.family.misere);
  if (plotted.selection.variables() == 0)
    throw InputError("a plot needs ranges, as in `plot wythoff 0..99 0..99`");
  if (plotted.axes() == 0) throw InputError("--of completion needs two ranges or more");
  const bool by_value = call.has("value") && plotted.column != nullptr;
  if (int{call.has("show")} + int{call.has("mark")} + int{by_value} > 1)
    throw InputError("--show, --mark and --value each say what to draw; give one of them");
  if (by_value && has_outcomes(plotted)) throw InputError("--value needs values, not outcomes");
  if (plotted.selection.sizes && (call.has("show") || call.has("mark") || call.has("where")))
    throw InputError("a plot's formulas need ranges, not --size");
  if (const std::optional<std::string> text = call.text("show"))
    plotted.show = read_cell_formula(plotted, *text, "--show", call.planner());
  if (const std::optional<std::string> text = call.text("mark"))
    plotted.mark = read_cell_formula(plotted, *text, "--mark", call.planner());
  return plotted;
}

std::string usual_kind(const Call& call, const Plotted& plotted) {
  if (plotted.selection.sizes) return "histogram";
  if (is_marked(plotted)) return "sheet";
  return plotted.axes() == 1 && !call.has("row-length") ? "scatter" : "heat";
}

std::string read_kind(const Call& call, const Plotted& plotted) {
  std::string kind = call.has("kind") ? call.choice("kind", kinds()) : usual_kind(call, plotted);
  if (kind == "heat" && is_marked(plotted)) kind = "sheet";
  const bool grid = is_grid(kind);
  const auto expect = [](bool holds, const char* otherwise) {
    if (!holds) throw InputError(otherwise);
  };
  expect(kind == "histogram" || !plotted.selection.sizes, "with --size the plot is a histogram");
  expect(kind != "scatter" || plotted.axes() == 1, "a scatter plot takes one range");
  expect(!grid || plotted.axes() <= 3,
         "a picture shows two ranges, or three as slices; fix the others, or ask for --kind "
         "histogram");
  expect(kind != "sheet" || !plotted.show, "a sheet says yes or no; use --mark rather than --show");
  expect(kind != "sheet" || is_marked(plotted),
         "say which cells the sheet marks, with --mark or --value");
  expect(kind == "sheet" || !call.has("against"), "--against lays one sheet over another");
  expect(kind == "histogram" || !call.has("log"), "--log goes with --kind histogram");
  expect((grid && plotted.axes() == 1) || !call.has("row-length"),
         "--row-length folds one range into a heat map or a sheet");
  expect((grid && plotted.axes() == 3) || !call.has("slices"),
         "--slices picks from the first of three ranges");
  return kind;
}

// The values of the first range that get a panel each.
Heaps read_slices(const Call& call, const Range& range) {
  const std::optional<std::string> text = call.text("slices");
  std::vector<Range> runs;
  if (!text) runs.push_back(range);
  for (const auto& [first, last] : text ? read_set({*text}) : RangeSet())
    runs.push_back({first, last});
  Heaps values;
  for (const Range& run : runs) {
    if (run.first < range.first || run.last > range.last)
      throw InputError("--slices must lie within the first range");
    if (size_of(run) + values.size() > max_slices) {
      throw LimitError(fmt::format(
          "a picture holds {} slices at most; shorten the first range, or pick some with --slices",
          max_slices));
    }
    for (BigInt value = run.first; value <= run.last; ++value) values.push_back(value);
  }
  return values;
}

// Near a square, and a round number.
std::int64_t usual_row_length(const BigInt& cells) {
  constexpr std::int64_t round_step = 10;
  const BigInt length = (isqrt(cells - 1) / round_step + 1) * round_step;
  return std::min(length, BigInt(picture::max_side)).small();
}

// Every cell gets a pixel at least.
void expect_room(const Plotted& plotted, const PlotData& data, std::size_t slices,
                 const Budget& budget) {
  const Family& family = plotted.selection.family;
  const std::size_t first = plotted.axes() - data.axes.size();
  const std::int64_t most = picture::max_side / picture::panels_across(slices) *
                            std::max<std::int64_t>(data.row_length, 1);
  Family largest = family;
  for (std::size_t axis = first; axis < plotted.axes(); ++axis) {
    Range& range = largest.axes[axis].range;
    range.last = std::min(range.last, range.first + (most - 1));
  }
  expect_affordable(largest, budget, [&](const Family& part) {
    Family drawn{.axes = {part.axes.begin() + first, part.axes.begin() + plotted.axes()}};
    constexpr double table_bytes = 2;
    return cost_per_cell(
        drawn, {static_cast<double>(slices) * (picture::bytes_per_cell + table_bytes), 1});
  });
  if (to_string(largest) == to_string(family)) return;
  throw LimitError(
      fmt::format("{} has too many cells along a side to draw. The largest that fits is {}",
                  quote(to_string(family)), to_string(largest)));
}

std::optional<Plotted> read_against(const Call& call, const Plotted& plotted) {
  const std::optional<std::string> text = call.text("against");
  if (!text) return std::nullopt;
  Plotted against = plotted;
  Family& family = against.selection.family = read_family(*text, call.registry());
  family.misere = family.misere || call.misere();
  const std::vector<Axis>& axes = plotted.selection.family.axes;
  const auto same = [](const Axis& a, const Axis& b) {
    return a.range.first == b.range.first && a.range.last == b.range.last;
  };
  if (!std::equal(axes.begin(), axes.end(), family.axes.begin(), family.axes.end(), same))
    throw InputError("--against takes a whole family, with the same ranges as the first");
  return against;
}

void name_cells(const Plotted& plotted, PlotData& data) {
  const Selection& selection = plotted.selection;
  data.absent = selection.where ? "left out" : "no position";
  if (plotted.column == nullptr) {
    data.value = "least " + range_names(selection.variables()).back();
    data.absent = "none within the range";
  } else {
    const bool grundy = plotted.column->quantity == Quantity::grundy;
    data.value = grundy ? "Grundy value" : plotted.column->name;
    if (grundy) data.zero = "P-position";
  }
  if (plotted.show) {
    data.value = plotted.show->text();
    data.zero = "0";
  } else if (is_marked(plotted)) {
    const bool outcome = !plotted.mark && !selection.value;
    data.zero = outcome        ? "P-position"
                : plotted.mark ? plotted.mark->text()
                               : data.value + ' ' + brief(*selection.value);
    data.other = outcome ? "N-position" : "other";
    data.value = fmt::format("0: {}; 1: {}", data.zero, data.other);
  }
}

// The family without its ranges, if that is all there is to drop.
std::string game_name(const Family& family) {
  const Term* term = only_term(family);
  const bool plain = term != nullptr && term->heaps.size() == family.axes.size();
  if (!plain) return quote(to_string(family));
  return fmt::format("{}{}{}", family.misere ? "misère " : "", family.corner[0].pass ? "pass " : "",
                     term->rules->spelling());
}

PlotData gather(const Call& call, const Plotted& plotted, const std::string& kind,
                std::int64_t pixels) {
  const Family& family = plotted.selection.family;
  const bool grid = is_grid(kind);
  const Heaps slices =
      grid && plotted.axes() == 3 ? read_slices(call, family.axes[0].range) : Heaps();
  const std::optional<Plotted> against = read_against(call, plotted);
  PlotData data{
      .axes = range_names(plotted.axes()), .logarithmic = call.has("log"), .pixels = pixels};
  name_cells(plotted, data);
  if (against) data.games = {game_name(family), game_name(against->selection.family)};
  if (!slices.empty()) data.axes.erase(data.axes.begin());
  if (grid && plotted.axes() == 1) {
    data.row_length = call.number("row-length", 1, picture::max_side)
                          .value_or(usual_row_length(size_of(family.axes[0].range)));
  }
  if (grid) expect_room(plotted, data, std::max<std::size_t>(slices.size(), 1), call.budget());

  const auto add_slice = [&](const std::optional<BigInt>& value) {
    const auto table_of = [&](Plotted part) {
      if (value) part.selection.family = with_range(part.selection.family, 0, {*value, *value});
      return plot_table(part, call.planner());
    };
    data.slices.push_back({value ? "a = " + brief(*value) : "", table_of(plotted),
                           against ? std::optional(table_of(*against)) : std::nullopt});
  };
  if (slices.empty()) add_slice(std::nullopt);
  for (const BigInt& value : slices) add_slice(value);
  return data;
}

picture::Figure figure_of(const PlotData& data, const std::string& kind, Budget& budget) {
  if (kind == "scatter") return scatter_figure(data, budget);
  if (kind == "histogram") return histogram_figure(data, budget);
  return kind == "heat" ? heat_figure(data, budget) : sheet_figure(data, budget);
}

Method method_of(const PlotData& data) {
  std::vector<Method> methods;
  for (const PlotData::Slice& slice : data.slices) {
    methods.push_back(slice.numbers.table.method);
    if (slice.against) methods.push_back(slice.against->table.method);
  }
  return combined(methods);
}

std::string subtitle_of(const Plotted& plotted, const Method& method) {
  const Selection& selection = plotted.selection;
  std::string text = selection.family.misere ? "Misère play. " : "Normal play. ";
  if (plotted.column == nullptr) {
    text += fmt::format("The least {} among the {}. ", range_names(selection.variables()).back(),
                        selection.describe());
  } else if (plotted.show || plotted.mark) {
    text += fmt::format("g: {}. ", plotted.column->title);
  }
  return text + method_line(method);
}

int run(const Call& call) {
  const Plotted plotted = read_plotted(call);
  const std::string kind = read_kind(call, plotted);
  expect_known_picture_name(call);
  const std::string format = read_format(call, formats());
  const PictureOptions options(call, format);
  Json fields;
  const auto draw = [&](Writer& out) {
    const PlotData data = gather(call, plotted, kind, options.pixels);
    const Method method = method_of(data);
    picture::Figure figure = figure_of(data, kind, call.budget());
    figure.title = family_text(plotted.selection);
    figure.subtitle = subtitle_of(plotted, method);
    options.write(std::move(figure), out, call.budget());
    fields = family_fields(plotted.selection, method).set("kind", kind);
  };
  const auto draw_as_field = [&](Writer& out) {
    std::string svg;
    Writer inner([&](std::string_view bytes) { svg += bytes; }, call.budget());
    draw(inner);
    inner.flush();
    out << Json(fields).set("svg", std::move(svg)).dump() << '\n';
  };
  deliver(call, [&](Writer& out) { format == "json" ? draw_as_field(out) : draw(out); }, fields);
  return 0;
}

}  // namespace

Command plot_command() {
  std::vector<Flag> flags = {
      {"kind", join(kinds(), "|"), "The kind of picture, if not the usual one for the family"},
      {"of", join(quantities(), "|"),
       "What to draw. A completion is the least value of the last range that makes a P-position"},
      {"value", "G", "Mark the positions of this value"},
      {"mark", "EXPR", "Mark the positions where this formula in a, b... and the value g holds"},
      {"show", "EXPR", "Draw this formula in a, b... and the value g, in place of g"},
      {"where", "EXPR", "Leave out the positions where this formula in a, b... fails"},
      {"against", "FAMILY", "Lay the sheet of another game, with the same ranges, over this one"},
      {"slices", "SET", "With three ranges: the values of the first to draw, such as 0,1,2,8"},
      {"row-length", "N", "Fold one range into rows this long, such as its period"},
      {"log", "", "A histogram's counts on a logarithmic scale"}};
  for (Flag& flag : picture_flags()) flags.push_back(std::move(flag));
  for (Flag& flag : family_flags(formats())) {
    if (flag.name != "offset") flags.push_back(std::move(flag));
  }
  return {
      .name = "plot",
      .usage = "FAMILY -o FILE.png|.svg",
      .summary = "Draw a family: a scatter plot, a histogram, a heat map or a sheet of P-positions",
      .details =
          "One range gives a scatter plot of Grundy values, two give a heat map, and three give a "
          "heat map for each value of the first. Outcomes are drawn as a sheet of P-positions. The "
          "ranges are called a, b and c; the first that is drawn runs across and the next runs up, "
          "from the bottom left. Without -o the picture is written out as SVG.",
      .flags = flags,
      .examples = {"plot wythoff 0..99 0..99 --kind sheet", "plot maximum:half 0..500",
                   "plot officers 0..5000 --kind histogram", "plot pass nim 0..3 0..31 0..31",
                   "plot wythoff 0..63 0..63 --show 'g - (a xor b)'"},
      .run = run,
  };
}

}  // namespace bouton
