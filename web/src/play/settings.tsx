// Changing any setting starts a new game.
import { useState } from "preact/hooks";
import type { Preset } from "../engine/answers";
import { useAnswer } from "../engine/use-answer";
import { flag } from "../link";
import { useSolution } from "../parts/analysis";
import { Chips, ConventionSwitch, Field, Select, Switch } from "../parts/controls";
import { Status } from "../parts/status";
import { freshSeed, type Game, restart } from "./game";

const OPPONENTS: [string, string][] = [
  ["perfect", "Perfect computer"],
  ["medium", "Computer that sometimes slips"],
  ["easy", "Easy computer"],
  ["human", "Another person, at this screen"],
];

export function Settings({ game, invalid }: { game: Game; invalid: boolean }) {
  const [deal, setDeal] = useState(freshSeed);
  const presets = useAnswer([deal], ({ json }) =>
    json<{ presets: Preset[] }>({ command: "play", presets: true, seed: deal }),
  );
  function choose({ position, misere }: Preset) {
    restart({ position, misere: flag(misere) });
    setDeal(freshSeed());
  }
  const twoPeople = game.opponent === "human";

  return (
    <section class="card stack">
      <h2>Set up a game</h2>
      <Chips
        label="Presets"
        items={presets.value?.presets ?? []}
        words={(preset) => preset.title}
        chosen={(preset) => preset.position === game.position}
        onChoose={choose}
      />
      <Field
        label="Starting position"
        value={game.position}
        invalid={invalid}
        onInput={(position) => restart({ position }, "typing")}
      >
        Heap sizes, or any game from the catalogue.
      </Field>
      <ConventionSwitch misere={game.misere} onChange={(misere) => restart({ misere })} />
      <Select
        label="Opponent"
        value={game.opponent}
        choices={OPPONENTS}
        onChange={(opponent) => restart({ opponent })}
      />
      <Switch
        label="Who starts"
        value={game.first}
        choices={[
          ["you", twoPeople ? "Player 1" : "You"],
          ["opponent", twoPeople ? "Player 2" : "The computer"],
        ]}
        onChange={(first) => restart({ first })}
      />
      <StartingAdvice key={`${game.misere} ${game.position}`} game={game} />
    </section>
  );
}

function StartingAdvice({ game }: { game: Game }) {
  const [asked, setAsked] = useState(false);
  const answer = useSolution(asked ? game.position : "", game.misere);
  return (
    <div class="stack">
      <button type="button" class="quiet" onClick={() => setAsked(true)}>
        Should I go first?
      </button>
      <Status answer={answer} />
      {answer.value && (
        <p class="notice" role="status">
          {answer.value.outcome === "N"
            ? "Yes: whoever starts this game can force a win."
            : "No: whoever starts this game loses against perfect play."}
        </p>
      )}
    </div>
  );
}
