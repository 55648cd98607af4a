import { useState } from "preact/hooks";
import type { Period } from "../engine/answers";
import { useAnswer } from "../engine/use-answer";
import { Status } from "../parts/status";

function inWords({ status, period, preperiod, saltus, computed_to }: Period): string {
  if (status === "none") return `No period shows up to size ${computed_to}.`;
  const rise = saltus && String(saltus) !== "0" ? `, rising by ${saltus} each time` : "";
  const pattern = `period ${period} from size ${preperiod} on${rise}`;
  if (status === "proved") return `Proved: ${pattern}.`;
  return `Only observed up to size ${computed_to}, and not proved: ${pattern}.`;
}

/** The period of `ruleset` as one more heap grows, on request. */
export function PeriodFinder({ ruleset, misere }: { ruleset: string; misere: boolean }) {
  const [asked, setAsked] = useState(false);
  const answer = useAnswer(asked ? [ruleset, misere] : null, ({ json }) =>
    json<Period>({ command: "period", input: ruleset, misere }),
  );
  return (
    <div class="stack">
      <button type="button" onClick={() => setAsked(true)}>
        Find the period of <code>{ruleset}</code>
      </button>
      <Status answer={answer} />
      {answer.value && (
        <p class="notice" role="status">
          {inWords(answer.value)}
        </p>
      )}
    </div>
  );
}
