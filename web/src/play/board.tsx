// Where moves are made: on the objects in Nim and take-limit games, from a list in any other.
import { useState } from "preact/hooks";
import type { Match, SpeltMove } from "../engine/answers";
import { useAnswer } from "../engine/use-answer";
import { Field } from "../parts/controls";
import { allDrawn, Heaps, isDrawn, type Take } from "../parts/heaps";
import { MoveList } from "../parts/moves";
import { Status } from "../parts/status";
import { shortPosition } from "../parts/text";
import { type Game, requestOf } from "./game";

interface Props {
  game: Game;
  match: Match;
  hint: SpeltMove | undefined;
  /** Whether a person is to move. */
  open: boolean;
  onMove(move: string): void;
}

export function Board(props: Props) {
  const { match, hint, open, onMove } = props;
  if (match.heaps) return <HeapBoard key={match.position} {...props} heaps={match.heaps} />;
  return (
    <>
      <p class="position">
        <code>{shortPosition(match.position)}</code>
      </p>
      {open && (
        <div>
          <MoveList
            moves={
              hint ? [hint, ...match.options.filter(({ to }) => to !== hint.to)] : match.options
            }
            onChoose={({ move }) => onMove(move)}
            tag={(move) => move === hint && <span class="tag good">hint</span>}
          />
        </div>
      )}
      {open && !match.options_complete && (
        <TypedMove
          {...props}
          help="Not every move is listed: type the position that yours leaves."
        />
      )}
    </>
  );
}

/** The engine spells a take as the heap, counted from 1, and the amount. */
const spell = ({ heap, amount }: Take) => `${heap + 1} ${amount}`;

function takeOf(move: string | undefined): Take | undefined {
  const [, heap, amount] = /^(\d+) (\d+)$/.exec(move ?? "") ?? [];
  return amount ? { heap: Number(heap) - 1, amount: BigInt(amount) } : undefined;
}

function HeapBoard(props: Props & { heaps: string[] }) {
  const { heaps, match, hint, open, onMove } = props;
  const [pointed, setPointed] = useState<Take>();
  const allowed = new Set(match.amounts);

  function object(take: Take, look: string) {
    if (!open) return undefined;
    if (!allowed.has(String(take.amount))) return <span class={`${look} barred`} />;
    return (
      <button
        type="button"
        class={look}
        aria-label={`Take ${take.amount} from heap ${take.heap + 1}`}
        onClick={() => onMove(spell(take))}
        onPointerMove={() => setPointed(take)}
        onPointerLeave={() => setPointed(undefined)}
        onFocus={() => setPointed(take)}
        onBlur={() => setPointed(undefined)}
      />
    );
  }

  return (
    <>
      <div>
        <Heaps
          heaps={heaps}
          marked={pointed ?? takeOf(hint?.move)}
          object={object}
          controls={(_, size) => isDrawn(size) && <span class="count">{size}</span>}
        />
        {match.winner === null && heaps.some(isDrawn) && (
          <p class="hint">Choose an object to take it and all that follow it in its heap.</p>
        )}
      </div>
      {open && match.pass && (
        <button type="button" onClick={() => onMove("pass")}>
          Use the pass
        </button>
      )}
      {open && !allDrawn(heaps) && (
        <TypedMove {...props} help="The heap, then the amount: “2 15” takes 15 from heap 2." />
      )}
    </>
  );
}

/** A move that cannot be clicked. The engine checks it as it is typed. */
function TypedMove({ game, help, onMove }: Props & { help: string }) {
  const [text, setText] = useState("");
  const checked = useAnswer(text.trim() === "" ? null : [game, text], ({ json }) =>
    json<Match>(requestOf({ ...game, moves: [...game.moves, text] })),
  );
  const legal = checked.stale ? undefined : checked.value?.steps.at(-1);
  function submit(event: Event) {
    event.preventDefault();
    if (legal) onMove(legal.move);
  }
  return (
    <form class="stack" onSubmit={submit}>
      <Field label="Your move" value={text} invalid={!!checked.error} onInput={setText}>
        {help}
      </Field>
      <Status answer={checked} />
      {legal && (
        <button type="submit" class="primary">
          Play {shortPosition(legal.text)}
        </button>
      )}
    </form>
  );
}
