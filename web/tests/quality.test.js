import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { DIST, settled, useSite } from "./site.js";

const visit = useSite();
const MAX_GZIPPED_BYTES = 1_200_000;

/** Each state of the page, with something that shows once it is complete. */
const STATES = [
  [{}, ".verdict"],
  [{ position: "21", limit: "3" }, ".strip li"],
  [{ position: "10^40 1 3 x" }, ".refusal"],
  [{ position: "10^40 12" }, ".grid"],
  [{ view: "play" }, "button.object"],
  [{ view: "play", position: "1 2", moves: "1 1\n2 2" }, ".history"],
  [{ view: "games" }, ".ruleset"],
  [{ view: "explore" }, "canvas"],
  [{ view: "explore", pattern: "toothpick" }, "canvas"],
  [{ view: "editor" }, ".verdict"],
];

for (const [width, colorScheme] of [
  [360, "light"],
  [1280, "dark"],
]) {
  for (const [link, sign] of STATES) {
    test(`${JSON.stringify(link)} is accessible and fits ${width} px, ${colorScheme}`, () =>
      visit(
        link,
        async (page) => {
          await page.locator(sign).first().waitFor();
          await settled(page);
          await page.evaluate(axe.source);
          const { violations } = await page.evaluate(() => window.axe.run());
          const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
          assert.deepEqual(found, []);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        },
        { viewport: { width, height: 800 }, colorScheme },
      ));
  }
}

test("the whole site is under 1.2 MB gzipped", (t) => {
  const bytes = readdirSync(DIST, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => gzipSync(readFileSync(join(entry.parentPath, entry.name))).length)
    .reduce((total, size) => total + size);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < MAX_GZIPPED_BYTES, `${bytes} bytes`);
});
