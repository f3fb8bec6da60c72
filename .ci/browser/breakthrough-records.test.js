// Keeping games and learning from them, on Breakthrough's page.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { LOST_GAME, closes, move, moves, open, paste, position, reaches } from "./breakthrough.js";
import { labels, launch, press, sees } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  return readFile(await file.path(), "utf8");
}

const folder = await mkdtemp(join(tmpdir(), "records"));
after(() => rm(folder, { recursive: true }));

async function choose(page, name, content) {
  await writeFile(join(folder, name), content);
  await page.getByLabel("Or choose a file").setInputFiles(join(folder, name));
}

test("a game is opened from a file, played on from an earlier position, downloaded and pasted", async (t) => {
  const { page } = await open(t, browser);
  const name = "<b>Zoë</b>";
  const archive = `\uFEFF{${"é".repeat(2000)}}\r\n[White "${name}"]\r\n${LOST_GAME}\r\n\r\na7a6 b2b3 *\r\n`;
  await press(page, "Open");
  await choose(page, "large.txt", Buffer.alloc((16 << 20) + 1));
  await press(page, "Open game");
  await sees(page, "#load output", "at most 16 MiB");
  await choose(page, "games.txt", archive);
  await press(page, "Open game");
  await sees(page, "#load output", /Game 2, move 1\. a7a6: in this game Black starts, as in OpenSpiel/);
  await page.getByLabel("Game number").fill("1");
  await press(page, "Open game");
  await reaches(page, 12);
  assert.equal(await page.textContent("#white-name"), name);

  await page.locator("#moves button").nth(2).click();
  await press(page, "Play on as Black");
  await reaches(page, 3);
  await press(page, "Redo");
  await reaches(page, 5);
  await move(page, "h7", "h6");
  await reaches(page, 7);
  const before = await position(page);
  const record = await download(page);
  assert.match(record, /\[Seat "Black"\][^]*^1\. h2-h3 e7-e6 2\. h3-h4 e6-e5 3\. h4-h5 h7-h6 4\. \S+ \*$/m);

  await paste(page, '[FEN "1p4p1/8/8/3p4/4P3/8/8/P6P b"] [Seat "Both"] d5xe4 a1b2');
  await reaches(page, 2);
  assert.deepEqual(await labels(page, "#board .occupied"), ["b8, black", "g8, black", "e4, black", "b2, white", "h1, white"]);

  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, record);
  await press(page, "Open game");
  await closes(page, "#load");
  assert.deepEqual(await position(page), before);
});

test("a lost game is reviewed, and its blunder is tried again", async (t) => {
  const { page } = await open(t, browser);
  await paste(page, LOST_GAME);
  await press(page, "Review this game");
  const blunder = page.locator("#turning button", { hasText: "6. a2–a3??" });
  await blunder.waitFor();
  assert.equal((await moves(page))[10], "a2–a3??");
  assert.equal((await page.getAttribute("#chances", "d")).match(/L/g).length, 13);
  assert.equal(await page.locator("#lines > *", { hasText: "OUTLOOK" }).count(), 1);

  const dot = await page.locator("#dots i").last().boundingBox();
  await page.mouse.click(dot.x + dot.width + 4, dot.y + dot.height);
  await sees(page, "#detail", /^6\. a2–a3 was a blunder\. Your chance went from 100% to 0%\. Better is g7×[fh]8\.$/);
  assert.match(await page.getAttribute("#advised-arrow", "d"), /^M/);
  assert.match(await page.getAttribute("#played-arrow", "d"), /^M/);

  await move(page, "c1", "d2");
  await sees(page, "#moves li", "c1×d2");
  await sees(page, "#headline", "Your move");
  await reaches(page, 12);
  const attempt = await moves(page);

  await blunder.click();
  await sees(page, "#headline", "The reviewed game");
  assert.match(await download(page), /6\. a2-a3 d2xc1 0-1/);
  await press(page, "Back to your try");
  assert.deepEqual(await moves(page), attempt);
  await blunder.click();
  await press(page, "Try again from here");
  await reaches(page, 10);
  await blunder.click(); // The game already stands there.
  await move(page, "e1", "d2");
  await sees(page, "#moves li", "e1×d2");
});
