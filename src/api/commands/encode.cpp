#include "tools/encode.h"

#include <algorithm>

#include "api/command.h"
#include "core/text.h"
#include "planner/notation.h"

namespace bouton {
namespace {

// In the order of Construction.
const std::vector<std::string> construction_names{"graph", "tests", "sum", "geography"};

Construction construction_of(const Call& call, const Position& position) {
  if (!call.has("construction")) return usual_construction(position);
  const std::string name = call.choice("construction", construction_names);
  return static_cast<Construction>(
      std::find(construction_names.begin(), construction_names.end(), name) -
      construction_names.begin());
}

int run(const Call& call) {
  const Reading reading = read_position(call.input(), call.registry());
  if (reading.misere || call.misere()) {
    throw InputError("an encoding keeps the nimber, which says nothing about misère play");
  }
  const bool dot = call.choice("format", {"notation", "dot"}) == "dot";
  const Construction construction = construction_of(call, reading.position);
  const std::string& name = construction_names[static_cast<std::size_t>(construction)];
  const Encoding encoding = encode(reading.position, construction, call.budget());

  if (call.json()) {
    Json json;
    json.set("position", to_notation(encoding)).set("source", to_string(reading.position));
    json.set("construction", name);
    json.set("vertices", encoding.vertices).set("arcs", encoding.arcs.size());
    if (dot) json.set("dot", to_dot(encoding));
    call.write_json(json);
  } else if (dot) {
    call.write(to_dot(encoding));
  } else {
    // The first line is a comment to `solve --batch`, so the output can be piped there.
    call.write(fmt::format("# {}: {} {}, {}, by the construction `{}`\n{}\n",
                           to_string(reading.position), encoding.vertices,
                           encoding.vertices == 1 ? "vertex" : "vertices",
                           counted(encoding.arcs.size(), "arc"), name, to_notation(encoding)));
  }
  return 0;
}

}  // namespace

Command encode_command() {
  return {.name = "encode",
          .group = Group::theory,
          .usage = "POSITION",
          .summary = "A Geography position with the same nimber",
          .details =
              "The position is not solved. One game is encoded by `tests`, a sum by `sum`, "
              "whose size adds over the summands, and Geography positions by `geography`, "
              "whose size is polynomial in their graphs. `graph` is the bare graph of the "
              "game's positions. Only the nimber is kept, not the misère outcome.",
          .flags = {{"construction", "graph|tests|sum|geography", "How to build the graph."},
                    {"format", "notation|dot", "A position, or a drawing for Graphviz."}},
          .examples = {"encode nim 3", "encode wythoff 1 2 + nim 2 --format dot"},
          .run = run};
}

}  // namespace bouton
