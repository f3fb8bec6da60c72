// Playing on Breakthrough's page, by mouse, keyboard and finger.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { GUI, LOST_GAME, closes, focused, move, moves, open, openConsole, paste, playToTheEnd, position, reaches, square, start, type } from "./breakthrough.js";
import { PHONE, dragByFinger, dragByMouse, holds, labels, launch, overhanging, press, sees } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("a whole game by clicks, with a reload in the middle", async (t) => {
  const { page } = await open(t, browser);
  await start(page);
  await move(page, "e2", "e3");
  await reaches(page, 2);
  const before = await position(page);
  await page.reload();
  await reaches(page, 2);
  assert.deepEqual(await position(page), before);
  await playToTheEnd(page);
  const winner = (await moves(page)).length % 2 ? "WHITE" : "BLACK";
  await holds(page, "#lines", `GAME OVER ${winner}`);
  assert.equal(await page.textContent("#headline"), winner === "WHITE" ? "You win" : "Black wins");

  const whole = await moves(page);
  await press(page, "Undo");
  await sees(page, "#headline", "Looking back");
  assert.deepEqual(await moves(page), whole);
});

test("dragging, refusals, the move list and each statement's control", async (t) => {
  const { page } = await open(t, browser);
  await start(page);
  const opening = await position(page);
  await dragByMouse(page, square(page, "b2"), square(page, "a1"));
  await sees(page, "#notice", "B2 to A1 is not one step forward");
  assert.deepEqual(await position(page), opening);
  await dragByMouse(page, square(page, "e2"), square(page, "e3"));
  await reaches(page, 2);
  await dragByMouse(page, square(page, "e3"), square(page, "e2"));
  await sees(page, "#notice", "E3 to E2 is not one step forward");
  await dragByMouse(page, square(page, "e8"), square(page, "e6"));
  await sees(page, "#notice", "That piece is Black's, and you play White.");
  assert.equal((await moves(page)).length, 2);

  await press(page, "First position");
  assert.deepEqual(await position(page), opening);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await labels(page, "#board .last"), ["e3, white", "e2, empty"]);
  assert.equal(await page.textContent("#detail"), "White e2 to e3.");
  assert.equal(await page.textContent("#notice"), "");
  await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#detail"), /^Black/);

  await press(page, "Hint");
  await sees(page, "#detail", /Hint: \w\d–\w\d\. Your chance is \d+%\.\sThen \w\d–\w\d/);
  assert.match(await page.getAttribute("#advised-arrow", "d"), /^M/);
  const hint = await page.textContent("#detail");
  assert.ok(await page.isHidden("#console"));
  await type(page, "HELP");
  await holds(page, "#lines", "; EXIT");
  await square(page, "a2").click();
  assert.equal(await page.locator(".target").count(), 2);
  assert.equal(await page.textContent("#detail"), hint);

  await page.getByLabel("Level", { exact: true }).selectOption("Level 6");
  await press(page, "Display");
  await holds(page, "#lines .sent", "SETUP WHITE 6");
  await holds(page, "#lines", "; 3 |_|_|_|_|O|");
  await type(page, "a2 fwd ; café");
  await reaches(page, 4);
  const headers = await page.locator("#lines div", { hasText: "A B C" }).allInnerTexts();
  assert.deepEqual([...new Set(headers)], [";    A B C D E F G H"]);
  await type(page, "é");
  await sees(page, "#notice", "plain ASCII");
  assert.equal(await page.inputValue("#statement"), "é");

  await press(page, "Exit");
  await press(page, "Cancel");
  await press(page, "Undo");
  await reaches(page, 2);
  await press(page, "Exit");
  await press(page, "Leave");
  await sees(page, "#headline", "Not connected");
  await press(page, "New game");
  await press(page, "Easy");
  await reaches(page, 0);
  await sees(page, "#headline", "Your move");
  await move(page, "h2", "h3");
  await holds(page, "#lines", "; 3 |_|_|_|_|_|_|_|O|");
  assert.equal(await page.getAttribute("#display", "aria-pressed"), "true");
});

