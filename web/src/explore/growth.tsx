// Toothpicks and cellular automata, stage by stage.
import { useMemo, useState } from "preact/hooks";
import type { Growth, Pattern } from "../engine/answers";
import { useAnswer } from "../engine/use-answer";
import { type Link, update } from "../link";
import { Chips } from "../parts/controls";
import { Status } from "../parts/status";
import { growthScene, STAGE_SHADES } from "./growth-scene";
import { Legend } from "./legend";
import { Picture } from "./picture";

const LAST_STAGE = 128;

export function GrowthPatterns({ link }: { link: Link }) {
  // Browsers ration changes to the link, so it is written only when the slider is let go.
  const [dragged, setDragged] = useState<string>();
  const { pattern } = link;
  const stage = dragged ?? link.stage ?? "27";
  const list = useAnswer([], ({ json }) =>
    json<{ patterns: Pattern[] }>({ command: "grow", list: true }),
  );
  const answer = useAnswer([pattern, stage], ({ json }) =>
    json<Growth>({ command: "grow", input: `${pattern} ${stage}`, shapes: true }),
  );
  const patterns = list.value?.patterns ?? [];
  const chosen = patterns.find(({ name }) => name === pattern);

  return (
    <div class="columns with-sidebar">
      <div class="card stack" aria-busy={answer.stale}>
        <div class="field">
          <label for="stage">Stage {stage}</label>
          <input
            id="stage"
            type="range"
            min={1}
            max={LAST_STAGE}
            value={stage}
            onInput={(event) => setDragged(event.currentTarget.value)}
            onChange={(event) => {
              update({ stage: event.currentTarget.value }, "typing");
              setDragged(undefined);
            }}
          />
        </div>
        <Status answer={answer} />
        {answer.value && <GrowthPicture growth={answer.value} />}
      </div>
      <div class="card stack">
        <Chips
          label="Pattern"
          items={patterns}
          words={({ title }) => title}
          chosen={(item) => item === chosen}
          onChoose={({ name }) => update({ pattern: name })}
        />
        <p>{chosen?.rule}</p>
      </div>
    </div>
  );
}

function GrowthPicture({ growth }: { growth: Growth }) {
  const { pattern, stage, total } = growth;
  const scene = useMemo(() => growthScene(growth), [growth]);
  return (
    <>
      <Picture
        key={`${pattern} ${stage}`}
        scene={scene}
        description={`The ${pattern} pattern at stage ${stage}`}
        fileName={`${pattern} ${stage}`}
      />
      {growth.cumulative && <Legend ramp={["Stage 1", stage]} shades={STAGE_SHADES} />}
      <p role="status">
        Total at stage {stage}: <strong>{total}</strong>
      </p>
    </>
  );
}
