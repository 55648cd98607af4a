// The messages between the page and its worker.

/** A command as `Request::from_json` reads it: every other key is a flag. */
export interface Request {
  command: string;
  input?: string;
  [flag: string]: string | string[] | boolean | undefined;
}

export interface Progress {
  task: string;
  done: number;
  total: number;
}

export interface Failure {
  kind: "input" | "limit" | "io" | "crash";
  message: string;
}

export type Reply = { output: string } | { error: Failure } | { progress: Progress };
