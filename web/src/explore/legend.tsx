import { type Colour, css, gradient } from "./scene";

interface Props {
  swatches?: [Colour, string][];
  /** The words at the two ends of the colour ramp. */
  ramp?: [string, string] | undefined;
  /** The part of the ramp that is in use. */
  shades?: [number, number];
}

export function Legend({ swatches = [], ramp, shades = [0, 1] }: Props) {
  return (
    <ul class="legend" aria-label="Legend">
      {swatches.map(([colour, words]) => (
        <li key={words}>
          <span class="swatch" style={{ background: css(colour) }} /> {words}
        </li>
      ))}
      {ramp && (
        <li>
          {ramp[0]} <span class="swatch ramp" style={{ background: gradient(shades) }} />
          <span class="visually-hidden">to</span> {ramp[1]}
        </li>
      )}
    </ul>
  );
}
