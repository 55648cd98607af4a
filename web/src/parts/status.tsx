// What stands in place of an answer: progress, a refusal, or a budget that ran out.
import { type Answer, PATIENT_SECONDS, USUAL_SECONDS } from "../engine/use-answer";
import { capitalised } from "./text";

export function Status({ answer }: { answer: Answer<unknown> }) {
  const { progress, error } = answer;
  if (progress) {
    const share = progress.total > 0 ? { value: progress.done, max: progress.total } : {};
    return (
      <div class="notice working">
        <p role="status">{capitalised(progress.task || "working")}…</p>
        <progress aria-label="Progress" {...share} />
        <button type="button" onClick={answer.cancel}>
          Cancel
        </button>
      </div>
    );
  }
  if (answer.cancelled) {
    return (
      <div class="notice">
        <p role="status">Cancelled, so there is no answer.</p>
        <button type="button" onClick={answer.retry}>
          Start again
        </button>
      </div>
    );
  }
  if (!error) return null;
  if (error.kind === "input") {
    return (
      <div class="notice refusal">
        <Message text={error.message} />
      </div>
    );
  }
  const outOfTime = error.message.includes("--time-limit") && !answer.patient;
  return (
    <div class="notice limit">
      <strong>{error.kind === "limit" ? "Out of reach, so no answer" : "No answer"}</strong>
      <Message text={error.message} />
      {error.kind === "limit" && (
        <p class="hint">
          bouton never guesses.{" "}
          {outOfTime
            ? `This page allows ${USUAL_SECONDS} seconds at first.`
            : "Try something smaller, or the command line, where the limits can be raised."}
        </p>
      )}
      {outOfTime && (
        <button type="button" onClick={answer.tryHarder}>
          Allow {PATIENT_SECONDS / 60} minutes
        </button>
      )}
    </div>
  );
}

/** Lines after the first quote the input and point at a column, so they keep their spacing. */
function Message({ text }: { text: string }) {
  const [sentence = "", ...quoted] = text.replace(/^--rule, /, "").split("\n");
  return (
    <div role="alert">
      <p>{capitalised(sentence)}</p>
      {quoted.length > 0 && <pre>{quoted.join("\n")}</pre>}
    </div>
  );
}
