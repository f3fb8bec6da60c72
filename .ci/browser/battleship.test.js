import assert from "node:assert/strict";
import { connect } from "node:net";
import { after, test } from "node:test";
import { PHONE, dragByFinger, dragByMouse, labels, launch, overhanging, press, sees, visit } from "./harness.js";

const GUI = "battleship -gui -seed 1 -level easy";

const browser = await launch();
after(() => browser.close());

async function open(t, commandLine = GUI, device) {
  const visited = await visit(browser, commandLine, device);
  t.after(visited.close);
  return visited;
}

const cell = (page, grid, name) => page.locator(`#${grid}`).getByRole("gridcell", { name: new RegExp(`^${name}\\b`) });
const ship = (page, length) => page.locator(`#lower button.ship${length}`);
const fleet = (page) => labels(page, "#lower button.hull");
const pegs = (page) => labels(page, ".hit, .miss");

/** Waits for a ship's label to end in a place, such as "A1 down" or "across". */
const lies = (page, length, place) => page.locator(`#lower button.ship${length}[aria-label$=" ${place}"]`).waitFor();
const leaves = (page, length, label) => page.locator(`#lower button.ship${length}:not([aria-label="${label}"])`).waitFor();

test("a whole game by clicks on the best odds, with a reload and a rematch", async (t) => {
  const { page } = await open(t);
  await press(page, "Ready");
  await sees(page, "#headline", "Your shot");
  assert.equal(await page.locator(".odds").count(), 0);
  await press(page, "Odds");
  for (let shots = 0; !/win/.test(await page.textContent("#headline")); shots++) {
    if (shots === 5) {
      const before = await pegs(page);
      await page.reload();
      await sees(page, "#headline", "Your shot");
      assert.deepEqual(await pegs(page), before);
      await press(page, "Odds");
    }
    const odds = (await page.locator("#upper .odds").allTextContents()).map(Number);
    await page.locator("#upper .odds").nth(odds.indexOf(Math.max(...odds))).click();
    await page.locator("#lower :is(.hit, .miss)").nth(shots).or(page.locator("#rematch:visible")).first().waitFor();
  }
  const won = (await page.locator("#upper .hit").count()) === 14;
  assert.equal(await page.textContent("#headline"), won ? "You win" : "The opponent wins");
  assert.equal(await page.locator(`#${won ? "upper" : "lower"} .fleet .sunk`).count(), 4);

  await press(page, "Rematch");
  await sees(page, "#headline", "Place your ships");
  assert.equal(await page.textContent("#score"), won ? "You 1–0 Opponent" : "You 0–1 Opponent");
  assert.deepEqual(await pegs(page), []);
});

test("ships are dragged, turned and shuffled, in every tab, and sail as drafted", async (t) => {
  const { page, newTab } = await open(t);
  await ship(page, 3).waitFor();
  const [first] = await fleet(page);
  await press(page, "Random");
  await leaves(page, 5, first);

  const shuffled = await fleet(page);
  const [was, other] = /down/.test(shuffled[2]) ? ["down", "across"] : ["across", "down"];
  const water = await labels(page, "#lower [role=gridcell]");
  const step = was === "down" ? 10 : 1;
  const middle = water.findIndex((_, i) => i % 10 > 0 && i % 10 < 9 && [-step, 0, step].every((d) => /^\w+$/.test(water[i + d] ?? "")));
  await dragByMouse(page, ship(page, 3), cell(page, "lower", water[middle]));
  await lies(page, 3, `${water[middle - step]} ${was}`);
  await ship(page, 3).click();
  await lies(page, 3, other);

  const drafted = await fleet(page);
  const second = await newTab();
  await press(second, "Ready");
  await sees(page, "#headline", "Your shot");
  assert.deepEqual(await fleet(page), drafted);
});

test("the keyboard alone, with shots announced", async (t) => {
  const { page } = await open(t);
  await ship(page, 5).focus();
  const [before] = await fleet(page);
  await page.keyboard.press("Enter");
  await lies(page, 5, /down/.test(before) ? "across" : "down");
  const [turned] = await fleet(page);
  await page.keyboard.press(/[A-C]\d/.test(turned) ? "ArrowDown" : "ArrowUp");
  await leaves(page, 5, turned);
  await page.locator("#ready").press("Enter");
  await sees(page, "#headline", "Your shot");
  for (const key of ["ArrowDown", "End", "Enter"]) await page.keyboard.press(key);
  await sees(page, "#spoken", /^You: B10, (hit|miss)\. Opponent: \w+, (hit|miss)\. Your shot$/);
  await page.keyboard.press("Enter");
  await sees(page, "#spoken", "already fired at B10");
  await page.locator("#hint").press("Enter");
  const [, hinted] = (await page.textContent("#spoken")).match(/^Try (\w+):/);
  await page.keyboard.press("Enter");
  await sees(page, "#spoken", `You: ${hinted},`);
});

test("a finger on a phone", async (t) => {
  const { page } = await open(t, GUI, PHONE);
  await ship(page, 2).waitFor();
  const before = (await fleet(page))[3];
  await dragByFinger(page, ship(page, 2), cell(page, "lower", /[A-E]\d/.test(before) ? "J5" : "A5"));
  await leaves(page, 2, before);
  await page.locator("#ready").tap();
  await sees(page, "#headline", "Your shot");
  await cell(page, "upper", "C3").tap();
  await sees(page, "#detail", "You: C3");
  assert.deepEqual(await overhanging(page), []);
});

test("the page and Ctrl-C switch the same player", async (t) => {
  const { page, program, exited } = await open(t, `${GUI} -pace 1h`);
  await press(page, "Computer");
  await sees(page, "#headline", "The computer aims");
  program.kill("SIGINT");
  await sees(page, "[aria-pressed=true]", "You");
  program.kill("SIGINT");
  await sees(page, "[aria-pressed=true]", "Computer");
  await press(page, "You");
  await sees(page, "#headline", "Your shot");
  await press(page, "Quit");
  await sees(page, "#lost", "The program has ended");
  assert.deepEqual(await exited, [0, null]);
});

test("a host waits, shows its opponent's markup as text, and says when they vanish", async (t) => {
  const { page, log, exited } = await open(t, "battleship host 127.0.0.1:0 -gui");
  const port = log[0].split(":").at(-1);
  await sees(page, "#detail", `port ${port}`);
  const opponent = connect(port, "127.0.0.1").resume();
  opponent.write("<b>ahoy</b>\n");
  await sees(page, "#detail", "<b>ahoy</b>");
  await press(page, "Ready");
  await sees(page, "#headline", "Waiting for the opponent's ships");
  opponent.end("READY\nATTACK A0\n");
  await sees(page, "#detail", "The opponent left in the middle of the game");
  assert.match((await labels(page, "#lower .last"))[0], /^A10, /);
  assert.deepEqual(await exited, [1, null]);
});
