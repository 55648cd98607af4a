// Form controls that every view shares.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { flag, update } from "../link";

interface FieldProps {
  label: string;
  value: string;
  onInput(value: string): void;
  placeholder?: string;
  invalid?: boolean;
  children?: ComponentChildren;
}

/** One line of notation. Its children are the hint beneath it. */
export function Field({ label, value, onInput, placeholder, invalid, children }: FieldProps) {
  const id = useId();
  // A one-line field would drop the breaks in a pasted column, turning 3, 5 and 7 into 357.
  function pasteAsOneLine(event: ClipboardEvent) {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const input = event.currentTarget as HTMLInputElement;
    const line = pasted.trim().replace(/[\r\n]+/g, " ");
    input.setRangeText(line, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    onInput(input.value);
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        value={value}
        placeholder={placeholder}
        aria-invalid={invalid}
        aria-describedby={children ? `${id}-hint` : undefined}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
        onPaste={pasteAsOneLine}
      />
      {children && (
        <p class="hint" id={`${id}-hint`}>
          {children}
        </p>
      )}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  /** Each choice's value and its words. */
  choices: [string, string][];
  onChange(value: string): void;
}

/** A few choices side by side. */
export function Switch({ label, value, choices, onChange }: ChoiceProps) {
  const name = useId();
  return (
    <fieldset class="switch">
      <legend>{label}</legend>
      <div>
        {choices.map(([choice, words]) => (
          <label key={choice}>
            <input
              type="radio"
              name={name}
              checked={choice === value}
              onChange={() => onChange(choice)}
            />
            <span>{words}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select({ label, value, choices, onChange }: ChoiceProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([choice, words]) => (
          <option key={choice} value={choice}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

interface ConventionProps {
  misere: boolean;
  /** What the last player takes or makes. */
  last?: "object" | "move";
  onChange?(misere: string | undefined): void;
}

export function ConventionSwitch({
  misere,
  last = "move",
  onChange = (value) => update({ misere: value }),
}: ConventionProps) {
  return (
    <Switch
      label="Ending"
      value={misere ? "misere" : "normal"}
      choices={[
        ["normal", `Last ${last} wins`],
        ["misere", `Last ${last} loses`],
      ]}
      onChange={(value) => onChange(flag(value === "misere"))}
    />
  );
}

interface ChipsProps<T> {
  label: string;
  items: T[];
  words(item: T): ComponentChildren;
  chosen?(item: T): boolean;
  onChoose(item: T): void;
}

/** A row of ready-made things to load. */
export function Chips<T>({ label, items, words, chosen, onChoose }: ChipsProps<T>) {
  return (
    <fieldset class="chips">
      <legend>{label}</legend>
      {items.map((item) => (
        <button
          key={JSON.stringify(item)}
          type="button"
          aria-pressed={chosen?.(item)}
          onClick={() => onChoose(item)}
        >
          {words(item)}
        </button>
      ))}
    </fieldset>
  );
}

/** Wide content that scrolls sideways, by keyboard too. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls needs the focus
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
