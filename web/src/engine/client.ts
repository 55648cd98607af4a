// Queues requests for the worker. WebAssembly cannot be interrupted, so the way to stop a long
// computation is to end the worker and start another.
import type { Failure, Progress, Reply, Request } from "./protocol";

/** An unwanted answer gets this long to arrive: that is cheaper than a restart, which loses caches. */
const GRACE_MS = 200;

export class EngineError extends Error {
  readonly kind: Failure["kind"];

  constructor(failure: Failure) {
    super(failure.message);
    this.kind = failure.kind;
  }
}

interface Job {
  request: Request;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  resolve(output: string): void;
  reject(reason: unknown): void;
}

const waiting: Job[] = [];
let running: Job | undefined;
let worker: Worker | undefined = startWorker();
// A worker that has not answered yet may still be loading, and a restart would only load it again.
let loaded = false;

function startWorker(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
  started.onerror = () =>
    receive({ error: { kind: "crash", message: "the solver could not be loaded" } });
  return started;
}

function stopWorker() {
  worker?.terminate();
  worker = undefined;
  loaded = false;
}

function receive(reply: Reply) {
  loaded = true;
  if ("progress" in reply) {
    if (running?.signal.aborted) abandon(running);
    else running?.onProgress(reply.progress);
    return;
  }
  if ("output" in reply) running?.resolve(reply.output);
  else running?.reject(new EngineError(reply.error));
  if ("error" in reply && reply.error.kind === "crash") stopWorker();
  runNext();
}

function runNext() {
  do running = waiting.shift();
  while (running?.signal.aborted);
  if (!running) return;
  worker ??= startWorker();
  worker.postMessage(running.request);
}

function abandon(job: Job) {
  if (running !== job || !loaded) return;
  stopWorker();
  runNext();
}

/** Resolves to what the command prints. Rejects with an EngineError, or when `signal` aborts. */
export function run(
  request: Request,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<string> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const job = { request, signal, onProgress, resolve, reject };
    signal.addEventListener("abort", () => {
      reject(signal.reason);
      setTimeout(() => abandon(job), GRACE_MS);
    });
    waiting.push(job);
    if (!running) runNext();
  });
}
