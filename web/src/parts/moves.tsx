import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Move, Options } from "../engine/answers";
import { useAnswer } from "../engine/use-answer";
import { Status } from "./status";
import { capitalised, counted, shortPosition } from "./text";

const SHOWN_AT_FIRST = 12;

interface ListProps<M extends Move> {
  moves: M[];
  onChoose(move: M): void;
  /** Told which move the pointer or the focus is on. */
  onPoint?: ((move: M | undefined) => void) | undefined;
  tag?(move: M): ComponentChildren;
}

/** Moves as buttons, each with what it leaves. */
export function MoveList<M extends Move>({ moves, onChoose, onPoint, tag }: ListProps<M>) {
  const [unfolded, setUnfolded] = useState(false);
  const shown = unfolded ? moves : moves.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      <ul class="moves">
        {shown.map((move) => (
          <li key={move.to}>
            <button
              type="button"
              onClick={() => onChoose(move)}
              onPointerEnter={() => onPoint?.(move)}
              onPointerLeave={() => onPoint?.(undefined)}
              onFocus={() => onPoint?.(move)}
              onBlur={() => onPoint?.(undefined)}
            >
              <span>
                {capitalised(shortPosition(move.text))}
                {move.again && ", then move again"}
              </span>
              <code>
                <span class="visually-hidden">leaves </span>
                {shortPosition(move.to)}
              </code>
              {tag?.(move)}
            </button>
          </li>
        ))}
      </ul>
      {shown.length < moves.length && (
        <button type="button" class="quiet" onClick={() => setUnfolded(true)}>
          Show {counted(moves.length - shown.length, "more move")}
        </button>
      )}
    </>
  );
}

interface AllProps {
  position: string;
  misere: boolean;
  /** Whether to work out the value that each move leaves. */
  values: boolean;
  onChoose(move: Move): void;
}

/** Every move of a position, winning or not. */
export function AllMoves({ position, misere, values, onChoose }: AllProps) {
  const answer = useAnswer([position, misere, values], ({ json, effort }) =>
    json<Options>({ command: "options", input: position, misere, effort, "no-values": !values }),
  );
  const listed = answer.value;
  return (
    <section aria-busy={answer.stale}>
      <h2>{listed?.options_complete === false ? "The first moves" : "All moves"}</h2>
      <Status answer={answer} />
      {listed?.options.length === 0 && <p class="hint">There is no move from here.</p>}
      {listed && <MoveList moves={listed.options} onChoose={onChoose} tag={valueTag} />}
    </section>
  );
}

function valueTag({ grundy, outcome, again }: Options["options"][number]) {
  const wins = outcome === (again ? "N" : "P");
  const words = [wins && "wins", grundy && `value ${shortPosition(grundy)}`].filter(Boolean);
  return words.length > 0 && <span class={wins ? "tag good" : "tag"}>{words.join(" · ")}</span>;
}