test("Black's seat, a swap, a resignation, and two people", async (t) => {
  const { page } = await open(t, browser);
  await page.getByLabel("Play Black").check();
  await press(page, "Level 3");
  await reaches(page, 1);
  assert.equal((await position(page))[0], "h1, white");
  assert.equal(await page.textContent(".near b"), "You");
  assert.equal(await page.inputValue("#white #level"), "3");
  await move(page, "e7", "d6");
  await reaches(page, 3);

  await page.getByRole("button", { name: "Swap" }).dblclick();
  await reaches(page, 4);
  await sees(page, "#white.near", "You");
  assert.match((await position(page))[0], /^a8/);
  await press(page, "First position");
  await press(page, "Resign");
  await page.locator("#question-yes").click();
  await sees(page, "#detail", "White resigned.");
  assert.equal((await moves(page)).length, 4);

  await press(page, "New game");
  await press(page, "Two people");
  await reaches(page, 0);
  await move(page, "d2", "d3");
  await sees(page, "#headline", "Black to move");
  await square(page, "d3").click();
  await sees(page, "#notice", "It is Black's move.");
  await move(page, "d7", "d6");
  await sees(page, "#headline", "White to move");
  assert.deepEqual(await moves(page), ["d2–d3", "d7–d6"]);
});

test("the keyboard alone, with moves announced and the focus never lost", async (t) => {
  const { page } = await open(t, browser);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await sees(page, "#headline", "Ready");
  await page.dispatchEvent("#resign[aria-disabled=true]", "click");
  assert.equal(await page.locator(":modal").count(), 0);
  await keys(...Array(6).fill("Tab"), "Enter");
  await page.locator(".movable").first().waitFor();
  await keys("Enter", "ArrowUp", "ArrowRight");
  assert.deepEqual(await labels(page, ":focus"), ["f3, empty, legal move"]);
  await keys("Space");
  await sees(page, "#spoken", /^Black [a-h]7 to [a-h]6\. Your move$/);

  await page.locator("#moves [aria-current=true]").focus();
  await keys("ArrowLeft");
  assert.equal(await focused(page), "e2–f3");
  await page.focus("#undo");
  await keys("Enter");
  await page.locator("#undo[aria-disabled=true]").waitFor();
  assert.equal(await focused(page), "undo");

  await page.focus("#new");
  await keys("Enter");
  for (const key of [...Array(13).fill("Tab"), ...Array(13).fill("Shift+Tab")]) {
    await keys(key);
    assert.equal(await page.locator("#start :focus").count(), 1);
  }
  await keys("Escape");
  assert.equal(await focused(page), "new");
});

const bottomOf = (page, selector) => page.locator(selector).evaluate((one) => one.getBoundingClientRect().bottom);

