// What a picture shows, and the mapping from its coordinates to the canvas.

export interface Point {
  x: number;
  y: number;
}

/** A rectangle; in a scene y runs upwards, on the canvas downwards. */
export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** The page's colours at the time of drawing. */
export interface Theme {
  paper: string;
  ink: string;
  soft: string;
  line: string;
  accent: string;
  warm: string;
}

export interface SceneAxis {
  title: string;
  /** The label of a whole coordinate. */
  label(coordinate: number): string;
}

export interface Scene {
  extent: Box;
  /** A scatter zooms along x alone; anything else keeps its proportions. */
  scatter?: boolean;
  axes?: { x: SceneAxis; y: SceneAxis };
  paint(pen: CanvasRenderingContext2D, view: View, theme: Theme): void;
}

/** The centre of the view, and its magnification relative to the whole scene. */
export interface Camera extends Point {
  zoom: number;
}

export const wholeOf = ({ extent }: Scene): Camera => ({
  x: (extent.left + extent.right) / 2,
  y: (extent.bottom + extent.top) / 2,
  zoom: 1,
});

export class View {
  /** Pixels to a unit of the scene. */
  readonly scale: Point;
  private readonly middle: Point;

  constructor(
    scene: Scene,
    readonly camera: Camera,
    readonly frame: Box,
  ) {
    const { extent } = scene;
    const x = (frame.right - frame.left) / (extent.right - extent.left);
    const y = (frame.bottom - frame.top) / (extent.top - extent.bottom);
    const uniform = Math.min(x, y) * camera.zoom;
    this.scale = scene.scatter ? { x: x * camera.zoom, y } : { x: uniform, y: uniform };
    this.middle = { x: (frame.left + frame.right) / 2, y: (frame.top + frame.bottom) / 2 };
  }

  toCanvas(x: number, y: number): Point {
    return {
      x: this.middle.x + (x - this.camera.x) * this.scale.x,
      y: this.middle.y - (y - this.camera.y) * this.scale.y,
    };
  }

  toScene(x: number, y: number): Point {
    return {
      x: this.camera.x + (x - this.middle.x) / this.scale.x,
      y: this.camera.y - (y - this.middle.y) / this.scale.y,
    };
  }

  /** The whole coordinates in view, within `extent`. */
  visible(extent: Box): Box {
    const low = this.toScene(this.frame.left, this.frame.bottom);
    const high = this.toScene(this.frame.right, this.frame.top);
    return {
      left: Math.max(Math.round(low.x), Math.ceil(extent.left)),
      right: Math.min(Math.round(high.x), Math.floor(extent.right)),
      bottom: Math.max(Math.round(low.y), Math.ceil(extent.bottom)),
      top: Math.min(Math.round(high.y), Math.floor(extent.top)),
    };
  }
}

export const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

export type Colour = [red: number, green: number, blue: number];

/** From dark to light, so that the order survives colour blindness and print. */
const RAMP: Colour[] = [
  [38, 44, 94],
  [36, 100, 132],
  [42, 152, 135],
  [134, 196, 106],
  [244, 226, 112],
];

/** The colour at `share` of the way from 0 to 1. */
export function ramp(share: number): Colour {
  const place = clamp(share, 0, 1) * (RAMP.length - 1);
  const [from = [0, 0, 0], to = from] = RAMP.slice(Math.floor(place));
  const mix = (part: 0 | 1 | 2) => Math.round(from[part] + (to[part] - from[part]) * (place % 1));
  return [mix(0), mix(1), mix(2)];
}

export const css = (colour: Colour) => `rgb(${colour.join(" ")})`;

/** Part of the ramp, as a CSS background. */
export function gradient([from, to]: [number, number]): string {
  const stops = RAMP.map((_, stop) => ramp(from + ((to - from) * stop) / (RAMP.length - 1)));
  return `linear-gradient(to right, ${stops.map(css).join(", ")})`;
}
