import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { PHONE, dragByFinger, dragByMouse, labels, launch, overhanging, press, sees, visit } from "./harness.js";

const GUI = "breakthrough gui -seed 1 -pace 1ms -nodes 2000";

const browser = await launch();
after(() => browser.close());

async function open(t, commandLine = GUI, device) {
  const visited = await visit(browser, commandLine, device);
  t.after(visited.close);
  return visited;
}

const square = (page, name) => page.locator(`#board [aria-label^="${name},"]`);
const position = (page) => labels(page, "#board [role=gridcell]");
const moves = (page) => page.locator("#moves button").allTextContents();

/** Waits until so many moves have been played. */
const reaches = (page, count) => page.waitForFunction((n) => document.querySelectorAll("#moves li").length === n, count);

async function start(page) {
  await press(page, "Easy");
  await sees(page, "#lines", "; MOVES");
}

async function type(page, line) {
  await page.getByLabel("Statement or comment").fill(line);
  await page.keyboard.press("Enter");
}

test("a whole game by clicks, with a reload in the middle", async (t) => {
  const { page } = await open(t);
  await start(page);
  for (let count = 0; !/win/.test(await page.textContent("#headline")); count += 2) {
    if (count === 4) {
      const before = await position(page);
      await page.reload();
      await reaches(page, count);
      assert.deepEqual(await position(page), before);
    }
    await page.locator(".movable").first().click(); // the foremost piece always has a move
    await page.locator(".target").first().click();
    await page.locator("#moves li").nth(count + 1).or(page.locator(".winner")).first().waitFor();
  }
  const winner = (await moves(page)).length % 2 ? "WHITE" : "BLACK";
  await sees(page, "#lines", `GAME OVER ${winner}`);
  assert.equal(await page.textContent("#headline"), winner === "WHITE" ? "You win" : "Black wins");

  await press(page, "Undo");
  await sees(page, "#headline", "Your move");
});

test("dragging, a refusal, the move list and each statement's control", async (t) => {
  const { page } = await open(t);
  await start(page);
  const opening = await position(page);
  await dragByMouse(page, square(page, "e2"), square(page, "e4"));
  await sees(page, "#detail", "not one step forward");
  assert.deepEqual(await position(page), opening);
  await dragByMouse(page, square(page, "e2"), square(page, "d3"));
  await reaches(page, 2);
  assert.equal((await moves(page))[0], "e2–d3");

  await press(page, "First position");
  assert.deepEqual(await position(page), opening);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await labels(page, "#board .last"), ["d3, white", "e2, empty"]);

  await press(page, "Hint");
  await sees(page, "#detail", /Hint: [A-H][1-8] /);
  assert.match(await page.getAttribute("#shaft", "d"), /^M/);
  await page.getByLabel("Level", { exact: true }).selectOption("Medium");
  await sees(page, "#lines .sent", "MEDIUM");
  await press(page, "Display");
  await sees(page, "#lines", "; 3 |_|_|_|O|");
  await type(page, "a2 fwd ; typed");
  await reaches(page, 4);
  await type(page, "é");
  await sees(page, "#detail", "plain ASCII");
  assert.equal(await page.inputValue("#statement"), "é");

  await press(page, "Exit");
  await sees(page, "#headline", "Not connected");
  await press(page, "New game");
  await press(page, "Easy");
  await reaches(page, 0);
  await sees(page, "#headline", "Your move");
});

test("the keyboard alone, with moves announced", async (t) => {
  const { page } = await open(t);
  await sees(page, "#headline", "Ready");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await sees(page, "#lines", "; MOVES");
  for (const key of ["Enter", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  assert.deepEqual(await labels(page, ":focus"), ["f3, empty, legal move"]);
  await page.keyboard.press("Space");
  await sees(page, "#spoken", /^Black [a-h]7 to [a-h]6\. Your move$/);
  assert.equal((await moves(page))[0], "e2–f3");
});

test("taps and a finger's drag on a phone", async (t) => {
  const { page } = await open(t, GUI, PHONE);
  await start(page);
  await square(page, "a2").tap();
  await square(page, "a3").tap();
  await reaches(page, 2);
  await dragByFinger(page, square(page, "h2"), square(page, "h3"));
  await reaches(page, 4);
  assert.deepEqual((await moves(page)).filter((_, i) => i % 2 === 0), ["a2–a3", "h2–h3"]);
  assert.deepEqual(await overhanging(page), []);
});

test("AI-AI plays out move by move, with both sides named", async (t) => {
  const { page } = await open(t);
  await sees(page, "#headline", "Ready");
  await page.evaluate(() => {
    const list = document.querySelector("#moves");
    globalThis.lengths = new Set();
    new MutationObserver(() => globalThis.lengths.add(list.children.length)).observe(list, { childList: true });
  });
  await press(page, "AI-AI");
  await page.getByLabel("White's level").selectOption("Easy");
  await press(page, "Watch");
  await page.locator("#moves li").nth(5).waitFor();
  assert.deepEqual(await page.evaluate(() => [...globalThis.lengths].slice(0, 6)), [1, 2, 3, 4, 5, 6]);
  assert.match(await page.innerText("#white"), /Built-in server\s+Easy/);
  assert.match(await page.innerText("#black"), /Built-in server\s+Medium/);
  await sees(page, "#lines", "GAME OVER");
  await page.keyboard.press("End");
  await sees(page, "#headline", /^(White|Black) wins$/);
});

test("ten tabs show one game, outlive the first, and say when the program ends", async (t) => {
  const { page, newTab, program } = await open(t);
  await start(page);
  const tabs = [page];
  while (tabs.length < 10) tabs.push(await newTab());
  await type(tabs[3], "e2e3");
  for (const tab of tabs) await reaches(tab, 2);
  await tabs.pop().close(); // the one with the stream
  await tabs[2].evaluate(() => document.dispatchEvent(new Event("visibilitychange"))); // as on coming to the front
  await type(tabs[5], "UNDO");
  for (const tab of tabs) await reaches(tab, 0);
  program.kill();
  for (const tab of tabs) await sees(tab, "#lost", "The program has ended");
});

test("another server: a wrong password is explained, and markup stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  const answers = { "open sesame": "WELCOME", guess: "PASSWORD", "HUMAN-AI EASY": "OK", "E2 FWD": "OK\nE7 FWD" };
  const server = createServer((socket) => {
    socket.write("PASSWORD\n");
    createInterface(socket).on("line", (line) => socket.write(`${answers[line] ?? `ILLEGAL\n; ${markup}`}\n`)).on("error", () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());

  const { page } = await open(t, `breakthrough gui 127.0.0.1:${server.address().port}`);
  const password = page.locator("#connect").getByLabel("Password");
  await password.fill("guess");
  await press(page, "Connect");
  await sees(page, "#connect output", "refused the password");
  await password.fill("open sesame");
  await press(page, "Connect");
  await press(page, "Easy");
  await page.locator(".movable").first().waitFor();
  await dragByMouse(page, square(page, "e2"), square(page, "e3"));
  await reaches(page, 2);

  await press(page, "Hint");
  await sees(page, "#detail", markup);
  await sees(page, "#lines", `; ${markup}`);
  assert.equal(await page.locator("#lines div *, #detail *").count(), 0);
});
