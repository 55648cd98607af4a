// The rule editor. Its text stays in the link, so the other views know these rulesets too.
import { useEffect } from "preact/hooks";
import type { Move, Ruleset } from "../engine/answers";
import { useAnswer } from "../engine/use-answer";
import { flag, href, type Link, update } from "../link";
import { Analysis, useSolution } from "../parts/analysis";
import { Chips, ConventionSwitch, Field } from "../parts/controls";
import { AllMoves } from "../parts/moves";
import { Status } from "../parts/status";
import { EXAMPLES, FIRST_EXAMPLE, Syntax } from "./examples";

/** How the registry files the rulesets that a user has written. */
const OWN_FAMILY = "your rules";

/** A position with its first two heaps as ranges: `w 7 10` gives `w 0..60 0..60`. */
function familyAround(position: string): string {
  let ranges = 0;
  return position.replace(/(?<= )\d+(?= |$)/g, (heap) => (++ranges <= 2 ? "0..60" : heap));
}

export function Editor({ link }: { link: Link }) {
  const { rules } = link;
  useEffect(() => {
    if (rules !== undefined) return;
    update({ rules: FIRST_EXAMPLE.rules, position: FIRST_EXAMPLE.position }, "amend");
  }, [rules]);

  const misere = link.misere === "1";
  const compiled = useAnswer(rules === undefined ? null : [], async ({ json }) => {
    const { rulesets } = await json<{ rulesets: Ruleset[] }>({ command: "rules" });
    return rulesets.filter((ruleset) => ruleset.family === OWN_FAMILY);
  });
  const own = compiled.value ?? [];
  const position = link.position ?? own[0]?.examples[0] ?? "";
  const answer = useSolution(compiled.value ? position : "", misere);
  const play = (move: Move) => update({ position: move.to });
  const refused = answer.error?.kind === "input";

  return (
    <>
      <h1>Your own game, in one line</h1>
      <p class="lede">Write its moves. It is then solved, drawn and played like any other.</p>
      <div class="columns">
        <div class="stack">
          <div class="card stack">
            <div class="field">
              <label for="rules">Rules, one to a line</label>
              <textarea
                id="rules"
                rows={3}
                value={rules}
                aria-invalid={!!compiled.error}
                autocapitalize="off"
                spellcheck={false}
                onInput={(event) => update({ rules: event.currentTarget.value }, "typing")}
              />
            </div>
            <Status answer={compiled} />
            {own.map(({ name, solved }) => (
              <p key={name} class="hint">
                {solved.join(" ")}
              </p>
            ))}
            <Field
              label="Position"
              value={position}
              invalid={refused}
              onInput={(text) => update({ position: text }, "typing")}
            />
            <Status answer={answer} />
            <ConventionSwitch misere={misere} />
            <Chips
              label="Examples"
              items={EXAMPLES}
              words={(example) => example.title}
              chosen={(example) => example.rules === rules}
              onChoose={(example) => update({ rules: example.rules, position: example.position })}
            />
          </div>
          <Syntax />
        </div>
        <div class="stack">
          {compiled.value && position.trim() !== "" && !refused && (
            <AllMoves position={position} misere={misere} values={false} onChoose={play} />
          )}
          <Analysis answer={answer} onChoose={play} />
          {answer.value && (
            <p>
              <a
                href={href({
                  view: "explore",
                  family: familyAround(answer.value.position),
                  misere: flag(misere),
                })}
              >
                Draw a table of this game
              </a>
            </p>
          )}
        </div>
      </div>
    </>
  );
}
