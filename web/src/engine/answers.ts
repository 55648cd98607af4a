// The parts of the engine's JSON that the page reads. Numbers of any size arrive as strings.

export type Convention = "normal" | "misere";
export type Outcome = "N" | "P";

export interface Method {
  kind: "theorem" | "period" | "table" | "search";
  name: string;
}

export interface Move {
  to: string;
  text: string;
  again?: boolean;
}

export interface Grid {
  title: string;
  header: string[];
  rows: string[][];
  footer: string[][];
  marked_columns: number[];
  mark: string;
}

export interface Solution {
  position: string;
  convention: Convention;
  outcome: Outcome;
  over: boolean;
  grundy: string | null;
  winning_moves: Move[];
  moves_complete: boolean;
  method: Method;
  explanation: string[];
  working: { grids?: Grid[] };
  notes?: string[];
  terms: { ruleset: string; pass: boolean; heaps: string[] | null }[];
  score?: string;
  best_moves?: Move[];
}

export interface Options {
  position: string;
  options: (Move & { grundy?: string | null; outcome?: Outcome | null })[];
  options_complete: boolean;
}

export interface Ruleset {
  name: string;
  title: string;
  family: string;
  usage: string;
  rules: string;
  source: string;
  solved: string[];
  open: string[];
  notes: string[];
  examples: string[];
}

/** A move together with its spelling, which `play` takes back as `--move`. */
export type SpeltMove = Move & { move: string };

export interface Match {
  start: string;
  position: string;
  convention: Convention;
  steps: (SpeltMove & { player: number })[];
  to_move: number;
  winner: number | null;
  undo: number | null;
  heaps?: string[];
  amounts?: string[];
  pass?: boolean;
  options: SpeltMove[];
  options_complete: boolean;
  hint?: SpeltMove | null;
  mistake?: { step: number; from: string; better: SpeltMove } | null;
}

export interface Preset {
  name: string;
  title: string;
  position: string;
  misere: boolean;
}

export interface Axis {
  name: string;
  first: string;
  last: string;
  size: number;
}

export interface Table {
  family: string;
  convention: Convention;
  of: string;
  axes: Axis[];
  values: (string | null)[];
  method: Method;
}

export interface Period {
  status: "proved" | "observed" | "none";
  period: string | number | null;
  preperiod: string | number | null;
  saltus: string | number | null;
  computed_to: number | null;
}

export interface Pattern {
  name: string;
  title: string;
  rule: string;
}

export interface Growth {
  pattern: string;
  stage: string;
  total: string;
  /** Whether a stage adds to those before it, or stands alone. */
  cumulative: boolean;
  shape: "square" | "hexagon" | "segment";
  /** For each stage, the x and y of each cell's centre, or of both ends of each segment. */
  stages: number[][];
}
