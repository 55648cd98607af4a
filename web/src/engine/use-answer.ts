// Ties a computation to a component: it runs when its key changes, and the last one asked for wins.
import { useEffect, useRef, useState } from "preact/hooks";
import { useLink } from "../link";
import { EngineError, run } from "./client";
import type { Failure, Progress, Request } from "./protocol";

export const USUAL_SECONDS = 20;
export const PATIENT_SECONDS = 600;
/** Work that ends sooner than this shows no progress bar, and the last answer stays in view. */
const SLOW_MS = 300;

export interface Engine {
  json<T>(request: Request): Promise<T>;
  text(request: Request): Promise<string>;
  /** The `--effort` that the user has asked for. */
  effort: "quick" | "full";
}

interface State<T> {
  /** The key that this state is about. */
  about?: string;
  value?: T;
  error?: Failure;
  /** Set while the work is slow. */
  progress?: Progress;
  cancelled?: boolean;
}

export interface Answer<T> extends State<T> {
  /** The value or error belongs to an earlier question. */
  stale: boolean;
  patient: boolean;
  cancel(): void;
  /** Runs again with full effort and the long time limit. */
  tryHarder(): void;
  retry(): void;
}

/** `key` must hold all that `work` depends on. A null key asks nothing. */
export function useAnswer<T>(
  key: unknown[] | null,
  work: (engine: Engine) => Promise<T>,
): Answer<T> {
  const rules = useLink().rules?.trim() || undefined;
  const question = JSON.stringify([key, rules]);
  const [patientFor, setPatientFor] = useState<string>();
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<State<T>>({});
  const cancel = useRef(() => {});
  const patient = patientFor === question;
  const about = `${attempt} ${patient} ${question}`;

  useEffect(() => {
    if (key === null) return setState({ about });
    const control = new AbortController();
    const show = (next: State<T>) => control.signal.aborted || setState({ about, ...next });
    const slow = setTimeout(() => show({ progress: { task: "", done: 0, total: 0 } }), SLOW_MS);
    const text = (request: Request) => {
      const seconds = String(patient ? PATIENT_SECONDS : USUAL_SECONDS);
      const whole = { ...request, "time-limit": seconds, "rules-text": rules };
      return run(whole, control.signal, (progress) => show({ progress }));
    };
    const json = async (request: Request) => JSON.parse(await text({ ...request, json: true }));

    work({ json, text, effort: patient ? "full" : "quick" })
      .then(
        (value) => show({ value }),
        (cause) => show({ error: failureOf(cause) }),
      )
      .finally(() => clearTimeout(slow));
    cancel.current = () => {
      show({ cancelled: true });
      control.abort();
    };
    return () => control.abort();
  }, [about]);

  return {
    ...(key === null ? {} : state),
    stale: state.about !== about,
    patient,
    cancel: () => cancel.current(),
    tryHarder: () => setPatientFor(question),
    retry: () => setAttempt(attempt + 1),
  };
}

function failureOf(cause: unknown): Failure {
  return cause instanceof EngineError ? cause : { kind: "crash", message: String(cause) };
}
