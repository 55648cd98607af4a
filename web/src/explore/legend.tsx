import { type Colour, css, RAMP_GRADIENT } from "./scene";

interface Props {
  swatches?: [Colour, string][];
  /** The words at the two ends of the colour ramp. */
  ramp?: [string, string] | undefined;
}

export function Legend({ swatches = [], ramp }: Props) {
  return (
    <ul class="legend" aria-label="Legend">
      {swatches.map(([colour, words]) => (
        <li key={words}>
          <span class="swatch" style={{ background: css(colour) }} /> {words}
        </li>
      ))}
      {ramp && (
        <li>
          {ramp[0]} <span class="swatch ramp" style={{ background: RAMP_GRADIENT }} />
          <span class="visually-hidden">to</span> {ramp[1]}
        </li>
      )}
    </ul>
  );
}
