// A table of the engine's working, such as the heaps in binary.
import type { Grid } from "../engine/answers";
import { Scroller } from "./controls";
import { capitalised, counted, shortPosition } from "./text";

/** Beyond this many cells, rows are left out of the drawing. The footer still counts them all. */
const MAX_CELLS = 20_000;

export function GridTable({ grid }: { grid: Grid }) {
  const marked = new Set(grid.marked_columns);
  const rows = grid.rows.slice(0, Math.ceil(MAX_CELLS / Math.max(grid.header.length, 1)));
  const look = (column: number, cell?: string) =>
    [marked.has(column) && "marked", cell === "0" && "zero"].filter(Boolean).join(" ");
  const line = ([label = "", ...cells]: string[], index: number) => (
    <tr key={index}>
      <th scope="row">
        {capitalised(label.replace(/\d{13,}/g, (long) => `${long.slice(0, 4)}…${long.slice(-4)}`))}
      </th>
      {cells.map((cell, column) => (
        <td key={column} class={look(column + 1, cell)}>
          {shortPosition(cell)}
        </td>
      ))}
    </tr>
  );
  const title = capitalised(grid.title || "The working");

  return (
    <section class="working">
      <h2>{title}</h2>
      <Scroller label={title}>
        <table class="grid">
          <thead>
            <tr>
              {grid.header.map((cell, column) =>
                cell === "" ? (
                  <td key={column} />
                ) : (
                  <th key={column} scope="col" class={look(column)}>
                    <Power text={cell} />
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>{rows.map(line)}</tbody>
          <tfoot>
            {grid.footer.map(line)}
            {marked.size > 0 && (
              <tr class="marks">
                {grid.header.map((_, column) => (
                  <td key={column} class={look(column)}>
                    {marked.has(column) && grid.mark}
                  </td>
                ))}
              </tr>
            )}
          </tfoot>
        </table>
      </Scroller>
      {rows.length < grid.rows.length && (
        <p class="hint">Not drawn: {counted(grid.rows.length - rows.length, "more row")}.</p>
      )}
    </section>
  );
}

function Power({ text }: { text: string }) {
  const [, base, exponent] = /^(\d+)\^(\d+)$/.exec(text) ?? [];
  if (!base) return text;
  return (
    <>
      {base}
      <sup>{exponent}</sup>
    </>
  );
}
