import assert from "node:assert/strict";
import { test } from "node:test";
import { press, sees, useSite } from "./site.js";

const visit = useSite();
const banner = (page, text) => page.locator(".banner").getByText(text).first().waitFor();
const movesMade = (page, count) =>
  page
    .locator(".history li")
    .nth(count - 1)
    .waitFor();

test("following the hints beats the perfect opponent", () =>
  visit({ view: "play", position: "1 2 4" }, async (page) => {
    await press(page, "Should I go first?");
    await sees(page, "Yes: whoever starts");
    for (const made of [2, 4, 6, 7]) {
      await press(page, "Hint");
      await page.locator("button.object.taken").first().click();
      await movesMade(page, made);
    }
    await banner(page, "You win");
    await sees(page, "The computer never had a winning move");
  }));

test("a lost game names the move that lost it, and can be taken up from there", () =>
  visit({ view: "play", position: "1 2" }, async (page) => {
    await press(page, "Take 1 from heap 1");
    await banner(page, "The computer wins");
    await sees(page, "You lost the game at move 1");
    await sees(page, "heap 2: take 1, leaving 1");
    await press(page, "Try again from there");
    await banner(page, "Your move");
  }));

test("undo takes back the reply too, and a game survives a reload", () =>
  visit({ view: "play" }, async (page) => {
    await press(page, "Marienbad 1-3-5-7");
    await banner(page, "last object loses");
    await press(page, "Take 2 from heap 4");
    await movesMade(page, 2);
    await page.reload();
    await movesMade(page, 2);
    await press(page, "Undo");
    await page.locator(".history").waitFor({ state: "detached" });
    assert.equal(await page.locator("button.object").count(), 16);
  }));

test("Nim-21 offers only legal takes, and the computer starts on request", () =>
  visit({ view: "play" }, async (page) => {
    await press(page, "Nim-21");
    await page.getByLabel("The computer", { exact: true }).check();
    await banner(page, "The computer played");
    assert.equal(await page.locator("button.object").count(), 3);
  }));

test("two people play by keyboard", () =>
  visit({ view: "play", position: "1 1", opponent: "human" }, async (page) => {
    for (const player of ["Player 1", "Player 2"]) {
      await banner(page, `${player} to move`);
      await page.locator("button.object").first().press("Enter");
    }
    await banner(page, "Player 2 wins");
  }));

test("other games are played from their list of moves", () =>
  visit({ view: "play", position: "wythoff 2 3" }, async (page) => {
    await page.getByRole("button", { name: /leaves wythoff 1 2$/ }).click();
    await movesMade(page, 2);
    await page.getByRole("button", { name: /leaves wythoff 0 0$/ }).click();
    await banner(page, "You win");
  }));

test("a heap too large to draw takes a typed move, which is checked", () =>
  visit({ view: "play", position: "10^30 5" }, async (page) => {
    await page.getByLabel("Your move").fill("2 6");
    await sees(page, "heap 2 has only 5");
    await page.getByLabel("Your move").fill("2 1");
    await page.getByRole("button", { name: "Play heap 2" }).click();
    await page.locator(".history").getByText("nim 4 4").waitFor();
  }));