/** Returns the visible controls that a finger would find too small. */
const undersized = (page) => page.locator("button, .button, select, input:not([type=radio]), #graph").evaluateAll((all) => all
  .filter((one) => one.checkVisibility() && Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map((one) => one.outerHTML));

test("a phone: taps, a drag, a scroll that is no move, and room for fingers", async (t) => {
  const { page } = await open(t, browser, GUI, { ...PHONE, viewport: { width: 390, height: 720 } });
  await sees(page, "#headline", "Ready");
  assert.deepEqual(await undersized(page), []);
  await start(page);
  assert.ok((await bottomOf(page, "#steps")) <= 720);
  await square(page, "a2").tap();
  await square(page, "a3").tap();
  await reaches(page, 2);
  await dragByFinger(page, square(page, "h2"), square(page, "h3"));
  await reaches(page, 4);

  await square(page, "d2").tap();
  await dragByFinger(page, square(page, "d3").and(page.locator(".target")), square(page, "d6"));
  assert.ok((await page.evaluate(() => scrollY)) > 50);
  assert.deepEqual((await moves(page)).filter((_, i) => i % 2 === 0), ["a2–a3", "h2–h3"]);

  await paste(page, LOST_GAME);
  await reaches(page, 12);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await press(page, "Review this game");
  await page.locator("#turning button").first().waitFor();
  assert.ok((await bottomOf(page, "#steps")) <= 720);
  await page.locator("#turning button").first().tap();
  assert.ok((await bottomOf(page, "#detail")) <= 720);
  assert.equal(await page.locator("#board .row").first().evaluate((label) => getComputedStyle(label).fontSize), "12px");
  assert.deepEqual(await undersized(page), []);
  assert.deepEqual(await overhanging(page), []);
});

/** Returns the parts of a dialog that reach beyond the screen or the dialog. */
const clipped = (page, dialog) => page.locator(`${dialog}, ${dialog} .button`).evaluateAll((all) => all
  .filter((one) => {
    const [box, card] = [one, all[0]].map((element) => element.getBoundingClientRect());
    const isOffScreen = box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth;
    return one.checkVisibility() && (isOffScreen || box.left < card.left || one.scrollWidth > one.clientWidth);
  })
  .map((one) => one.outerHTML));

test("a whole game by touch on the smallest screens, where the cards fit", async (t) => {
  const { page } = await open(t, browser, GUI, { ...PHONE, viewport: { width: 667, height: 375 } });
  await sees(page, "#start[open]", "To win, get a piece to the far row.");
  assert.deepEqual(await clipped(page, "#start"), []);
  await page.setViewportSize({ width: 320, height: 568 });
  assert.deepEqual(await clipped(page, "#start"), []);
  await page.getByRole("button", { name: "Easy" }).tap();
  await sees(page, "#headline", "Your move");
  await square(page, "e7").tap();
  await sees(page, "#notice", "That piece is Black's");
  await page.locator("#resign").tap();
  assert.deepEqual(await clipped(page, "#question"), []);
  await page.getByRole("button", { name: "Cancel" }).tap();
  await playToTheEnd(page, (locator) => locator.tap());
  await sees(page, "#detail", /broke through|took every piece/);
  await openConsole(page);
  assert.deepEqual(await overhanging(page), []);
});

test("a double click on Watch starts one game, which plays out move by move", async (t) => {
  const { page } = await open(t, browser);
  await sees(page, "#headline", "Ready");
  await page.evaluate(() => {
    const list = document.querySelector("#moves");
    globalThis.lengths = new Set();
    new MutationObserver(() => globalThis.lengths.add(list.children.length)).observe(list, { childList: true });
  });
  await press(page, "AI-AI");
  await page.getByLabel("White's level").selectOption("Level 2");
  await page.getByRole("button", { name: "Watch" }).dblclick();
  await closes(page, "#challenge");
  await page.locator("#moves li").nth(5).waitFor();
  assert.deepEqual(await page.evaluate(() => [...globalThis.lengths].slice(0, 6)), [1, 2, 3, 4, 5, 6]);
  assert.match(await page.innerText("#white"), /Built-in server\s+Level 2/);
  assert.match(await page.innerText("#black"), /Built-in server\s+Medium/);
  await holds(page, "#lines", "GAME OVER");
  assert.equal(await page.locator("#lines .sent", { hasText: "AI-AI" }).count(), 1);
  await page.keyboard.press("End");
  await sees(page, "#headline", /^(White|Black) wins$/);

  const played = await moves(page);
  await press(page, "First position");
  await press(page, "Play on as White");
  await page.locator("#end-try").click();
  await page.locator("#moves li").first().waitFor();
  assert.deepEqual(await moves(page), played);
});

test("ten tabs show one game, outlive the first, and say when the program ends", async (t) => {
  const { page, newTab, program } = await open(t, browser);
  await start(page);
  const tabs = [page];
  while (tabs.length < 10) tabs.push(await newTab());
  await type(tabs[3], "e2e3");
  for (const tab of tabs) await reaches(tab, 2);
  await tabs.pop().close(); // This one has the stream.
  await tabs[2].evaluate(() => document.dispatchEvent(new Event("visibilitychange"))); // It comes to the front.
  await type(tabs[5], "UNDO");
  for (const tab of tabs) await reaches(tab, 0);
  program.kill();
  for (const tab of tabs) await sees(tab, "#lost", "The program has ended");
});

test("whatever would drop an unsaved game asks first, and a puzzle drops none", async (t) => {
  const { page } = await open(t, browser);
  await start(page);
  await move(page, "a2", "a3");
  await reaches(page, 2);
  const game = await moves(page);
  await press(page, "New game");
  await sees(page, "#start .warning", "not saved");
  await press(page, "Puzzle");
  await sees(page, "#headline", "Puzzle");
  for (const [button, dialog] of [["New game", "#start"], ["Open", "#load"], ["AI-AI", "#challenge"]]) {
    await press(page, button);
    await sees(page, `${dialog} .warning`, "not saved");
    await page.keyboard.press("Escape");
  }
  await type(page, "human-ai easy");
  await press(page, "Cancel");
  await page.waitForFunction(() => document.getElementById("statement").value); // A dialog's close event comes after the click.
  assert.equal(await page.inputValue("#statement"), "human-ai easy");
  await press(page, "Back to the game");
  await reaches(page, 2);
  assert.deepEqual(await moves(page), game);

  await press(page, "New game");
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator("#start [name=download]").click()]);
  assert.equal(file.suggestedFilename(), "breakthrough.txt");
  await closes(page, "#start .warning");
  await press(page, "Easy");
  await reaches(page, 0);
});
