// The first screen: heaps in, verdict out.
import { useRef, useState } from "preact/hooks";
import type { Move, Solution } from "../engine/answers";
import { EngineError } from "../engine/client";
import { type Engine, useAnswer } from "../engine/use-answer";
import { type Link, update } from "../link";
import { PlayLink } from "../parts/analysis";
import { ConventionSwitch, Field } from "../parts/controls";
import { takeBetween } from "../parts/heaps";
import { Explanation, Grids, Verdict, WinningMoves } from "../parts/solution";
import { Status } from "../parts/status";
import { heapsOf } from "../parts/text";
import { HeapEditor } from "./heap-editor";
import { HowItWorks } from "./how-it-works";
import { Strip } from "./strip";

interface Calculation {
  solution: Solution;
  /** Unset if the field holds some other game than Nim. */
  heaps?: string[];
  /** Set under a take limit. */
  ruleset?: string;
}

async function calculate(engine: Engine, text: string, limit: string, misere: boolean) {
  const solve = (input: string, reversed: boolean) =>
    engine.json<Solution>({ command: "solve", input, misere: reversed, effort: engine.effort });
  // The field is read by itself first, so that a refusal points at the user's own text.
  const typed = await solve(text, misere);
  if (!typed.terms.every((term) => term.ruleset === "nim" && !term.pass)) {
    return { solution: typed };
  }
  const heaps = typed.terms.flatMap((term) => term.heaps ?? []);
  if (limit === "" && typed.terms.length === 1) return { solution: typed, heaps };

  const ruleset = limit === "" ? undefined : `subtraction:1..${limit}`;
  const whole = await solve(
    `${ruleset ?? "nim"} ${heaps.join(" ")}`,
    typed.convention !== "normal",
  );
  return { solution: { ...whole, notes: typed.notes }, heaps, ruleset };
}

export function Calculator({ link }: { link: Link }) {
  const { position: text = "3 5 7", limit = "" } = link;
  const misere = link.misere === "1";
  const answer = useAnswer<Calculation>(
    text.trim() === "" ? null : [text, limit, misere],
    async (engine) => {
      if (!/^([1-9]\d*)?$/.test(limit)) throw badLimit();
      return calculate(engine, text, limit, misere);
    },
  );
  const { solution, ruleset } = answer.value ?? {};
  const [pointed, setPointed] = useState<Move>();

  // Clicks can come faster than answers, so each builds on the last edit and not the last answer.
  const edited = useRef<string[]>([]);
  const heaps = edited.current.join(" ") === text.trim() ? edited.current : answer.value?.heaps;
  function setHeaps(next: string[], how: "step" | "typing") {
    edited.current = next;
    setPointed(undefined);
    update({ position: next.join(" ") }, how);
  }
  const play = (move: Move) =>
    heaps ? setHeaps(heapsOf(move.to), "step") : update({ position: move.to });
  const shownMove = solution?.winning_moves.find((move) => move === pointed);

  return (
    <>
      <h1>Nim calculator</h1>
      <p class="lede">Take turns removing objects from one heap. Who wins, how, and why?</p>
      <div class="columns interleaved">
        <div>
          <div class="card stack setup">
            <Field
              label="Heap sizes"
              value={text}
              placeholder="3 5 7"
              invalid={answer.error?.kind === "input"}
              onInput={(position) => update({ position }, "typing")}
            >
              As many as you like, of any size: <code>12 10^30 7</code>
            </Field>
            <div class="row">
              <ConventionSwitch misere={misere} last="object" />
              <div class="narrow">
                <Field
                  label="Take at most"
                  value={limit}
                  placeholder="no limit"
                  onInput={(most) => update({ limit: most.trim() || undefined }, "typing")}
                />
              </div>
            </div>
          </div>
          {heaps && (
            <HeapEditor
              heaps={heaps}
              marked={shownMove && takeBetween(heaps, heapsOf(shownMove.to))}
              onChange={(next) => setHeaps(next, "typing")}
            />
          )}
        </div>
        <div aria-busy={answer.stale}>
          <div class="outcome">
            <Status answer={answer} />
            {text.trim() === "" && <p class="notice">Type some heap sizes, or add a heap.</p>}
            {solution && <Verdict solution={solution} last={heaps ? "object" : "move"} />}
          </div>
          {solution && (
            <div class="stack details">
              <WinningMoves
                solution={solution}
                answer={answer}
                onChoose={play}
                onPoint={setPointed}
              />
              {ruleset && heaps && (
                <Strip ruleset={ruleset} heaps={heaps} misere={solution.convention === "misere"} />
              )}
              {!(ruleset && heaps?.length === 1) && <Grids solution={solution} />}
              <Explanation solution={solution} />
              <PlayLink solution={solution} />
            </div>
          )}
        </div>
      </div>
      <HowItWorks />
    </>
  );
}

function badLimit() {
  return new EngineError({
    kind: "input",
    message: "The most that may be taken must be a whole number from 1 up, or left blank.",
  });
}
