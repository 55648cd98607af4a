// Draws a scene on a canvas, with its axes and the chosen point.
import { type Box, type Camera, type Point, type Scene, type Theme, View } from "./scene";

export const FONT = '"Source Sans 3", system-ui, sans-serif';
const AXIS_MARGIN = { left: 52, right: 12, top: 10, bottom: 42 };
const NO_MARGIN = { left: 0, right: 0, top: 0, bottom: 0 };
const PIXELS_BETWEEN_TICKS = { x: 64, y: 40 };

export function viewOf(canvas: HTMLCanvasElement, scene: Scene, camera: Camera): View {
  const margin = scene.axes ? AXIS_MARGIN : NO_MARGIN;
  const frame: Box = {
    left: margin.left,
    right: canvas.clientWidth - margin.right,
    top: margin.top,
    bottom: canvas.clientHeight - margin.bottom,
  };
  return new View(scene, camera, frame);
}

function themeOf(element: Element): Theme {
  const style = getComputedStyle(element);
  const colour = (name: string) => style.getPropertyValue(`--${name}`);
  return {
    paper: colour("card"),
    ink: colour("ink"),
    soft: colour("soft"),
    line: colour("line"),
    accent: colour("object"),
    warm: colour("warm"),
  };
}

export function paint(canvas: HTMLCanvasElement, scene: Scene, camera: Camera, chosen?: Point) {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  // Twice the density at least, so that a downloaded picture is sharp.
  const density = Math.max(devicePixelRatio, 2);
  canvas.width = canvas.clientWidth * density;
  canvas.height = canvas.clientHeight * density;
  pen.scale(density, density);

  const theme = themeOf(canvas);
  const view = viewOf(canvas, scene, camera);
  const { left, right, top, bottom } = view.frame;
  pen.fillStyle = theme.paper;
  pen.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  paintAxes(pen, scene, view, theme);

  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
  scene.paint(pen, view, theme);
  if (chosen) paintMarker(pen, view.toCanvas(chosen.x, chosen.y), scene, view, theme);
}

/** Whole multiples of 1, 2 or 5 times a power of ten, at least `least` apart. */
function ticks(from: number, to: number, least: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const found = [];
  for (let tick = Math.ceil(from / step) * step; tick <= to; tick += step) found.push(tick + 0);
  return found;
}

function paintAxes(pen: CanvasRenderingContext2D, scene: Scene, view: View, theme: Theme) {
  const { axes, extent } = scene;
  if (!axes) return;
  const { frame, scale } = view;
  const seen = view.visible(extent);
  // The axes hug the scene where it does not fill the frame.
  const corner = view.toCanvas(extent.left, extent.bottom);
  const left = Math.max(frame.left, corner.x);
  const bottom = Math.min(frame.bottom, corner.y);
  const centre = view.toCanvas((seen.left + seen.right) / 2, (seen.bottom + seen.top) / 2);

  pen.font = `13px ${FONT}`;
  pen.fillStyle = theme.soft;
  for (const tick of ticks(seen.left, seen.right, PIXELS_BETWEEN_TICKS.x / scale.x)) {
    const { x } = view.toCanvas(tick, 0);
    pen.fillRect(x - 0.5, bottom, 1, 4);
    pen.fillText(axes.x.label(tick), x, bottom + 14, PIXELS_BETWEEN_TICKS.x - 4);
  }
  pen.fillText(axes.x.title, centre.x, bottom + 33, frame.right - frame.left);

  pen.save();
  pen.textAlign = "right";
  for (const tick of ticks(seen.bottom, seen.top, PIXELS_BETWEEN_TICKS.y / scale.y)) {
    const { y } = view.toCanvas(0, tick);
    pen.fillStyle = theme.line;
    if (scene.scatter) pen.fillRect(left, y - 0.5, frame.right - left, 1);
    pen.fillStyle = theme.soft;
    pen.fillRect(left - 4, y - 0.5, 4, 1);
    pen.fillText(axes.y.label(tick), left - 7, y, AXIS_MARGIN.left - 22);
  }
  pen.textAlign = "center";
  pen.translate(left - AXIS_MARGIN.left + 8, centre.y);
  pen.rotate(-Math.PI / 2);
  pen.fillText(axes.y.title, 0, 0);
  pen.restore();
}

function paintMarker(
  pen: CanvasRenderingContext2D,
  at: Point,
  scene: Scene,
  view: View,
  theme: Theme,
) {
  const side = scene.scatter ? 16 : Math.max(view.scale.x, 10);
  for (const [colour, width] of [
    [theme.paper, 5],
    [theme.ink, 2.5],
  ] as const) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.strokeRect(at.x - side / 2, at.y - side / 2, side, side);
  }
}
