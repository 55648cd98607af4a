// Any position or sum, beside the catalogue that the engine's registry supplies.
import { useState } from "preact/hooks";
import type { Move, Ruleset } from "../engine/answers";
import { useAnswer } from "../engine/use-answer";
import { type Link, update } from "../link";
import { Analysis, useSolution } from "../parts/analysis";
import { ConventionSwitch, Field } from "../parts/controls";
import { AllMoves } from "../parts/moves";
import { Status } from "../parts/status";
import { Catalogue, RulesetCard } from "./catalogue";

export function Games({ link }: { link: Link }) {
  const { position = "wythoff 7 10 + nim 3" } = link;
  const misere = link.misere === "1";
  const registry = useAnswer([], ({ json }) => json<{ rulesets: Ruleset[] }>({ command: "rules" }));
  const answer = useSolution(position, misere);
  const [showAll, setShowAll] = useState(false);

  const rulesets = registry.value?.rulesets ?? [];
  // The rules on show are those of the first game named, even while its position is half typed.
  const shown = position
    .toLowerCase()
    .match(/[a-z][\w-]*/g)
    ?.map((word) => rulesets.find((ruleset) => ruleset.name.toLowerCase() === word))
    .find(Boolean);
  const play = (move: Move) => update({ position: move.to });
  function load({ name, examples }: Ruleset) {
    update({ position: examples[0] ?? `${name} `, misere: undefined });
    scrollTo(0, 0);
  }

  return (
    <>
      <h1>Any game</h1>
      <p class="lede">
        Solve any position of Nim’s relatives, or several games played side by side.
      </p>
      <div class="columns with-sidebar">
        <div class="stack">
          <div class="card stack">
            <Field
              label="Position"
              value={position}
              invalid={answer.error?.kind === "input"}
              onInput={(text) => update({ position: text }, "typing")}
            >
              A game’s name, then its position. Join games with <code>+</code>; put{" "}
              <code>pass</code> before one to allow a single pass.
            </Field>
            <Status answer={answer} />
            <ConventionSwitch misere={misere} />
          </div>
          {shown && (
            <RulesetCard ruleset={shown} onExample={(example) => update({ position: example })} />
          )}
          <Analysis answer={answer} onChoose={play} />
          {answer.value && !answer.value.over && (
            <details open={showAll} onToggle={(event) => setShowAll(event.currentTarget.open)}>
              <summary>Every move, with the value it leaves</summary>
              {showAll && <AllMoves position={position} misere={misere} values onChoose={play} />}
            </details>
          )}
        </div>
        <div>
          {registry.error && <Status answer={registry} />}
          <Catalogue rulesets={rulesets} chosen={shown} onChoose={load} />
        </div>
      </div>
    </>
  );
}
