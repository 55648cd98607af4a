// Everything that a front end needs to draw a match, so that it need not know the rules.
#include "api/play/front_ends.h"
#include "tools/play/legal_moves.h"

namespace bouton::play {
namespace {

// Legal amounts are listed up to here, for front ends that draw each object.
constexpr int max_listed_take = 100;

Json move_json(const Position& from, const Move& move) {
  Json json;
  json.set("move", spell(from, move)).set("to", to_string(move.to)).set("text", move.text);
  if (move.turn == Turn::again) json.set("again", true);
  if (move.turn == Turn::forces) json.set("forces", true);
  return json;
}

void add_choices(Json& json, const Match& match, std::size_t max_moves) {
  Json options = Json::array();
  bool complete = true;
  if (const Term* term = take_game(match.position())) {
    Json amounts = Json::array();
    for (int amount = 1; amount <= max_listed_take; ++amount) {
      if (may_take(*term->rules, amount)) amounts.push(BigInt(amount));
    }
    json.set("heaps", term->heaps).set("amounts", std::move(amounts));
    json.set("pass", match.position()[0].pass);
  } else {
    const Menu listed = menu(match.position(), max_moves, match.planner().budget());
    for (const Move& move : listed.moves) options.push(move_json(match.position(), move));
    complete = listed.complete;
  }
  json.set("options", std::move(options)).set("options_complete", complete);
}

Json mistake_json(const Match& match) {
  const std::optional<Mistake> mistake = match.decisive_mistake();
  if (!mistake) return {};
  const Position& from = match.position_after(mistake->step);
  return Json()
      .set("step", mistake->step)
      .set("from", to_string(from))
      .set("better", move_json(from, mistake->better));
}

}  // namespace

Json sitting_json(const Sitting& sitting, bool with_hint, std::size_t max_moves) {
  const Match& match = sitting.match;
  Json steps = Json::array();
  for (std::size_t index = 0; index < match.steps().size(); ++index) {
    const Step& step = match.steps()[index];
    steps.push(move_json(match.position_after(index), step.move).set("player", step.player));
  }

  Json json;
  json.set("start", to_string(match.position_after(0)))
      .set("position", to_string(match.position()))
      .set("convention", match.misere() ? "misere" : "normal")
      .set("steps", std::move(steps))
      .set("to_move", match.to_move())
      .set("winner", match.winner())
      .set("undo", sitting.undo_point());
  add_choices(json, match, max_moves);
  if (match.winner()) {
    json.set("mistake", mistake_json(match));
  } else if (with_hint) {
    const std::optional<Move> move = match.winning_move();
    json.set("hint", move ? move_json(match.position(), *move) : Json());
  }
  return json;
}

}  // namespace bouton::play
