// A growth pattern as a scene, coloured by stage.
import type { Growth } from "../engine/answers";
import { type Box, css, ramp, type Scene } from "./scene";

/** The darkest and lightest of the ramp would vanish on one background or the other. */
export const STAGE_SHADES: [number, number] = [0.2, 0.85];

/** The corners of a cell around its centre, where neighbouring centres are 1 apart. */
const CORNERS = {
  square: polygon(4, Math.SQRT1_2),
  hexagon: polygon(6, 1 / Math.sqrt(3)),
};

function polygon(sides: number, radius: number): [number, number][] {
  return Array.from({ length: sides }, (_, corner) => {
    const angle = ((2 * corner + 1) * Math.PI) / sides;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

function* points(numbers: number[]): Generator<[number, number]> {
  for (let at = 0; at < numbers.length; at += 2)
    yield numbers.slice(at, at + 2) as [number, number];
}

function pathOf(numbers: number[], shape: Growth["shape"]): Path2D {
  const path = new Path2D();
  let count = 0;
  for (const [x, y] of points(numbers)) {
    if (shape === "segment") {
      path[count++ % 2 === 0 ? "moveTo" : "lineTo"](x, y);
      continue;
    }
    // Filling closes each outline, and closePath on a long path is slow.
    CORNERS[shape].forEach(([dx, dy], corner) => {
      path[corner === 0 ? "moveTo" : "lineTo"](x + dx, y + dy);
    });
  }
  return path;
}

function extentOf(stages: number[][]): Box {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const [x, y] of points(stages.flat())) {
    box.left = Math.min(box.left, x - 1);
    box.right = Math.max(box.right, x + 1);
    box.bottom = Math.min(box.bottom, y - 1);
    box.top = Math.max(box.top, y + 1);
  }
  return box.left < box.right ? box : { left: -1, right: 1, bottom: -1, top: 1 };
}

export function growthScene({ stages, shape, cumulative }: Growth): Scene {
  const shown = cumulative ? stages : stages.slice(-1);
  const paths = shown.map((numbers) => pathOf(numbers, shape));
  const [first, last] = STAGE_SHADES;
  return {
    extent: extentOf(shown),
    paint(pen, view) {
      const origin = view.toCanvas(0, 0);
      pen.transform(view.scale.x, 0, 0, -view.scale.y, origin.x, origin.y);
      pen.lineWidth = Math.min(0.3, 6 / view.scale.x);
      pen.lineCap = "round";
      paths.forEach((path, stage) => {
        const share = paths.length === 1 ? 0.5 : stage / (paths.length - 1);
        pen.fillStyle = pen.strokeStyle = css(ramp(first + (last - first) * share));
        if (shape === "segment") pen.stroke(path);
        else pen.fill(path);
      });
    },
  };
}
