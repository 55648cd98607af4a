#include <algorithm>
#include <array>
#include <charconv>

#include "api/render.h"
#include "bouton/ruleset.h"
#include "core/text.h"
#include "planner/nim_verdict.h"

namespace bouton {
namespace {

// So few that no list of winning moves is cut short.
constexpr std::size_t few_heaps = 16;

void append_verdict(std::string& out, bool misere, Outcome outcome) {
  out += misere ? R"(,"convention":"misere")" : R"(,"convention":"normal")";
  out += outcome == Outcome::N ? R"(,"outcome":"N")" : R"(,"outcome":"P")";
}

void append_method(std::string& out, const Method& method) {
  out += R"(,"method":{"kind":")";
  out += kind_name(method.kind);
  out += R"(","name":)";
  append_json_string(out, method.name);
  out += '}';
}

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

// A position of a few Nim heaps below 2^63, as a JSON string, with one heap replaced.
void append_nim(std::string& out, const Heaps& heaps, const BigInt* heap = nullptr,
                const BigInt& replacement = {}) {
  constexpr std::string_view name = "\"nim";
  std::array<char, name.size() + few_heaps * 20 + 1> text;
  char* end = std::copy(name.begin(), name.end(), text.data());
  for (const BigInt& each : heaps) {
    *end++ = ' ';
    end = std::to_chars(end, &text.back(), (&each == heap ? replacement : each).small()).ptr;
  }
  *end++ = '"';
  out.append(text.data(), end - text.data());
}

// The terms as data, so that a front end can draw heaps without parsing the notation.
void append_terms(std::string& out, const Position& position) {
  out += '[';
  for (const Component& component : position) {
    for (const Term& term : component.terms) {
      out += out.back() == '[' ? R"({"ruleset":)" : R"(,{"ruleset":)";
      append_json_string(out, term.rules->spelling());
      out += component.pass ? R"(,"pass":true,"heaps":)" : R"(,"pass":false,"heaps":)";
      if (!term.rules->traits().plain_heaps) {
        out += "null}";
      } else {
        out += term.heaps.empty() ? "[]}" : R"([")" + join(term.heaps, R"(",")") + R"("]})";
      }
    }
  }
  out += ']';
}

void append_working(std::string& out, const Solution& solution) {
  Json grids = Json::array();
  for (const Grid& grid : solution.working.grids) grids.push(to_json(grid));
  out += R"(,"explanation":)" + Json(solution.working.sentences).dump();
  out += R"(,"working":{"grids":)" + grids.dump();
  out += solution.over ? R"(},"over":true)" : R"(},"over":false)";
  out += R"(,"terms":)";
  append_terms(out, solution.position);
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
  append_verdict(out, solution.misere, solution.outcome);
  out += R"(,"grundy":)";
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
  append_method(out, solution.method);
  if (!brief) append_working(out, solution);
  if (!brief || !notes.empty()) out += R"(,"notes":)" + Json(notes).dump();
  out += '}';
}

bool append_brief_nim_json(std::string& out, const Heaps& heaps, bool misere) {
  const auto fits = [](const BigInt& heap) { return heap.fits(); };
  if (heaps.size() > few_heaps || !std::all_of(heaps.begin(), heaps.end(), fits)) return false;
  const NimVerdict verdict(heaps, misere);
  out += R"({"position":)";
  append_nim(out, heaps);
  append_verdict(out, misere, verdict.outcome());
  out += R"(,"grundy":)";
  if (misere) {
    out += "null";
  } else {
    append_json_string(out, verdict.nim_sum().str());
  }
  out += R"(,"winning_moves":[)";
  for (const BigInt& heap : heaps) {
    if (!verdict.wins_in(heap)) continue;
    out += out.back() == '[' ? R"({"to":)" : R"(,{"to":)";
    append_nim(out, heaps, &heap, verdict.left_of(heap));
    out += '}';
  }
  out += R"(],"moves_complete":true)";
  append_method(out, NimVerdict::method());
  out += '}';
  return true;
}

Json to_json(const Solution& solution, bool brief) {
  std::string text;
  append_json(text, solution, brief);
  return Json::parse(text);
}

}  // namespace bouton
