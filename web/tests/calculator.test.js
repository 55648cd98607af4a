import assert from "node:assert/strict";
import { test } from "node:test";
import { press, sees, useSite } from "./site.js";

const visit = useSite();
const field = (page) => page.getByLabel("Heap sizes");
const leaves = (page) => page.locator(".moves code").allTextContents();
const solved = (page, position) =>
  page.locator(".verdict").getByText(position, { exact: true }).waitFor();

test("the first screen answers 3 5 7, with the binary table", () =>
  visit({}, async (page) => {
    await sees(page, "The player to move wins");
    assert.deepEqual(await leaves(page), [
      "leaves nim 2 5 7",
      "leaves nim 3 4 7",
      "leaves nim 3 5 6",
    ]);
    const counts = page.locator("tfoot tr").first().locator("td");
    assert.deepEqual(await counts.allTextContents(), ["2", "2", "3"]);
    assert.deepEqual(await page.locator(".marks td").allTextContents(), ["", "", "", "odd"]);
  }));

test("a lost position offers no move", () =>
  visit({}, async (page) => {
    await field(page).fill("1-3-5-7");
    await sees(page, "The player to move loses");
    await sees(page, "No winning move");
    assert.deepEqual(await leaves(page), []);
  }));

test("pointing at a move marks its objects, choosing it plays it, and Back undoes it", () =>
  visit({ position: "1 3 5" }, async (page) => {
    const move = page.getByRole("button", { name: "Heap 3: take 3, leaving 2" });
    await move.hover();
    await page.locator(".object.taken").nth(2).waitFor();
    assert.equal(await page.locator(".object.taken").count(), 3);
    await move.click();
    await solved(page, "nim 1 3 2");
    await page.reload();
    await solved(page, "nim 1 3 2");
    await page.goBack();
    await solved(page, "nim 1 3 5");
  }));

test("misère play changes the move in 1 1 1 3, and says why", () =>
  visit({ position: "1 1 1 3" }, async (page) => {
    await sees(page, "take 2, leaving 1");
    await page.getByLabel("Last object loses").check();
    await sees(page, "take 3, leaving 0");
    await sees(page, "misère rule");
  }));

test("buttons resize, add and remove heaps, exactly at any size", () =>
  visit({ position: "9007199254740992 2" }, async (page) => {
    await press(page, "One more in heap 1");
    await press(page, "One fewer in heap 2");
    await press(page, "Add a heap");
    await press(page, "Remove heap 2");
    await solved(page, "nim 9007199254740993 3");
    await sees(page, "take 9007199254740990, leaving 3");
  }));

test("a googol and a thousand heaps are answered", () =>
  visit({ position: "10^100 1" }, async (page) => {
    await sees(page, "(101 digits)");
    await field(page).fill(Array(1001).fill("5").join(" "));
    await sees(page, "more heaps, not drawn");
    await sees(page, "The player to move wins");
  }));

test("a pasted column is a list of heaps", () =>
  visit({ position: "" }, async (page) => {
    await field(page).evaluate((input) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "2\r\n4\r\n6\r\n");
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    });
    await solved(page, "nim 2 4 6");
  }));

test("a take limit is explained by a strip", () =>
  visit({}, async (page) => {
    await page.getByRole("link", { name: "Nim-21" }).click();
    await sees(page, "The player to move loses");
    await page.locator('.strip [aria-current="true"]').getByText("21").waitFor();
    const losing = await page.locator(".strip .lose b").allTextContents();
    assert.deepEqual(losing, ["1", "5", "9", "13", "17", "21"]);
    assert.equal(await page.locator("table").count(), 0);
  }));

test("bad input is refused in words, and markup stays text", () =>
  visit({ position: "3 -5" }, async (page) => {
    await page.getByRole("alert").getByText("negative").waitFor();
    assert.equal(await page.locator(".verdict").count(), 0);
    await field(page).fill("<b>7</b>");
    await page.getByRole("alert").getByText("<b>").first().waitFor();
    assert.equal(await page.getByRole("alert").locator("b").count(), 0);
    await field(page).fill("4 4");
    await solved(page, "nim 4 4");
  }));

test("a link of another version is not guessed at", () =>
  visit({ v: "2", position: "1 2" }, (page) => sees(page, "This link is from another version")));
