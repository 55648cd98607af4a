import { useEffect } from "preact/hooks";
import { Calculator } from "./calculator/calculator";
import { Editor } from "./editor/editor";
import { Explore } from "./explore/explore";
import { Games } from "./games/games";
import { href, LINK_VERSION, update, useLink } from "./link";
import { Play } from "./play/play";

const CALCULATOR = { name: undefined, title: "Calculator", View: Calculator };
const VIEWS = [
  CALCULATOR,
  { name: "play", title: "Play", View: Play },
  { name: "games", title: "Any game", View: Games },
  { name: "explore", title: "Explore", View: Explore },
  { name: "editor", title: "Your rules", View: Editor },
];

export function App() {
  const link = useLink();
  const shown = VIEWS.find((view) => view.name === link.view) ?? CALCULATOR;
  useEffect(() => {
    document.title = `${shown === CALCULATOR ? "Nim calculator" : shown.title} · bouton`;
    scrollTo(0, 0);
  }, [shown]);

  return (
    <>
      <header class="masthead">
        <a class="brand" href={href({})}>
          <span class="object" aria-hidden="true" />
          bouton
        </a>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a
              key={view.title}
              href={href({ view: view.name })}
              aria-current={view === shown ? "page" : undefined}
            >
              {view.title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {link.rules && shown.name !== "editor" && <OwnRules />}
        {(link.v ?? LINK_VERSION) === LINK_VERSION ? <shown.View link={link} /> : <UnknownLink />}
      </main>
      <footer>
        Every answer is exact, and is worked out in your browser. Named after Charles Bouton, who
        solved Nim in 1901. <a href="licences.txt">Third-party licences</a>
      </footer>
    </>
  );
}

/** A mistake in the user's rules stops every answer, so their presence must show. */
function OwnRules() {
  return (
    <p class="own-rules hint">
      Your own rules are loaded. <a href={href({ view: "editor" })}>Edit them</a>
      <button type="button" class="quiet" onClick={() => update({ rules: undefined })}>
        Unload them
      </button>
    </p>
  );
}

function UnknownLink() {
  return (
    <>
      <h1>This link is from another version</h1>
      <p class="lede">
        Its format is one that this page does not know, so it might be misread.{" "}
        <a href={href({ rules: undefined })}>Start afresh</a>.
      </p>
    </>
  );
}
