import { useState } from "preact/hooks";
import type { Ruleset } from "../engine/answers";
import { Chips, Field } from "../parts/controls";
import { capitalised, counted } from "../parts/text";

/** Without case or accents, so that "misere" finds "misère". */
const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function matches({ name, title, family, rules, source }: Ruleset, query: string): boolean {
  const text = folded([name, title, family, rules, source].join(" "));
  return folded(query)
    .split(" ")
    .every((word) => text.includes(word));
}

interface Props {
  rulesets: Ruleset[];
  chosen: Ruleset | undefined;
  onChoose(ruleset: Ruleset): void;
}

export function Catalogue({ rulesets, chosen, onChoose }: Props) {
  const [query, setQuery] = useState("");
  const found = rulesets.filter((ruleset) => matches(ruleset, query));
  const families = [...new Set(found.map((ruleset) => ruleset.family))];
  return (
    <section class="card catalogue">
      <h2>Catalogue</h2>
      <Field label="Search" value={query} placeholder="name, rule or author" onInput={setQuery}>
        <span role="status">{counted(found.length, "game")}</span>
      </Field>
      <div class="entries">
        {families.map((family) => (
          <div key={family}>
            <h3>{capitalised(family)}</h3>
            <ul>
              {found
                .filter((ruleset) => ruleset.family === family)
                .map((ruleset) => (
                  <li key={ruleset.name}>
                    <button
                      type="button"
                      aria-current={ruleset === chosen}
                      onClick={() => onChoose(ruleset)}
                    >
                      {ruleset.title} <code>{ruleset.name}</code>
                    </button>
                  </li>
                ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}

interface CardProps {
  ruleset: Ruleset;
  onExample(position: string): void;
}

export function RulesetCard({ ruleset, onExample }: CardProps) {
  const lists = Object.entries({
    "What is proved": ruleset.solved,
    "What is open": ruleset.open,
    Notes: ruleset.notes,
  }).filter(([, sentences]) => sentences.length > 0);
  return (
    <article class="card stack ruleset">
      <header>
        <h2>{ruleset.title}</h2>
        <code>{ruleset.usage}</code>
      </header>
      <p>{ruleset.rules}</p>
      {ruleset.examples.length > 0 && (
        <Chips
          label="Examples"
          items={ruleset.examples}
          words={(example) => <code>{example}</code>}
          onChoose={onExample}
        />
      )}
      {lists.length > 0 && (
        <details>
          <summary>{lists.map(([title]) => title).join(" · ")}</summary>
          {lists.map(([title, sentences]) => (
            <div key={title}>
              <h3>{title}</h3>
              <ul>
                {sentences.map((sentence) => (
                  <li key={sentence}>{sentence}</li>
                ))}
              </ul>
            </div>
          ))}
        </details>
      )}
      {ruleset.source && <p class="hint">Source: {ruleset.source}</p>}
    </article>
  );
}
