import assert from "node:assert/strict";
import { test } from "node:test";
import { press, sees, useSite } from "./site.js";

const visit = useSite();
const field = (page) => page.getByLabel("Position", { exact: true });
/** Far beyond the page's time limit, with little memory. */
const LONG_WORK = { rules: "slow: n -> n-i if gcd(n,i)==1", position: "slow 3000000" };

test("the catalogue is searched, and a ruleset shows its rules, source and an example", () =>
  visit({ view: "games", position: "1 2" }, async (page) => {
    await page.getByLabel("Search").fill("WYTHOFF");
    await page.getByRole("button", { name: / wythoff$/ }).click();
    await page
      .locator(".ruleset")
      .getByText(/^Source: .*Wythoff/)
      .waitFor();
    await page.locator(".verdict code").getByText("wythoff").waitFor();
    assert.equal(await page.getByRole("button", { name: / kayles$/ }).count(), 0);
  }));

test("a sum survives the link, and lists every move", () =>
  visit({ view: "games" }, async (page) => {
    await field(page).fill("wythoff 1 2 + nim 3");
    await sees(page, "Grundy value 3");
    await page.reload();
    assert.equal(await field(page).inputValue(), "wythoff 1 2 + nim 3");
    await page.getByText("Every move").click();
    await sees(page, "wins · value 0");
    assert.equal(await page.locator("details .moves li").count(), 7);
  }));

test("long work can be cancelled, and the page answers again afterwards", () =>
  visit({ view: "games", ...LONG_WORK }, async (page) => {
    await page.getByRole("progressbar").waitFor();
    await press(page, "Cancel");
    await sees(page, "Cancelled, so there is no answer");
    await field(page).fill("wythoff 3 5");
    await sees(page, "The player to move loses");
  }));

test("a position out of reach is explained and gets no verdict", () =>
  visit({ view: "games", ...LONG_WORK, position: "slow 10^30" }, async (page) => {
    await sees(page, "Out of reach, so no answer");
    assert.equal(await page.locator(".verdict").count(), 0);
  }));

test("the editor shows the moves as a rule is typed, and points at a mistake", () =>
  visit({ view: "editor" }, async (page) => {
    await sees(page, "squares 25");
    const rules = page.getByLabel("Rules, one to a line");
    await rules.fill("mine: n -> n-2 | n-");
    await page.getByRole("alert").getByText("column").waitFor();
    await rules.fill("mine: n -> n-2 | n-5");
    await sees(page, "subtraction");
    await field(page).fill("mine 9");
    await sees(page, "mine 7");
    await sees(page, "mine 4");
    await page.getByRole("link", { name: "Draw a table" }).click();
    await page.getByRole("img", { name: "mine 0..60" }).waitFor();
  }));

test("every example of the editor is answered", () =>
  visit({ view: "editor" }, async (page) => {
    await sees(page, "squares 25");
    for (const example of await page.locator(".chips button").all()) {
      await example.click();
      const position = await field(page).inputValue();
      await page.locator(".verdict").getByText(position, { exact: true }).waitFor();
    }
  }));
