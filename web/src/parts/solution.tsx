// The pieces of an answer from `solve`.
import type { Method, Move, Solution } from "../engine/answers";
import type { Answer } from "../engine/use-answer";
import { GridTable } from "./grid";
import { MoveList } from "./moves";
import { abridged, capitalised, counted, shortPosition } from "./text";

const HOW_KNOWN: Record<Method["kind"], string> = {
  theorem: "By theorem",
  period: "By a proved period",
  table: "From a table",
  search: "By exhaustive search",
};

export const howKnown = (method: Method) =>
  method.kind !== "period" && method.name.includes(method.kind)
    ? capitalised(method.name)
    : `${HOW_KNOWN[method.kind]}: ${method.name}`;

function headline({ outcome, over }: Solution): string {
  if (over) return `The game is over: the player to move has ${outcome === "N" ? "won" : "lost"}`;
  return `The player to move ${outcome === "N" ? "wins" : "loses"}`;
}

export function Verdict({ solution, last = "move" }: { solution: Solution; last?: string }) {
  const wins = solution.outcome === "N";
  return (
    <div class={wins ? "verdict wins" : "verdict loses"} role="status">
      <p class="headline">{headline(solution)}</p>
      <p>
        In <code>{shortPosition(solution.position)}</code>, with perfect play, when the last {last}{" "}
        {solution.convention === "misere" ? "loses" : "wins"}.
      </p>
      <ul class="facts">
        <li>{solution.outcome}-position</li>
        {solution.grundy !== null && <li>Grundy value {abridged(solution.grundy)}</li>}
        {solution.score !== undefined && <li>Score {abridged(solution.score)}</li>}
        <li>{howKnown(solution.method)}</li>
      </ul>
      {solution.notes?.map((note) => (
        <p key={note} class="hint">
          Note: {note}
        </p>
      ))}
    </div>
  );
}

interface MovesProps {
  solution: Solution;
  answer: Answer<unknown>;
  onChoose(move: Move): void;
  onPoint?(move: Move | undefined): void;
}

export function WinningMoves({ solution, answer, onChoose, onPoint }: MovesProps) {
  const { winning_moves: winning, best_moves: best, moves_complete: complete } = solution;
  if (solution.over) return null;
  if (best?.length) {
    return (
      <section>
        <h2>{counted(best.length, "best move")}</h2>
        <MoveList moves={best} onChoose={onChoose} />
      </section>
    );
  }
  if (solution.outcome === "P") {
    return (
      <section>
        <h2>No winning move</h2>
        <p>Whatever is played here, the other player has a winning reply.</p>
      </section>
    );
  }
  return (
    <section>
      <h2>{complete ? counted(winning.length, "winning move") : "Winning moves"}</h2>
      <MoveList moves={winning} onChoose={onChoose} onPoint={onPoint} />
      {!complete && (
        <p class="hint">
          {winning.length === 0 ? "None was found quickly." : "There may be more than these."}{" "}
          {!answer.patient && (
            <button type="button" class="quiet" onClick={answer.tryHarder}>
              Look harder
            </button>
          )}
        </p>
      )}
    </section>
  );
}

export function Grids({ solution }: { solution: Solution }) {
  return solution.working.grids?.map((grid) => <GridTable key={grid.title} grid={grid} />);
}

export function Explanation({ solution }: { solution: Solution }) {
  if (solution.explanation.length === 0) return null;
  return (
    <section class="explanation">
      <h2>Why</h2>
      {solution.explanation.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </section>
  );
}
