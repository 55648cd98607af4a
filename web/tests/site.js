// Serves the built site under a sub-path on the loopback address, and opens it in Chromium.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "web", "dist");
const SUB_PATH = "/some/sub-path/";
/** Generous, since only a failing test waits this long. */
const PATIENCE_MS = 60_000;

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, "Chromium is not on PATH: install it, or set CHROMIUM to its location");
  return found;
}

async function serve(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = pathname.slice(SUB_PATH.length) || "index.html";
  const content =
    pathname.startsWith(SUB_PATH) && (await readFile(join(DIST, file)).catch(() => undefined));
  response.writeHead(content ? 200 : 404, {
    "content-type": TYPES[extname(file)] ?? "application/octet-stream",
  });
  response.end(content || "");
}

export async function startSite() {
  const server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  const home = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });

  /** Runs `use` on a fresh page. Fails on a script error, a missing file or a foreign request. */
  async function visit(link, use, options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      ...options,
    });
    const faults = [];
    context.on("request", (request) => {
      if (!request.url().startsWith(home)) faults.push(`request to ${request.url()}`);
    });
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    try {
      await page.goto(`${home}#${new URLSearchParams({ v: "1", ...link })}`);
      await use(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  async function stop() {
    await browser.close();
    server.close();
  }
  return { visit, stop };
}

/** `visit`, on a site that lives as long as the calling test file. */
export function useSite() {
  let site;
  before(async () => {
    site = await startSite();
  });
  after(() => site?.stop());
  return (...args) => site.visit(...args);
}

export const sees = (page, text) => page.getByText(text).first().waitFor();
export const press = (page, name) =>
  page.getByRole("button", { name, exact: true }).first().click();

/** Waits until nothing on the page is being worked out. */
export const settled = (page) =>
  page.locator('[aria-busy="true"], progress').first().waitFor({ state: "detached" });
