// Starts the programs in $PROGRAMS and one Chromium, $CHROMIUM, to use them in.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const launch = () => chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});

/**
 * Runs a command line and opens its page. Closing the result ends both, and
 * fails if a script threw or the content security policy blocked anything.
 */
export async function visit(browser, commandLine, device = DESKTOP) {
  const [name, ...args] = commandLine.split(" ");
  const program = spawn(`${process.env.PROGRAMS}/${name}`, [...args, "-no-browser"], { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(program, "exit");
  const log = [];
  for await (const line of createInterface(program.stderr)) {
    log.push(line);
    if (line.startsWith("open ")) break;
  }
  const url = log.at(-1)?.match(/^open (.*)/)?.[1];
  if (!url) throw new Error(`${commandLine} printed no address: ${log}`);

  const faults = [];
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  context.setDefaultTimeout(60_000); // This only keeps a failed test from hanging.
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));

  async function newTab() {
    const tab = await context.newPage();
    await tab.goto(url);
    return tab;
  }

  async function close() {
    program.kill();
    await context.close();
    if (faults.length) throw new Error(faults.join("\n"));
  }
  return { page: await newTab(), newTab, program, exited, log, close };
}

/** Waits for an element to be on show with some text. A hidden one may still hold its text from earlier. */
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).filter({ visible: true }).first().waitFor();

/** Waits for an element to hold some text, on show or not, as the lines of a closed console do. */
export const holds = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ state: "attached" });

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Returns what a screen reader would say of some elements. */
export const labels = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((one) => one.ariaLabel));

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function dragByMouse(page, from, to) {
  const end = await centre(to);
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

export async function dragByFinger(page, from, to) {
  const [start, end] = [await centre(from), await centre(to)];
  const screen = await page.context().newCDPSession(page);
  const halfway = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  // The events are stamped a second apart, since a quick drag is a fling, which swallows the next tap.
  let timestamp = Date.now() / 1000 - 4;
  for (const [type, ...touchPoints] of [["touchStart", start], ["touchMove", halfway], ["touchMove", end], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: ++timestamp });
  }
}

/** Returns the controls that stick out at either side of the screen. */
export const overhanging = (page) => page.locator("button, input, select").evaluateAll((all) => all
  .filter((one) => one.getBoundingClientRect().left < 0 || one.getBoundingClientRect().right > screen.width)
  .map((one) => one.outerHTML));
