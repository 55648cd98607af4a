// The page's state lives in the fragment of its link, so that Back, reload and sharing all work:
// #v=1&view=play&position=3+5+7&misere=1
import { useEffect, useState } from "preact/hooks";

export const LINK_VERSION = "1";

type Key =
  | "v"
  | "view"
  | "position"
  | "misere"
  | "limit"
  | "rules"
  | "opponent"
  | "first"
  | "seed"
  | "moves"
  | "family"
  | "of"
  | "pattern"
  | "stage";

export type Link = { readonly [key in Key]?: string | undefined };

const listeners = new Set<() => void>();
let current = read();
let typing = false;

function read(): Link {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function publish(link: Link) {
  current = link;
  for (const listener of listeners) listener();
}

addEventListener("hashchange", () => {
  typing = false;
  publish(read());
});

/** The address of another state. The user's own rules travel along unless it says otherwise. */
export function href(link: Link): string {
  const fields = new URLSearchParams({ v: LINK_VERSION });
  for (const [key, value] of Object.entries({ rules: current.rules, ...link })) {
    if (key !== "v" && value !== undefined) fields.set(key, value);
  }
  return `#${fields}`;
}

/**
 * Changes part of the state. A `step` can be undone with Back; a run of `typing` is one step;
 * an `amend` rewrites the present one.
 */
export function update(changes: Link, how: "step" | "typing" | "amend" = "step") {
  const link = { ...current, ...changes, v: LINK_VERSION };
  const amend = how === "amend" || (how === "typing" && typing);
  typing = how === "typing";
  publish(link);
  history[amend ? "replaceState" : "pushState"](null, "", href(link));
}

export function useLink(): Link {
  const [, setLink] = useState(current);
  useEffect(() => {
    const listener = () => setLink(current);
    listeners.add(listener);
    listener();
    return () => listeners.delete(listener);
  }, []);
  return current;
}

/** A switch as the link spells it. */
export const flag = (on: boolean) => (on ? "1" : undefined);
