// The whole answer for any position, for the views that have no drawing of it.
import type { Move, Solution } from "../engine/answers";
import { type Answer, useAnswer } from "../engine/use-answer";
import { flag, href } from "../link";
import { Explanation, Grids, Verdict, WinningMoves } from "./solution";

/** Asks nothing while the position is blank. */
export function useSolution(position: string, misere: boolean): Answer<Solution> {
  return useAnswer(position.trim() === "" ? null : [position, misere], ({ json, effort }) =>
    json<Solution>({ command: "solve", input: position, misere, effort }),
  );
}

interface Props {
  answer: Answer<Solution>;
  onChoose(move: Move): void;
}

export function Analysis({ answer, onChoose }: Props) {
  const solution = answer.value;
  return (
    <div class="stack" aria-busy={answer.stale}>
      {solution && (
        <>
          <Verdict solution={solution} />
          <WinningMoves solution={solution} answer={answer} onChoose={onChoose} />
          <Grids solution={solution} />
          <Explanation solution={solution} />
          <PlayLink solution={solution} />
        </>
      )}
    </div>
  );
}

export function PlayLink({ solution }: { solution: Solution }) {
  if (solution.over) return null;
  const misere = flag(solution.convention === "misere");
  return (
    <p>
      <a href={href({ view: "play", position: solution.position, misere })}>
        Play this position against the computer
      </a>
    </p>
  );
}
