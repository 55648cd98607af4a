import type { Match } from "../engine/answers";
import { shortPosition } from "../parts/text";
import { type Game, playerName, setMoves } from "./game";

interface Props {
  game: Game;
  match: Match;
}

export function History({ game, match }: Props) {
  if (match.steps.length === 0) return null;
  return (
    <section>
      <h2>Moves so far</h2>
      <ol class="history">
        {match.steps.map((step, index) => (
          <li key={index}>
            <span>
              <b>{playerName(game, step.player)}</b> {shortPosition(step.text)}{" "}
              {index === match.mistake?.step && <span class="tag bad">lost here</span>}
            </span>
            <code>{shortPosition(step.to)}</code>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Where a finished game was lost. */
export function Review({ game, match }: Props) {
  const { mistake, steps, winner } = match;
  if (steps.length === 0) return null;
  const loser = playerName(game, winner === 0 ? 1 : 0);
  if (!mistake) {
    return <p class="notice">{loser} never had a winning move: the start decided this game.</p>;
  }
  return (
    <div class="notice">
      <p>
        <strong>
          {loser} lost the game at move {mistake.step + 1}
        </strong>
        , in <code>{shortPosition(mistake.from)}</code>, with “{steps[mistake.step]?.text}”. A
        winning move was “{mistake.better.text}”.
      </p>
      {loser !== "The computer" && (
        <button type="button" onClick={() => setMoves(game.moves.slice(0, mistake.step))}>
          Try again from there
        </button>
      )}
    </div>
  );
}
