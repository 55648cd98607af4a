// A game against the computer, or between two people at one screen.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Match } from "../engine/answers";
import { useAnswer } from "../engine/use-answer";
import type { Link } from "../link";
import { Status } from "../parts/status";
import { shortPosition } from "../parts/text";
import { Board } from "./board";
import { COMPUTER, type Game, gameOf, playerName, requestOf, restart, setMoves } from "./game";
import { History, Review } from "./history";
import { Settings } from "./settings";

/** The computer waits this long, so that its move can be told from the player's. */
const PAUSE_MS = 550;

export function Play({ link }: { link: Link }) {
  const game = gameOf(link);
  const request = requestOf(game);
  const state = useAnswer(game.position.trim() === "" ? null : [game], ({ json }) =>
    json<Match>(request),
  );
  const match = state.value;
  const live = match && !state.stale && match.winner === null;
  const computerToMove = game.opponent !== "human" && match?.to_move === COMPUTER;

  const reply = useAnswer(live && computerToMove ? [game] : null, async ({ json }) => {
    const after = await json<Match>({ ...request, reply: true });
    return after.steps.map((step) => step.move);
  });
  const replied = reply.stale ? undefined : reply.value;
  useEffect(() => {
    if (!replied) return;
    const timer = setTimeout(() => setMoves(replied, "amend"), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [replied]);

  const turn = JSON.stringify(game);
  const [hintedTurn, setHintedTurn] = useState<string>();
  const advice = useAnswer(live && hintedTurn === turn ? [game] : null, ({ json }) =>
    json<Match>({ ...request, hint: true }),
  );
  const hint = advice.stale ? undefined : advice.value?.hint;

  // The object that was clicked is about to vanish, and the focus must not vanish with it.
  const banner = useRef<HTMLDivElement>(null);
  function play(move: string) {
    if (!live || computerToMove) return;
    banner.current?.focus({ preventScroll: true });
    setMoves([...game.moves, move]);
  }

  return (
    <>
      <h1>Play</h1>
      <p class="lede">The perfect opponent never errs, but from the right start you can beat it.</p>
      <div class="columns with-sidebar">
        <div class="stack" aria-busy={state.stale}>
          <Status answer={state} />
          {state.error && game.moves.length > 0 && (
            <button type="button" onClick={() => setMoves(game.moves.slice(0, -1), "amend")}>
              Take that move back
            </button>
          )}
          {match && (
            <div class="card stack table">
              <div ref={banner} class="banner" role="status" tabIndex={-1}>
                <Banner game={game} match={match} />
              </div>
              <Board
                game={game}
                match={match}
                hint={hint ?? undefined}
                open={match.winner === null && !computerToMove}
                onMove={play}
              />
              <Status answer={reply} />
              <Status answer={advice} />
              {hint !== undefined && (
                <p class="notice" role="status">
                  {hint
                    ? `A winning move is “${shortPosition(hint.text)}”.`
                    : "No move wins against perfect play. Play on, and watch for a mistake."}
                </p>
              )}
              {match.winner !== null && <Review game={game} match={match} />}
              <div class="actions">
                <button
                  type="button"
                  disabled={match.winner !== null || computerToMove}
                  onClick={() => setHintedTurn(turn)}
                >
                  Hint
                </button>
                <button
                  type="button"
                  disabled={match.undo === null}
                  onClick={() => setMoves(game.moves.slice(0, match.undo ?? 0))}
                >
                  Undo
                </button>
                <button
                  type="button"
                  class={match.winner === null ? undefined : "primary"}
                  onClick={() => restart({})}
                >
                  New game
                </button>
              </div>
            </div>
          )}
          {match && <History game={game} match={match} />}
        </div>
        <Settings game={game} invalid={state.error?.kind === "input"} />
      </div>
    </>
  );
}

function headline(game: Game, match: Match): string {
  const name = playerName(game, match.winner ?? match.to_move);
  if (match.winner !== null) return name === "You" ? "You win" : `${name} wins`;
  const again = match.steps.at(-1)?.again ? " again" : "";
  return name === "You" ? `Your move${again}` : `${name} to move${again}`;
}

function Banner({ game, match }: { game: Game; match: Match }) {
  const last = match.steps.at(-1);
  const act = match.heaps ? "takes the last object" : "makes the last move";
  return (
    <>
      <p class="headline">{headline(game, match)}</p>
      <p>
        {last && `${playerName(game, last.player)} played “${shortPosition(last.text)}”.  `}
        {`Whoever ${act} ${match.convention === "misere" ? "loses" : "wins"}.`}
      </p>
    </>
  );
}
