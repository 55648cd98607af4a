// A game as the link records it: its settings and the moves so far. The engine replays them.
import type { Request } from "../engine/protocol";
import { type Link, update } from "../link";

/** No spelling of a move has a line break. */
const BETWEEN_MOVES = "\n";

export const COMPUTER = 1;

export interface Game {
  position: string;
  misere: boolean;
  opponent: string;
  first: string;
  seed: string;
  moves: string[];
}

export function gameOf(link: Link): Game {
  return {
    position: link.position ?? "nim 3 5 7",
    misere: link.misere === "1",
    opponent: link.opponent ?? "perfect",
    first: link.first ?? "you",
    seed: link.seed ?? "0",
    moves: link.moves ? link.moves.split(BETWEEN_MOVES) : [],
  };
}

export function requestOf({ position, moves, ...settings }: Game): Request {
  return { command: "play", input: position, move: moves, ...settings };
}

export const freshSeed = () => String(Math.floor(Math.random() * 1e6));

export function restart(changes: Link, how?: "typing") {
  update({ ...changes, moves: undefined, seed: freshSeed() }, how);
}

export function setMoves(moves: string[], how?: "amend") {
  update({ moves: moves.join(BETWEEN_MOVES) || undefined }, how);
}

export function playerName(game: Game, player: number): string {
  if (game.opponent === "human") return `Player ${player + 1}`;
  return player === COMPUTER ? "The computer" : "You";
}
