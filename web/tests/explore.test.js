import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { press, sees, useSite } from "./site.js";

const visit = useSite();
const picture = (page) => page.locator("canvas");
const pixels = (page) => picture(page).evaluate((canvas) => canvas.toDataURL());

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await download.path());
}

test("a cell shows its position and moves, by click and by keyboard", () =>
  visit({ view: "explore", family: "wythoff 10..12 20..22" }, async (page) => {
    await picture(page).click();
    await page.locator(".verdict").getByText("wythoff 11 21").waitFor();
    await sees(page, "winning move");
    await picture(page).press("ArrowRight");
    await picture(page).press("ArrowDown");
    await page.locator(".verdict").getByText("wythoff 12 20").waitFor();
    await sees(page, "The player to move loses");
  }));

test("the picture zooms, pans and fits again", () =>
  visit({ view: "explore", family: "nim 0..63 0..63" }, async (page) => {
    await picture(page).waitFor();
    await page.evaluate(() => document.fonts.ready);
    await press(page, "Zoom in");
    await press(page, "Fit");
    const whole = await pixels(page);
    await press(page, "Zoom in");
    const closer = await pixels(page);
    assert.notEqual(closer, whole);
    await picture(page).dragTo(picture(page), { targetPosition: { x: 200, y: 200 } });
    assert.notEqual(await pixels(page), closer);
    await press(page, "Fit");
    assert.equal(await pixels(page), whole);
  }));

test("Kayles has its proved period, and downloads as CSV and PNG", () =>
  visit({ view: "explore" }, async (page) => {
    await press(page, "Kayles");
    await press(page, "Find the period of octal:0.77");
    await sees(page, "Proved: period 12 from size 71 on.");
    const rows = String(await downloaded(page, "Download CSV"))
      .trim()
      .split("\n");
    assert.equal(rows.length, 152);
    assert.match(rows[13], /12,4$/);
    assert.equal((await downloaded(page, "Download PNG")).toString("ascii", 1, 4), "PNG");
  }));

test("three ranges are refused in words", () =>
  visit({ view: "explore", family: "nim 3x0..3" }, (page) => sees(page, "one or two ranges")));

test("a growth pattern follows its slider, and keeps its stage in the link", () =>
  visit({ view: "explore" }, async (page) => {
    await page.getByLabel("Growth patterns").check();
    await page.getByRole("slider").fill("8");
    await sees(page, "Total at stage 8: 43");
    await page.reload();
    await sees(page, "Total at stage 8: 43");
    for (const pattern of await page.locator(".chips button").all()) {
      await pattern.click();
      const name = new URLSearchParams(new URL(page.url()).hash).get("pattern");
      await page.getByRole("img", { name: `The ${name} pattern at stage 8` }).waitFor();
    }
  }));
