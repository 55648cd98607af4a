// Small helpers for showing the engine's text.

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A number for a small space: whole if it is short, else its two ends and its length. */
export function abridged(digits: string): string {
  if (digits.length <= 24) return digits;
  return `${digits.slice(0, 7)}…${digits.slice(-7)} (${digits.length} digits)`;
}

/** A position with its long numbers abridged, cut to a few lines. */
export function shortPosition(position: string): string {
  const text = position.replace(/\d{41,}/g, abridged);
  return text.length > 240 ? `${text.slice(0, 240)} …` : text;
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The arguments of a printed term whose arguments are heaps: `nim 1 3 5`. */
export const heapsOf = (term: string) => term.split(" ").slice(1);
