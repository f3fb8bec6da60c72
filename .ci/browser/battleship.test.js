import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { connect } from "node:net";
import { after, test } from "node:test";
import { PHONE, dragByFinger, dragByMouse, holds, labels, launch, overhanging, press, sees, visit } from "./harness.js";

const GUI = "battleship -gui -seed 1 -level easy";

const browser = await launch();
after(() => browser.close());

async function open(t, commandLine = GUI, device) {
  const visited = await visit(browser, commandLine, device);
  t.after(visited.close);
  return visited;
}

async function host(t, flags = "") {
  const visited = await open(t, `battleship host 127.0.0.1:0 -gui ${flags}`.trim());
  return { ...visited, port: visited.log[0].split(":").at(-1) };
}

/** Starts the computer as the opponent of a host. */
function join(t, port, ...flags) {
  const guest = spawn(`${process.env.PROGRAMS}/battleship`, ["join", `127.0.0.1:${port}`, "-auto", ...flags], { stdio: "ignore" });
  t.after(() => guest.kill());
  return guest;
}

const cell = (page, grid, name) => page.locator(`#${grid}`).getByRole("gridcell", { name: new RegExp(`^${name}\\b`) });
const ship = (page, length) => page.locator(`#lower button.ship${length}`);
const fleet = (page) => labels(page, "#lower button.hull");
const pegs = (page) => labels(page, ".hit, .miss");

/** Waits for a ship's label to end in a place, such as "A1 down" or "across". */
const lies = (page, length, place) => page.locator(`#lower button.ship${length}[aria-label$=" ${place}"]`).waitFor();
const leaves = (page, length, label) => page.locator(`#lower button.ship${length}:not([aria-label="${label}"])`).waitFor();

/** Fires at the cells in reading order, which loses to hard, until the game is over. */
async function lose(page) {
  await press(page, "Ready");
  await sees(page, "#headline", "Your shot");
  for (let shots = 0; !/win/.test(await page.textContent("#headline")); shots++) {
    await page.locator("#upper [role=gridcell]").nth(shots).dispatchEvent("click");
    await page.locator("#upper :is(.hit, .miss)").nth(shots).waitFor();
    await sees(page, "#headline", /Your shot|win/);
  }
  await sees(page, "#headline", "The opponent wins");
}

/** Reports whether an element is wholly on the screen, with nothing over its middle. */
const isInSight = (locator) => locator.evaluate((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const covered = !element.contains(uppermost) && !uppermost?.matches(".hull");
  return left >= 0 && top >= 0 && right <= screen.width && bottom <= screen.height && !covered;
});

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
      await sees(page, "[aria-pressed=true]", "Odds");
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

test("ships are dragged, turned and shuffled, outlast a reload, and sail as drafted", async (t) => {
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
  await page.reload();
  await press(page, "Ready");
  const second = await newTab();
  await sees(second, "#headline", "Your shot");
  assert.deepEqual(await fleet(second), drafted);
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
  const { page, program } = await open(t, `${GUI} -pace 1h`);
  await press(page, "Computer");
  await sees(page, "#headline", "The computer aims");
  program.kill("SIGINT");
  await sees(page, "[aria-pressed=true]", "You");
  program.kill("SIGINT");
  await sees(page, "[aria-pressed=true]", "Computer");
  await press(page, "You");
  await sees(page, "#headline", "Your shot");
});

