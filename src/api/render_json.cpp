#include <array>

#include "api/render.h"
#include "bouton/ruleset.h"

namespace bouton {
namespace {

void append_moves(std::string& out, const std::vector<Move>& moves, bool brief) {
  out += '[';
  for (const Move& move : moves) {
    out += &move == moves.data() ? R"({"to":)" : R"(,{"to":)";
    append_json_string(out, to_string(move.to));
    if (!brief) {
      out += R"(,"text":)";
      append_json_string(out, move.text);
    }
    if (move.turn != Turn::ends)
      out += move.turn == Turn::again ? R"(,"again":true)" : R"(,"forces":true)";
    out += '}';
  }
  out += ']';
}

// The terms as data, so that a front end can draw heaps without parsing the notation.
Json terms_json(const Position& position) {
  Json terms = Json::array();
  for (const Component& component : position) {
    for (const Term& term : component.terms) {
      Json entry;
      entry.set("ruleset", term.rules->spelling()).set("pass", component.pass);
      entry.set("heaps", term.rules->traits().plain_heaps ? Json(term.heaps) : Json());
      terms.push(std::move(entry));
    }
  }
  return terms;
}

void append_working(std::string& out, const Solution& solution) {
  Json grids = Json::array();
  for (const Grid& grid : solution.working.grids) grids.push(to_json(grid));
  out += R"(,"explanation":)" + Json(solution.working.sentences).dump();
  out += R"(,"working":{"grids":)" + grids.dump();
  out += solution.over ? R"(},"over":true)" : R"(},"over":false)";
  out += R"(,"terms":)" + terms_json(solution.position).dump();
}

}  // namespace

std::string_view kind_name(MethodKind kind) {
  constexpr std::array<std::string_view, 4> names = {"theorem", "period", "table", "search"};
  return names[static_cast<std::size_t>(kind)];
}

Json to_json(const Method& method) {
  return Json().set("kind", kind_name(method.kind)).set("name", method.name);
}

Json to_json(const Grid& grid) {
  return Json()
      .set("title", grid.title)
      .set("header", grid.header)
      .set("rows", grid.rows)
      .set("footer", grid.footer)
      .set("marked_columns", grid.marked_columns)
      .set("mark", grid.mark);
}

void append_json(std::string& out, const Solution& solution, bool brief,
                 const std::vector<std::string>& notes) {
  out += R"({"position":)";
  append_json_string(out, to_string(solution.position));
  out += solution.misere ? R"(,"convention":"misere")" : R"(,"convention":"normal")";
  out += solution.outcome == Outcome::N ? R"(,"outcome":"N","grundy":)"
                                        : R"(,"outcome":"P","grundy":)";
  if (solution.grundy) {
    append_json_string(out, solution.grundy->str());
  } else {
    out += solution.moon ? R"("moon")" : "null";
  }
  out += R"(,"winning_moves":)";
  append_moves(out, solution.winning_moves, brief);
  if (solution.score) {
    out += R"(,"score":")" + solution.score->str() + R"(","best_moves":)";
    append_moves(out, solution.best_moves, brief);
  }
  out += solution.moves_complete ? R"(,"moves_complete":true)" : R"(,"moves_complete":false)";
  out += R"(,"method":{"kind":")";
  out += kind_name(solution.method.kind);
  out += R"(","name":)";
  append_json_string(out, solution.method.name);
  out += '}';
  if (!brief) append_working(out, solution);
  if (!brief || !notes.empty()) out += R"(,"notes":)" + Json(notes).dump();
  out += '}';
}

Json to_json(const Solution& solution, bool brief) {
  std::string text;
  append_json(text, solution, brief);
  return Json::parse(text);
}

}  // namespace bouton
