// What the tests and the pictures of Breakthrough's page share.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";
import { labels, press, visit } from "./harness.js";

const QUICK = "-seed 1 -pace 1ms -nodes 2000";
export const GUI = `breakthrough gui ${QUICK}`;
export const PASSWORD = "sesame";

/** White's sixth move turns a win in one into a loss in one, which is a blunder to any engine. */
export const LOST_MOVES = "1. h2-h3 e7-e6 2. h3-h4 e6-e5 3. h4-h5 e5-e4 4. h5-h6 e4-e3 5. h6xg7 e3xd2 6. a2-a3 d2xc1 0-1";
export const LOST_GAME = `[White "You"] [Black "Easy"] [Seat "White"] [Level "EASY"] ${LOST_MOVES}`;

/** Opens the page until the test ends. */
export async function open(t, browser, commandLine = GUI, device = undefined) {
  const visited = await visit(browser, commandLine, device);
  t.after(visited.close);
  return visited;
}

export const square = (page, name) => page.locator(`#board [aria-label^="${name},"]`);
export const position = (page) => labels(page, "#board [role=gridcell]");
export const moves = (page) => page.locator("#moves button").allTextContents();
export const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

/** Waits until the move list has so many moves. */
export const reaches = (page, count) => page.waitForFunction((n) => document.querySelectorAll("#moves li").length === n, count);

export const closes = (page, dialog) => page.locator(dialog).waitFor({ state: "hidden" });

export async function start(page) {
  await press(page, "Easy");
  await page.locator(".movable").first().waitFor();
}

/** Clicks a move that is marked as legal. */
export async function move(page, from, to) {
  await square(page, from).and(page.locator(".movable")).click();
  await square(page, to).and(page.locator(".target")).click();
}

/** Plays White's foremost piece, which always has a move, until the game is over. */
export async function playToTheEnd(page, use = (locator) => locator.click()) {
  for (let count = (await moves(page)).length; !/win/.test(await page.textContent("#headline")); count += 2) {
    const [from] = (await page.locator(".movable").first().getAttribute("aria-label")).split(",");
    await use(square(page, from));
    await use(square(page, `${from[0] === "a" ? "b" : String.fromCharCode(from.charCodeAt(0) - 1)}${Number(from[1]) + 1}`));
    await page.locator("#moves li").nth(count + 1).or(page.locator(".winner")).first().waitFor();
  }
}

export async function openConsole(page) {
  if (await page.isHidden("#console")) await press(page, "Console");
}

export async function type(page, line) {
  await openConsole(page);
  await page.getByLabel("Statement or comment").fill(line);
  await page.keyboard.press("Enter");
}

export async function paste(page, record) {
  await press(page, "Open");
  await page.getByLabel("Paste a record").fill(record);
  await press(page, "Open game");
}

export async function download(page, button = "Download") {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await file.path(), "utf8");
}

export async function fillServer(page, dialog, port, password = PASSWORD) {
  await page.locator(dialog).getByLabel("Host").fill("127.0.0.1");
  await page.locator(dialog).getByLabel("Port").fill(String(port));
  await page.locator(dialog).getByLabel("Password").fill(password);
}

/**
 * Runs a real server behind a relay on loopback, with which a test makes it misbehave.
 * The relay passes each of the server's lines through rewrite, and holds them back while it is stalled.
 */
export async function relayedServer(t) {
  const sockets = new Set();
  let flowing = Promise.resolve();
  let program;
  let serverPort;

  function relayTo(client) {
    const server = connect(serverPort, "127.0.0.1");
    for (const socket of [client, server]) sockets.add(socket.setNoDelay().on("error", () => {}));
    client.pipe(server);
    const lines = createInterface(server).on("error", () => {});
    lines.on("line", (line) => flowing.then(() => client.write(`${relay.rewrite(line)}\n`)));
    server.on("close", () => flowing.then(() => client.end()));
  }

  const listener = createServer(relayTo);
  const relay = {
    port: 0,
    rewrite: (line) => line,
    release: () => {},
    stall() {
      flowing = new Promise((resolve) => (relay.release = resolve));
    },
    async start(password = PASSWORD) {
      const args = `serve -listen 127.0.0.1:0 -password ${password} ${QUICK}`.split(" ");
      program = spawn(`${process.env.PROGRAMS}/breakthrough`, args, { stdio: ["ignore", "ignore", "pipe"] });
      const [line] = await once(createInterface(program.stderr), "line");
      serverPort = Number(line.split(":").at(-1));
      await once(listener.listen(relay.port, "127.0.0.1"), "listening");
      relay.port = listener.address().port;
    },
    stop(signal) {
      listener.close();
      program.kill(signal);
      return once(program, "exit");
    },
  };
  t.after(() => {
    relay.stop("SIGKILL");
    for (const socket of sockets) socket.destroy();
  });
  await relay.start();
  return relay;
}

/** Opens the page in front of the Go tests' stand-in for a student's server, with one of the habits that package mock names. */
export const openAtMock = (t, browser, habit) => open(t, browser, `gui.test -test.run=HelperMock ${habit}`);

/** Opens the page in front of a relayed server, and logs in. */
export const openAt = (t, browser, relay, flags = "-nodes 2000") => open(t, browser, `breakthrough gui 127.0.0.1:${relay.port} -password ${PASSWORD} ${flags}`);
