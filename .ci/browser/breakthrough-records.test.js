// Opening, trying and keeping games, on Breakthrough's page.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { LOST_GAME, LOST_MOVES, closes, download, move, moves, open, paste, position, reaches, square, start } from "./breakthrough.js";
import { holds, labels, launch, press, sees } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const folder = await mkdtemp(join(tmpdir(), "records"));
after(() => rm(folder, { recursive: true }));

async function choose(page, name, content) {
  await writeFile(join(folder, name), content);
  await page.getByLabel("Or choose a file").setInputFiles(join(folder, name));
}

test("a game is opened from a file, played on from an earlier position, downloaded and pasted", async (t) => {
  const { page } = await open(t, browser);
  const name = "<b>Zoë</b>";
  const archive = `\uFEFF{${"é".repeat(2000)}}\r\n[White "${name}"]\r\n${LOST_MOVES}\r\n\r\na7a6 b2b3 *\r\n`;
  await press(page, "Open");
  await choose(page, "large.txt", Buffer.alloc((16 << 20) + 1));
  await press(page, "Open game");
  await sees(page, "#load output", "at most 16 MiB");
  await choose(page, "games.txt", archive);
  await press(page, "Open game");
  await sees(page, "#archive", "Choose one of its 2 games");
  assert.deepEqual(await page.locator("#games option").allTextContents(), [`1. ${name} – ?, 0-1, 6 moves`, "2. ? – ?, cannot be read"]);
  await press(page, "Open game");
  await sees(page, "#load output", /^Game 2, .*OpenSpiel/);
  await page.locator("#games option").first().dblclick();
  await reaches(page, 12);
  assert.equal(await page.textContent("#white-name"), name);

  await page.locator("#moves button").nth(2).click();
  await press(page, "Play on as Black");
  await reaches(page, 3);
  await move(page, "h7", "h6");
  await reaches(page, 5);
  const before = await position(page);
  const record = await download(page);
  assert.match(record, /Zoë[^]*6\. a2-a3 d2xc1 0-1[^]*\[Seat "Black"\][^]*^1\. h2-h3 e7-e6 2\. h3-h4 h7-h6 3\. \S+ \*$/m);

  await paste(page, '[FEN "1p4p1/8/8/3p4/4P3/8/8/P6P b"] [Seat "Both"] d5xe4 a1b2');
  await reaches(page, 2);
  assert.deepEqual(await labels(page, "#board .occupied"), ["b8, black", "g8, black", "e4, black", "b2, white", "h1, white"]);

  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, record);
  await press(page, "Open game");
  await holds(page, "#games :checked", "2. Medium – You, unfinished, 3 moves");
  await press(page, "Open game");
  await closes(page, "#load");
  assert.deepEqual(await position(page), before);
});

test("other people's games keep their players and their ending", async (t) => {
  const { page } = await open(t, browser);
  await paste(page, '[White "Ann"] [Black "Bo"]\n1. e2-e3 ; a quiet start');
  await sees(page, "#headline", "Black to move");
  assert.deepEqual(await page.locator(".player b").allTextContents(), ["Bo", "Ann"]);
  assert.deepEqual(await moves(page), ["e2–e3"]);
  assert.doesNotMatch(await download(page), /Seat|Level/);

  await move(page, "a7", "a6");
  await reaches(page, 3);
  assert.equal(await page.textContent("#black-name"), "You");
  await page.locator("#end-try").click();
  await press(page, "Drop it");
  await sees(page, "#black-name", "Bo");
  await reaches(page, 1);
  await press(page, "Undo");
  await sees(page, "#headline", "Looking back");
  assert.deepEqual(await moves(page), ["e2–e3"]);
  assert.equal(await page.getAttribute("#resign", "aria-disabled"), "true");
  await press(page, "Redo");
  await sees(page, "#headline", "Black to move");

  await paste(page, '[Termination "time forfeit"] [FEN "1p4p1/8/8/3p4/4P3/8/8/P6P b - - 0 17"] d5xe4 1-0');
  await sees(page, "#detail", "time forfeit");
  assert.equal(await page.textContent("#headline"), "White wins");
  assert.equal(await page.getAttribute("#moves li", "data-number"), "17");
});

test("a resignation stays one, at the level that was played", async (t) => {
  const { page } = await open(t, browser);
  await start(page);
  await move(page, "a2", "a3");
  await reaches(page, 2);
  await press(page, "Resign");
  await page.locator("#question-yes").click();
  await sees(page, "#detail", "White resigned.");
  await page.getByLabel("Level", { exact: true }).selectOption("Hard");
  await press(page, "Undo");
  await sees(page, "#headline", "Your move");
  await press(page, "Redo");
  await sees(page, "#detail", "White resigned.");
  const record = await download(page);
  assert.match(record, /\[Level "EASY"\][^]* 0-1$/m);

  await press(page, "Previous move");
  await press(page, "Play on as Black");
  await sees(page, "#headline", "Your move, in a try");
  await press(page, "Back to the game");
  await sees(page, "#detail", "White resigned.");
  assert.equal(await page.textContent("#headline"), "Black wins");
  assert.equal(await download(page), record);
});

test("a blunder is tried again and won, and the loss and its review stay", async (t) => {
  const { page } = await open(t, browser);
  await paste(page, LOST_GAME);
  await press(page, "Review this game");
  const blunder = page.locator("#turning button", { hasText: "6. a2–a3??" });
  const loss = await download(page);
  await blunder.click();
  await square(page, "c1").click();
  assert.equal(await download(page), loss);
  await move(page, "g7", "h8");
  await sees(page, "#headline", "You win this try");
  const both = await download(page);
  assert.ok(both.startsWith(loss));
  assert.match(both, /6\. a2-a3 d2xc1 0-1[^]*6\. g7xh8 1-0/);

  await press(page, "Review");
  await blunder.click();
  await sees(page, "#headline", "6. a2–a3 was a blunder");
  await press(page, "Back to your try");
  await sees(page, "#headline", "You win this try");
  await blunder.click();
  await move(page, "c1", "d2");
  await sees(page, "#moves li", "c1×d2");
  await page.locator("#end-try").click();
  await press(page, "Drop it");
  await sees(page, "#headline", /^Black wins$/);
  assert.equal((await moves(page))[10], "a2–a3??");
  assert.equal(await download(page), loss);
});
