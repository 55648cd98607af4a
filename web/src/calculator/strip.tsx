// Under a take limit the sizes of one heap win and lose in a short cycle, which a strip shows
// better than binary does.
import type { Table } from "../engine/answers";
import { useAnswer } from "../engine/use-answer";
import { Status } from "../parts/status";

const FEWEST_CELLS = 12;
const MOST_CELLS = 60;

interface Props {
  ruleset: string;
  heaps: string[];
  misere: boolean;
}

export function Strip({ ruleset, heaps, misere }: Props) {
  const fit = heaps.every((heap) => BigInt(heap) < MOST_CELLS);
  const last = fit ? Math.max(FEWEST_CELLS, ...new Set(heaps.map(Number))) : MOST_CELLS - 1;
  const family = `${ruleset} 0..${last}`;
  const answer = useAnswer([family, misere], ({ json }) =>
    json<Table>({ command: "table", input: family, of: "outcome", misere }),
  );
  const sizes = new Set(heaps);
  return (
    <section>
      <h2>Winning and losing sizes{heaps.length > 1 && " of a heap on its own"}</h2>
      <Status answer={answer} />
      <ol class="strip">
        {answer.value?.values.map((outcome, size) => (
          <li
            key={size}
            class={outcome === "P" ? "lose" : "win"}
            aria-current={sizes.has(String(size))}
          >
            <b>{size}</b> {outcome === "P" ? "lose" : "win"}
          </li>
        ))}
      </ol>
      <p class="hint">
        A size wins if some move from it reaches a losing size.{" "}
        {fit
          ? `${heaps.length > 1 ? "Your heaps are" : "Your heap is"} outlined.`
          : `These are the first ${MOST_CELLS} sizes.`}
      </p>
    </section>
  );
}
