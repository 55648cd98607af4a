// The table of a family of positions, as a picture.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Axis, Table } from "../engine/answers";
import { EngineError } from "../engine/client";
import type { Request } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { flag, href, type Link, update } from "../link";
import { useSolution } from "../parts/analysis";
import { Chips, ConventionSwitch, Field, Select } from "../parts/controls";
import { howKnown, Verdict, WinningMoves } from "../parts/solution";
import { Status } from "../parts/status";
import { counted } from "../parts/text";
import { download } from "./download";
import { Legend } from "./legend";
import { PeriodFinder } from "./period";
import { Picture } from "./picture";
import { clamp, type Point } from "./scene";
import * as scenes from "./table-scenes";

const EXAMPLES: { title: string; family: string; of?: string }[] = [
  { title: "Wythoff’s values", family: "wythoff 0..24 0..24" },
  { title: "Wythoff’s beams", family: "wythoff 0..150 0..150", of: "outcome" },
  { title: "Nim-sums", family: "nim 0..127 0..127" },
  { title: "Nim with a pass", family: "pass nim 40 0..120 0..120", of: "outcome" },
  { title: "Kayles", family: "octal:0.77 0..150" },
  { title: "Officers", family: "octal:0.6 0..20000" },
];

const QUANTITIES: [string, string][] = [
  ["grundy", "Grundy value"],
  ["outcome", "Who wins"],
  ["remoteness", "Remoteness (moves left in best play)"],
  ["birthday", "Birthday (longest game)"],
  ["misere-value", "Misère value"],
];

const RANGE = /\d+\.\.\d+/g;

export function Family({ link }: { link: Link }) {
  const { family = "wythoff 0..24 0..24" } = link;
  const misere = link.misere === "1";
  const quantities = QUANTITIES.filter(([name]) => !misere || name === "outcome");
  const [of = ""] = quantities.find(([name]) => name === link.of) ?? quantities[0] ?? [];
  const request = { command: "table", input: family, of, misere };

  const answer = useAnswer(family.trim() === "" ? null : [request], async ({ json }) => {
    const table = await json<Table>(request);
    if (table.axes.length === 1 || table.axes.length === 2) return table;
    const message = "A picture needs one or two ranges. Give any other heap a fixed size.";
    throw new EngineError({ kind: "input", message });
  });
  const table = answer.value;
  const [picked, setPicked] = useState<{ family: string; cell: Point }>();
  const cell = picked?.family === table?.family ? picked?.cell : undefined;
  const drawnMisere = table?.convention === "misere";
  const growing = table && growingRuleset(table, cell);

  return (
    <div class="columns with-sidebar">
      <div class="stack">
        <div class="card stack">
          <Field
            label="Family of positions"
            value={family}
            invalid={answer.error?.kind === "input"}
            onInput={(text) => update({ family: text }, "typing")}
          >
            Any position, with one or two of its heaps written as ranges.
          </Field>
          <Status answer={answer} />
          {table && (
            <TablePicture
              key={table.family}
              table={table}
              request={request}
              cell={cell}
              onPick={(next) => setPicked({ family: table.family, cell: next })}
            />
          )}
        </div>
      </div>
      <div class="stack">
        <div class="card stack table-settings">
          <Select
            label="Show"
            value={of}
            choices={quantities}
            onChange={(name) => update({ of: name })}
          />
          <ConventionSwitch misere={misere} />
          <Chips
            label="Examples"
            items={EXAMPLES}
            words={(example) => example.title}
            chosen={(example) => example.family === family}
            onChoose={(example) =>
              update({ family: example.family, of: example.of, misere: undefined })
            }
          />
        </div>
        {table && !cell && <p class="notice">Choose a cell to see its position and its moves.</p>}
        {table && cell && <Cell position={memberOf(table, cell)} misere={drawnMisere} />}
        {growing && <PeriodFinder key={growing} ruleset={growing} misere={drawnMisere} />}
      </div>
    </div>
  );
}

/** The family's text with a cell's coordinates in place of its ranges. */
function memberOf({ family, axes }: Table, { x, y }: Point): string {
  const coordinates = axes.map((axis, index) => scenes.coordinateOf(axis, index === 0 ? x : y));
  return family.replace(RANGE, () => coordinates.shift() ?? "");
}

/** What `period` takes: one term without its last heap, which must be the last range. */
function growingRuleset(table: Table, cell: Point | undefined): string | undefined {
  if (!/ \d+\.\.\d+$/.test(table.family) || table.family.includes(" + ")) return undefined;
  if (table.axes.length === 2 && !cell) return undefined;
  return memberOf(table, cell ?? { x: 0, y: 0 }).replace(/ \d+$/, "");
}

interface PictureProps {
  table: Table;
  request: Request;
  cell: Point | undefined;
  onPick(cell: Point): void;
}

function TablePicture({ table, request, cell, onPick }: PictureProps) {
  const [across, up] = table.axes as [Axis, Axis?];
  const scene = useMemo(
    () => (up ? scenes.heatMap(table, across, up) : scenes.scatter(table, across)),
    [table],
  );
  const largest = useMemo(() => scenes.largestValue(table), [table]);

  const [csvWanted, setCsvWanted] = useState(false);
  const csv = useAnswer(csvWanted ? [request] : null, ({ text }) =>
    text({ ...request, format: "csv" }),
  );
  useEffect(() => {
    if (csv.value === undefined) return;
    download(new Blob([csv.value], { type: "text/csv" }), table.family, "csv");
    setCsvWanted(false);
  }, [csv.value]);

  const nearest = (offset: number, axis?: Axis) =>
    clamp(Math.round(offset), 0, (axis?.size ?? 1) - 1);
  return (
    <>
      <Picture
        scene={scene}
        description={`The ${table.of} table of ${table.family}`}
        fileName={table.family}
        chosen={
          cell && (up ? cell : { x: cell.x, y: scenes.heightOf(scenes.valueAt(table, cell)) })
        }
        onPick={({ x, y }) => onPick({ x: nearest(x, across), y: nearest(y, up) })}
      >
        <button type="button" aria-label="Download CSV" onClick={() => setCsvWanted(true)}>
          CSV
        </button>
      </Picture>
      <Status answer={csv} />
      {up && largest === undefined && (
        <Legend
          swatches={[
            [scenes.LOSING, "P: the player to move loses"],
            [scenes.WINNING, "N: wins"],
          ]}
        />
      )}
      {up && largest !== undefined && (
        <Legend swatches={[[scenes.LOSING, "0"]]} ramp={["1", String(largest)]} />
      )}
      <p class="hint">
        {counted(table.values.length, "cell")}. {howKnown(table.method)}. Scroll to zoom, then drag
        to pan.
      </p>
    </>
  );
}

function Cell({ position, misere }: { position: string; misere: boolean }) {
  const answer = useSolution(position, misere);
  const solution = answer.value;
  const linkTo = (target: string) =>
    href({ view: "games", position: target, misere: flag(misere) });
  return (
    <div class="stack" aria-busy={answer.stale}>
      <Status answer={answer} />
      {solution && (
        <>
          <Verdict solution={solution} />
          <WinningMoves
            solution={solution}
            answer={answer}
            onChoose={(move) => location.assign(linkTo(move.to))}
          />
          <a href={linkTo(position)}>Every move from here, and the working</a>
        </>
      )}
    </div>
  );
}
