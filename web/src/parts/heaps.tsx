// Heaps drawn as rows of objects. A heap too large to draw is shown as its number.
import type { ComponentChildren } from "preact";
import { abridged, counted } from "./text";

const MAX_DRAWN_OBJECTS = 42n;
const MAX_DRAWN_HEAPS = 60;

/** The objects that a move would remove: the last `amount` of a heap. */
export interface Take {
  heap: number;
  amount: bigint;
}

/** The take that turns one list of heaps into another of the same length. */
export function takeBetween(before: string[], after: string[]): Take | undefined {
  const heap = before.findIndex((size, index) => size !== after[index]);
  if (heap < 0 || before.length !== after.length) return undefined;
  return { heap, amount: BigInt(before[heap] ?? 0) - BigInt(after[heap] ?? 0) };
}

export const isDrawn = (size: string) => BigInt(size) <= MAX_DRAWN_OBJECTS;
export const allDrawn = (heaps: string[]) =>
  heaps.length <= MAX_DRAWN_HEAPS && heaps.every(isDrawn);

interface Props {
  heaps: string[];
  marked?: Take | undefined;
  /** Draws one object, given the take that would end with it. A plain one by default. */
  object?(take: Take, look: string): ComponentChildren;
  /** Stands at the end of each row. */
  controls?(heap: number, size: string): ComponentChildren;
}

export function Heaps({ heaps, marked, object, controls }: Props) {
  function objectsOf(heap: number, size: string) {
    return Array.from({ length: Number(size) }, (_, place) => {
      const take = { heap, amount: BigInt(size) - BigInt(place) };
      const look = marked?.heap === heap && take.amount <= marked.amount ? "taken" : "";
      return object?.(take, `object ${look}`) ?? <span class={`object ${look}`} />;
    });
  }
  return (
    <>
      <ol class="heaps">
        {heaps.slice(0, MAX_DRAWN_HEAPS).map((size, heap) => (
          <li key={heap} class={marked?.heap === heap ? "marked" : undefined}>
            <span class="heap-name">Heap {heap + 1}</span>
            <span class="objects">
              {size === "0" && <span class="hint">empty</span>}
              {isDrawn(size) ? objectsOf(heap, size) : <span class="big">{abridged(size)}</span>}
            </span>
            <span class="heap-controls">{controls?.(heap, size)}</span>
          </li>
        ))}
      </ol>
      {heaps.length > MAX_DRAWN_HEAPS && (
        <p class="hint">And {counted(heaps.length - MAX_DRAWN_HEAPS, "more heap")}, not drawn.</p>
      )}
    </>
  );
}
