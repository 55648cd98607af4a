import { Heaps, isDrawn, type Take } from "../parts/heaps";

const NEW_HEAP = "3";

interface Props {
  heaps: string[];
  marked: Take | undefined;
  onChange(heaps: string[]): void;
}

/** The heaps as objects, with buttons to resize, add and remove them. */
export function HeapEditor({ heaps, marked, onChange }: Props) {
  function controls(heap: number, size: string) {
    const resize = (by: bigint) => {
      const next = BigInt(size) + by;
      if (next >= 0n) onChange(heaps.with(heap, String(next)));
    };
    return (
      <>
        <button
          type="button"
          class="round"
          aria-label={`One fewer in heap ${heap + 1}`}
          aria-disabled={size === "0"}
          onClick={() => resize(-1n)}
        >
          −
        </button>
        <span class="count">{isDrawn(size) && size}</span>
        <button
          type="button"
          class="round"
          aria-label={`One more in heap ${heap + 1}`}
          onClick={() => resize(1n)}
        >
          +
        </button>
        <button
          type="button"
          class="round quiet"
          aria-label={`Remove heap ${heap + 1}`}
          onClick={() => onChange(heaps.toSpliced(heap, 1))}
        >
          ×
        </button>
      </>
    );
  }
  return (
    <section class="card board" aria-label="The heaps">
      <Heaps heaps={heaps} marked={marked} controls={controls} />
      <button type="button" onClick={() => onChange([...heaps, NEW_HEAP])}>
        Add a heap
      </button>
    </section>
  );
}
