// A table as a scene: a scatter for one range, a heat map for two. Values become JavaScript numbers
// only to be given a colour or a height; what is written out is always the engine's own text.
import type { Axis, Table } from "../engine/answers";
import { FONT } from "./paint";
import { type Colour, css, type Point, ramp, type Scene, type SceneAxis } from "./scene";

export const LOSING: Colour = [226, 96, 40];
export const WINNING: Colour = [222, 233, 229];
export const OTHER: Colour = [150, 150, 150];
/** Cells at least this many pixels wide have their values written in them. */
const LEGIBLE_PIXELS = 17;
/** Losing cells are never drawn smaller than this, where they are rare enough to get lost. */
const SMALLEST_DOT = 2;
const RARE = 1 / 100;

/** The largest numeric value, or undefined for a table of outcomes. */
export function largestValue(table: Table): number | undefined {
  if (table.of === "outcome") return undefined;
  return table.values.reduce((most, value) => Math.max(most, Number(value) || 0), 0);
}

/** The value at a cell: x is along the first range and y along the second, if there is one. */
export const valueAt = (table: Table, { x, y }: Point) =>
  table.values[x * (table.axes[1]?.size ?? 1) + (table.axes[1] ? y : 0)] ?? null;

/** Where a value stands in a scatter. What has no number stands just below 0. */
export function heightOf(value: string | null): number {
  const height = value === "P" ? 0 : value === "N" ? 1 : Number(value ?? Number.NaN);
  return Number.isNaN(height) ? -1 : height;
}

export const coordinateOf = (axis: Axis, offset: number) =>
  String(BigInt(axis.first) + BigInt(offset));

const sceneAxis = (axis: Axis, title: string): SceneAxis => ({
  title: `${title} (${axis.name})`,
  label: (offset) => coordinateOf(axis, offset),
});

export function scatter(table: Table, axis: Axis): Scene {
  const largest = largestValue(table);
  const top = Math.max(largest ?? 1, 1);
  const bottom = table.values.some((value) => value !== null && heightOf(value) < 0) ? -1 : 0;
  const [padX, padY] = [Math.max(0.5, axis.size / 100), Math.max(0.4, top / 40)];
  const label = (height: number) => {
    if (height < 0) return height === bottom ? "moon" : "";
    return largest === undefined ? (height === 0 ? "P" : "N") : String(height);
  };
  const cells = { left: 0, right: axis.size - 1, bottom, top };
  return {
    extent: { left: -padX, right: cells.right + padX, bottom: bottom - padY, top: top + padY },
    scatter: true,
    axes: {
      x: sceneAxis(axis, "size"),
      y: { title: table.of === "grundy" ? "Grundy value" : table.of, label },
    },
    paint(pen, view, theme) {
      const { left, right } = view.visible(cells);
      const side = Math.min(8, Math.max(1.2, 2.2 * Math.sqrt(view.scale.x) + 1));
      for (let offset = left; offset <= right; offset++) {
        const value = table.values[offset] ?? null;
        if (value === null) continue;
        const { x, y } = view.toCanvas(offset, heightOf(value));
        pen.fillStyle = heightOf(value) === 0 ? theme.warm : theme.accent;
        pen.fillRect(x - side / 2, y - side / 2, side, side);
      }
    },
  };
}

function colourOf(value: string, largest: number): Colour {
  if (value === "P" || value === "0") return LOSING;
  if (value === "N") return WINNING;
  return Number.isNaN(Number(value)) ? OTHER : ramp(Number(value) / largest);
}

export function heatMap(table: Table, across: Axis, up: Axis): Scene {
  const largest = largestValue(table) || 1;
  const colours = new Map<string, Colour>();
  const colour = (value: string) => {
    if (!colours.has(value)) colours.set(value, colourOf(value, largest));
    return colours.get(value) as Colour;
  };

  // One pixel a cell, drawn once and then scaled.
  const image = new ImageData(across.size, up.size);
  const losing: Point[] = [];
  table.values.forEach((value, index) => {
    if (value === null) return;
    const [x, y] = [Math.floor(index / up.size), index % up.size];
    if (colour(value) === LOSING) losing.push({ x, y });
    const pixel = 4 * ((up.size - 1 - y) * across.size + x);
    image.data.set(colour(value), pixel);
    image.data[pixel + 3] = 255;
  });
  const sheet = new OffscreenCanvas(across.size, up.size);
  sheet.getContext("2d")?.putImageData(image, 0, 0);

  const extent = { left: -0.5, right: across.size - 0.5, bottom: -0.5, top: up.size - 0.5 };
  return {
    extent,
    axes: { x: sceneAxis(across, "first range"), y: sceneAxis(up, "second range") },
    paint(pen, view) {
      const corner = view.toCanvas(extent.left, extent.top);
      const cell = view.scale.x;
      pen.imageSmoothingEnabled = cell < 0.5;
      pen.drawImage(sheet, corner.x, corner.y, across.size * cell, up.size * cell);
      if (cell < SMALLEST_DOT && losing.length < RARE * table.values.length) {
        pen.fillStyle = css(LOSING);
        for (const { x, y } of losing) {
          const at = view.toCanvas(x, y);
          pen.fillRect(
            at.x - SMALLEST_DOT / 2,
            at.y - SMALLEST_DOT / 2,
            SMALLEST_DOT,
            SMALLEST_DOT,
          );
        }
      }
      if (cell < LEGIBLE_PIXELS) return;

      pen.font = `${Math.min(cell * 0.55, 20)}px ${FONT}`;
      const seen = view.visible(extent);
      for (let x = seen.left; x <= seen.right; x++) {
        for (let y = seen.bottom; y <= seen.top; y++) {
          const value = valueAt(table, { x, y });
          if (value === null) continue;
          const [red, green] = colour(value);
          const at = view.toCanvas(x, y);
          pen.fillStyle = red + 2 * green > 330 ? "#101416" : "#fff";
          pen.fillText(value, at.x, at.y + 1, cell - 2);
        }
      }
    },
  };
}
