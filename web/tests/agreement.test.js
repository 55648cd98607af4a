// The page's own worker, in Chromium, must print what the native program prints.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, ROOT, useSite } from "./site.js";

const visit = useSite();
const NATIVE = join(ROOT, "build", "bouton");

const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);
const vectors = (name) => jsonLines(readFileSync(join(ROOT, "tests", "data", name), "utf8"));

function natively(words, input) {
  const { stdout, error } = spawnSync(NATIVE, words, {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  assert.ifError(error);
  return stdout;
}

/** The worker's replies, in order. It runs inside the page. */
async function askWorker([script, requests]) {
  const worker = new Worker(script, { type: "module" });
  const replies = [];
  for (const request of requests) {
    const answered = new Promise((resolve) => {
      worker.onmessage = ({ data }) => data.progress || resolve(data);
    });
    worker.postMessage(request);
    replies.push(await answered);
  }
  return replies;
}

async function inBrowser(requests) {
  const script = readdirSync(join(DIST, "assets")).find((name) => name.startsWith("worker-"));
  let replies;
  await visit({}, async (page) => {
    replies = await page.evaluate(askWorker, [`assets/${script}`, requests]);
  });
  return replies;
}

/** How an answer was reached may depend on what is cached and on the memory limit; this may not. */
const essence = ({ error, position, outcome, grundy, score, winning_moves: moves }) =>
  error?.kind ?? { position, outcome, grundy, score, moves: moves.map(({ to }) => to).sort() };

async function expectAgreement(positions, misere) {
  assert.ok(positions.length > 0);
  const words = ["solve", "--batch", "-", "--json", "--brief", ...(misere ? ["--misere"] : [])];
  const expected = jsonLines(natively(words, positions.join("\n")));
  const replies = await inBrowser(
    positions.map((input) => ({ command: "solve", input, misere, json: true, brief: true })),
  );
  assert.equal(expected.length, replies.length);
  replies.forEach((reply, index) => {
    const answer = reply.error ? reply : JSON.parse(reply.output);
    assert.deepEqual(
      [positions[index], essence(answer)],
      [positions[index], essence(expected[index])],
    );
  });
}

const positionsOf = (lines) => lines.map((line) => line.position);

test("the small vectors agree in normal play", () =>
  expectAgreement(positionsOf(vectors("small.jsonl")), false));

test("the small vectors agree in misère play", () =>
  expectAgreement(positionsOf(vectors("small.jsonl").filter((line) => line.misere)), true));

for (const misere of [false, true]) {
  test(`the large vectors agree in ${misere ? "misère" : "normal"} play`, () =>
    expectAgreement(
      positionsOf(vectors("large.jsonl").filter((line) => Boolean(line.misere) === misere)),
      misere,
    ));
}

test("the vectorised engines print the same tables", async () => {
  const tables = [
    ["octal:0.6 0..20000", "grundy"],
    ["subtraction:2,5,11 0..500", "grundy"],
    ["wythoff 0..150 0..150", "grundy"],
    ["pass nim 7 0..99 0..99", "outcome"],
    ["circular:2 4x0..9", "outcome"],
  ];
  const replies = await inBrowser(
    tables.map(([input, of]) => ({ command: "table", input, of, format: "csv" })),
  );
  tables.forEach(([family, of], index) => {
    const expected = natively(["table", family, "--of", of, "--format", "csv"]);
    assert.ok(expected.length > 0 && replies[index].output === expected, family);
  });
});