test("a host waits, shows its opponent's markup as text, and says when they vanish", async (t) => {
  const { page, port, exited } = await host(t);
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

test("a loss shows the computer's fleet, and a double click on Rematch stops at placing", async (t) => {
  const { page } = await open(t, "battleship -gui -seed 1");
  await lose(page);
  assert.equal(await page.locator("#upper .hull:visible").count(), 4);
  assert.deepEqual(await page.locator(".sea h2").allTextContents(), ["Opponent's fleet now revealed", "Your fleet the opponent's shots"]);

  await page.locator("#rematch").hover();
  await page.mouse.down();
  await page.mouse.up();
  await sees(page, "#headline", "Place your ships");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  const [before] = await fleet(page);
  await press(page, "Random"); // It would be gone if Ready had been pressed.
  await leaves(page, 5, before);
  assert.equal(await page.locator("#upper .hull:visible").count(), 0);
});

test("a second request while the first waits is not sent, and one that fails can be made again", async (t) => {
  const { page } = await open(t);
  await page.route("**/messages", (route) => route.abort(), { times: 1 });
  await press(page, "Ready");
  await page.evaluate(async () => (await import("./link.js")).send("")); // This waits for its turn, and says nothing.

  const sent = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(request.postData()));
  const clickTogether = (...selectors) => page.evaluate((all) => all.forEach((one) => document.querySelector(one).click()), selectors);
  await clickTogether("#ready", "#ready", "#computer");
  await sees(page, "#headline", "Your shot");
  await cell(page, "upper", "C3").click();
  await sees(page, "#detail", "You: C3");
  assert.deepEqual(sent.slice(1), ["C3"]);
});

test("Enter held on Ready fires nothing", async (t) => {
  const { page } = await open(t);
  await ship(page, 5).focus();
  await page.locator("#ready").focus();
  await page.keyboard.down("Enter");
  await sees(page, "#headline", "Your shot");
  await page.keyboard.down("Enter"); // This is a repeat, since the key has not been released.
  await page.keyboard.up("Enter");
  await cell(page, "upper", "C3").click();
  await sees(page, "#detail", "You: C3");
  assert.equal(await page.locator("#upper :is(.hit, .miss)").count(), 1);
});

test("a ship that is placed at the terminal moves only those in its way", async (t) => {
  const { page } = await open(t);
  await ship(page, 2).waitFor();
  const drafted = await fleet(page);
  const [, row, column] = drafted[3].match(/, ([A-J])(\d+)/);
  const place = `${row}${Math.min(Number(column), 6)} across`; // over the 2-ship
  await page.evaluate(async (command) => (await import("./link.js")).send(command), place);
  await lies(page, 5, place);
  const moved = await fleet(page);
  assert.notEqual(moved[3], drafted[3]);
  assert.ok(moved[1] === drafted[1] || moved[2] === drafted[2]);
  await press(page, "Ready");
  await sees(page, "#headline", "Your shot");
  assert.deepEqual(await fleet(page), moved);
});

test("Quit asks in mid-game, and a normal end has no banner", async (t) => {
  const { page, exited } = await open(t);
  await press(page, "Ready");
  await sees(page, "#headline", "Your shot");
  await press(page, "Quit");
  await press(page, "Keep playing");
  await cell(page, "upper", "C3").click();
  await sees(page, "#detail", "You: C3");
  await press(page, "Quit");
  await press(page, "Quit the game");
  assert.deepEqual(await exited, [0, null]);
  await sees(page, "#detail", "The program has ended");
  await holds(page, "#lost", "The program has ended");
  assert.equal(await page.locator("#lost").isVisible(), false);
});

test("Quit ends a host that waits", async (t) => {
  const { page, exited } = await host(t);
  await sees(page, "#headline", "Waiting for an opponent");
  await press(page, "Quit");
  assert.deepEqual(await exited, [0, null]);
  await sees(page, "#detail", "The program has ended");
});

test("the result, the grids and the score stay when the opponent leaves a series", async (t) => {
  const { page, port, exited } = await host(t, "-games 3 -seed 1");
  join(t, port, "-seed", "2");
  await lose(page);
  assert.deepEqual(await exited, [0, null]);
  await holds(page, "#lost", "The program has ended");
  await sees(page, "#detail", /^Your fleet was sunk in \d+ shots. The opponent has left/);
  assert.equal(await page.locator("#lower .hit").count(), 14);
  assert.equal(await page.textContent("#score"), "You 0–1 Opponent");
  assert.ok(await isInSight(page.locator("#score")));

  await press(page, "Review"); // It needs no program.
  await sees(page, "#summary", /your \d+ shots deserved \d+\.\d hits/);
  await page.locator("#choices button").nth(1).click();
  const [, number, fired, chance, better] = (await page.textContent("#shot")).match(/^Shot (\d+).*: (\w+) had (\d+)%, (\w+) /);
  assert.equal(await page.locator("#upper :is(.hit, .miss)").count(), number - 1);
  assert.deepEqual(await labels(page, ".mistaken"), [chance === "0" ? fired : `${fired}, ${chance}%`]);
  assert.match((await labels(page, ".hinted"))[0], new RegExp(`^${better},`));
  await press(page, "Review");
  assert.equal(await page.locator("#lower .hit:visible").count(), 14);
});

test("a review stays open while the computer plays the rest of a series", async (t) => {
  const { page } = await open(t, "battleship -gui -seed 1 -games 2 -pace 0");
  await lose(page);
  await press(page, "Review");
  const lesson = () => Promise.all([page.innerText("#lessons"), labels(page, "#upper [role=gridcell]")]);
  const before = await lesson();
  await press(page, "Computer");
  await sees(page, "#outcomes", "Game 2");
  assert.deepEqual(await lesson(), before);
  await press(page, "Review");
  assert.equal(await page.locator("#lessons").isVisible(), false);
});

test("each lesson's grid and reason are in sight together at 320x568", async (t) => {
  const { page } = await open(t, "battleship -gui -seed 2", { ...PHONE, viewport: { width: 320, height: 568 } });
  await lose(page);
  await press(page, "Review");
  const choices = await page.locator("#choices button").all();
  assert.ok(choices.length > 1);
  for (const choice of [undefined, ...choices]) {
    await choice?.tap();
    for (const part of [cell(page, "upper", "A1"), cell(page, "upper", "J10"), page.locator("#reason")]) {
      assert.ok(await isInSight(part), `${part} is out of sight`);
    }
  }
});

test("a rematch is announced before the asker has placed a ship, and the first shot waits for them", async (t) => {
  const { page, port } = await host(t, "-auto -pace 0 -level easy");
  const { page: guest } = await open(t, `battleship join 127.0.0.1:${port} -gui -auto -pace 0 -level easy`);
  for (const tab of [page, guest]) {
    await tab.locator("#rematch").waitFor();
    await press(tab, "You");
    await sees(tab, "[aria-pressed=true]", "You");
    assert.equal(await tab.locator("#review").isVisible(), false);
  }
  await press(guest, "Rematch");
  await sees(page, "#detail", "wants a rematch");
  await sees(page, "#spoken", "The opponent wants a rematch");
  assert.match(await page.title(), /^Rematch\?/);

  await press(page, "Rematch");
  await press(page, "Ready");
  await sees(page, "#headline", "Your shot");
  await cell(page, "upper", "C3").click();
  await sees(guest, "#detail", "waiting for your ships");
  assert.deepEqual(await pegs(guest), []);
  await press(guest, "Ready");
  await sees(page, "#detail", "You: C3");
});

test("every result of the computer's series is listed", async (t) => {
  const { page } = await open(t, `${GUI} -auto -pace 0 -games 3`);
  await page.locator("#rematch").waitFor();
  const results = await page.locator("#outcomes li").allTextContents();
  assert.deepEqual(results.map((text) => text.replace(/(won|lost) in \d+/, "")), ["Game 3: ", "Game 2: ", "Game 1: "]);
  assert.equal(results.filter((text) => text.includes("won")).length, Number(await page.textContent("#won")));
});

test("Quit asks while placing", async (t) => {
  const { page, port, exited } = await host(t);
  join(t, port);
  await sees(page, "#headline", "Place your ships");
  await press(page, "Quit");
  await press(page, "Quit the game");
  assert.deepEqual(await exited, [0, null]);
});

test("the odds are legible at 320 pixels", async (t) => {
  const { page } = await open(t, GUI, { ...PHONE, viewport: { width: 320, height: 568 } });
  await press(page, "Ready");
  await press(page, "Odds");
  await page.locator(".odds").first().waitFor();
  const cells = await page.locator(".odds").evaluateAll((all) => all.map((one) => {
    const { color, backgroundColor, fontSize } = getComputedStyle(one);
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    const luminances = [color, backgroundColor].map((colour) => {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      const [r, g, b] = Array.from(canvas.getImageData(0, 0, 1, 1).data, (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05; // as WCAG has it
    });
    return { size: parseFloat(fontSize), contrast: Math.max(...luminances) / Math.min(...luminances) };
  }));
  assert.equal(cells.length, 100);
  assert.deepEqual(cells.filter(({ size, contrast }) => size < 13 || contrast < 7), []);
});

test("the opponent's wish for a rematch is shown, and a lost program leaves the score in sight", async (t) => {
  const { page, port, program } = await host(t, "-auto -pace 0");
  join(t, port, "-games", "2");
  await sees(page, "#detail", "wants a rematch");
  await page.reload();
  await sees(page, "#detail", "wants a rematch");
  program.kill("SIGKILL");
  await page.locator("#lost:not(:empty)").waitFor();
  assert.ok(await isInSight(page.locator("#score")));
});

for (const viewport of [{ width: 375, height: 553 }, { width: 320, height: 568 }]) {
  test(`all rows and Quit are in sight at ${viewport.width}x${viewport.height}`, async (t) => {
    const { page } = await open(t, GUI, { ...PHONE, viewport });
    for (const [grid, headline] of [["lower", "Place your ships"], ["upper", "Your shot"]]) {
      await sees(page, "#headline", headline);
      for (const part of [page.locator("#quit"), cell(page, grid, "A1"), cell(page, grid, "J10")]) {
        assert.ok(await isInSight(part), `${part} is out of sight`);
      }
      assert.deepEqual(await overhanging(page), []);
      if (grid === "lower") await page.locator("#ready").tap();
    }
  });
}
