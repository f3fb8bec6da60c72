// Reviews, exercises and puzzles on Breakthrough's page. Every verdict here rests on a forced win, so any engine gives it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { GUI, LOST_GAME, download, move, moves, open, paste, position, reaches, square } from "./breakthrough.js";
import { PHONE, labels, launch, overhanging, press, sees } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Black twice has a win in one, and moves the other piece. That is one lesson. */
const BLACK_LOSES = `[Seat "Black"] [Level "5"] [FEN "7p/8/8/P7/8/6p1/8/8 b"] 1... g3-g2 2. a5-a6 h8-h7 3. a6-a7 h7-h6 4. a7-a8 1-0`;

test("a mark has a reason whose line is played out, and the review can be saved", async (t) => {
  const { page } = await open(t, browser);
  await paste(page, LOST_GAME);
  await press(page, "Review this game");
  await sees(page, "#reason", /^To work on, as White: /);
  assert.equal((await moves(page))[10], "a2–a3??");
  assert.equal((await page.getAttribute("#chances", "d")).match(/L/g).length, 13);
  assert.match(await download(page, "Download review"), /a2-a3\?\?\s+\{[^}]*win[^}]*\}/);

  const dot = await page.locator("#dots i").last().boundingBox();
  await page.mouse.click(dot.x + dot.width + 4, dot.y + dot.height / 2);
  await sees(page, "#headline", "6. a2–a3 was a blunder");
  assert.match(await page.textContent("#detail"), /^Your chance fell from 100% to 0%\. Better is g7×[fh]8\.$/);
  assert.match(await page.textContent("#reason"), /win/);
  assert.match(await page.getAttribute("#advised-arrow", "d"), /^M/);
  assert.match(await page.getAttribute("#played-arrow", "d"), /^M/);

  const before = await position(page);
  assert.equal(await page.textContent("#line-title"), "Instead:");
  await page.locator("#line button").first().click();
  assert.match((await labels(page, "#board .last")).join(), /^[fh]8, white,g7, empty$/);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await position(page), before);
  assert.match(await download(page), /6\. a2-a3 d2xc1 0-1/);
});

test("Black practises the mistakes by touch before any review is shown, and then sees it from Black's side", async (t) => {
  const { page } = await open(t, browser, GUI, { ...PHONE, viewport: { width: 320, height: 568 } });
  const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
  async function tapMove(from, to) {
    await square(page, from).and(page.locator(".movable")).tap();
    await square(page, to).tap();
  }
  await paste(page, BLACK_LOSES);
  await tap("Practise my mistakes");
  await sees(page, "#headline", "Lesson 1 of 1");
  assert.match(await page.textContent("#detail"), /h7–h6/);
  assert.doesNotMatch(await page.innerText("#status"), /g2/);
  assert.equal(await page.getAttribute("#advised-arrow", "d"), "");

  const before = await position(page);
  await tapMove("h7", "g6");
  await sees(page, "#reason", /^h7–g6 is taken back\..*win/);
  assert.deepEqual(await position(page), before);
  await tap("Next move");
  await tap("Next move");
  assert.match((await labels(page, "#board .last")).join(), /^a7, empty,[ab]8, white$/);
  for (const part of ["#board", "#reason"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y >= -1 && y + height <= 568, `${part} is out of sight`);
  }

  await tap("Show the piece");
  await sees(page, "#detail", "g2");
  assert.deepEqual(await labels(page, ".ringed"), ["g2, black"]);
  await tap("Hint");
  await sees(page, "#detail", /g2–[fgh]1/);
  await tapMove("g2", "g1");
  await sees(page, "#headline", "Lesson 1 of 1: solved");
  await sees(page, "#reason", /^Right: .*g2/);
  assert.deepEqual(await overhanging(page), []);

  await tap("Back to the game");
  await sees(page, "#graph-title", "Your chance of winning");
  assert.equal(await page.getAttribute("#moves button", "data-chance"), "100%");
  assert.equal(await page.innerText("#turning-moves"), "3… h7–h6??");
  await tap("Next mistake");
  await sees(page, "#headline", "2… h8–h7 was an inaccuracy");
  assert.match(await download(page), /4\. a7-a8 1-0/);
});

test("Black's puzzle is solved with hints, saved, opened again, and followed by another", async (t) => {
  const { page } = await open(t, browser);
  await page.getByText("Play Black").click();
  await press(page, "Puzzle");
  await sees(page, "#headline", "Puzzle: a win in 3");
  await sees(page, "#detail", "Black wins in 3");
  const first = await position(page);
  for (const count of [2, 4, 5]) {
    await press(page, "Show the piece");
    await press(page, "Show the move");
    await sees(page, "#detail", /\w\d[–×]\w\d/);
    const [, from, to] = (await page.textContent("#detail")).match(/(\w\d)[–×](\w\d)/);
    await move(page, from, to);
    await reaches(page, count);
  }
  await sees(page, "#headline", "Puzzle solved");
  await sees(page, "#reason", /^Solved: \w/);
  const saved = await download(page);
  assert.match(saved, /\[FEN [^]* 0-1$/m);

  await paste(page, saved);
  await sees(page, "#headline", "Puzzle: a win in 3");
  assert.deepEqual(await position(page), first);
  await page.getByLabel("Length of the puzzles").selectOption("Wins in 2");
  await sees(page, "#detail", "Black wins in 2");
  assert.deepEqual(await moves(page), []);
});

test("a review in mid-game is not taken for the whole game's", async (t) => {
  const { page } = await open(t, browser);
  await paste(page, `[Seat "White"] [Level "EASY"] 1. h2-h3 e7-e6 2. h3-h4 e6-e5 3. h4-h5 e5-e4 4. h5-h6 e4-e3 5. h6xg7 e3xd2 *`);
  await reaches(page, 10);
  await press(page, "Review");
  await sees(page, "#reason", /^To work on/);
  await move(page, "a2", "a3");
  await sees(page, "#headline", "Black wins");
  assert.equal(await page.textContent("#reason"), "");
  await press(page, "Review this game");
  await sees(page, "#reason", /^To work on, as White: /);
});

test("a clear loss suggests the level below", async (t) => {
  const { page } = await open(t, browser);
  await paste(page, `[Seat "White"] [Level "3"] a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6 0-1`);
  await press(page, "New game: Level 2");
  await reaches(page, 0);
  assert.equal(await page.inputValue("#level"), "2");
});
