// Breakthrough's page in front of servers that refuse, stall, stop or misbehave.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { GUI, PASSWORD, closes, fillServer, move, moves, open, openAt, openAtMock, playToTheEnd, reaches, relayedServer, start, type } from "./breakthrough.js";
import { holds, launch, press, sees } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("a wrong password is explained, none is shown, and markup stays text", async (t) => {
  const server = await relayedServer(t);
  const { page } = await open(t, browser, `breakthrough gui 127.0.0.1:${server.port} -password guess`);
  await sees(page, "#connect[open] output", "refused the password");
  await page.locator("#connect").getByLabel("Password").fill("   ");
  await press(page, "Connect");
  await sees(page, "#connect output", "The password is empty");
  await fillServer(page, "#connect", server.port);
  await press(page, "Connect");
  await start(page);

  await type(page, `AI-AI 127.0.0.1 ${server.port} ${PASSWORD} EASY`);
  await sees(page, "#notice", "two levels");
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  server.rewrite = (line) => (line.startsWith(";") ? `; ${markup}` : line);
  await type(page, "nonsense");
  await sees(page, "#notice", markup);
  await holds(page, "#lines", `; ${markup}`);
  assert.equal(await page.locator("#lines div *, #notice *").count(), 0);

  await press(page, "AI-AI");
  await fillServer(page, "#challenge", `${server.port}.0`);
  await press(page, "Watch");
  await closes(page, "#challenge");
  assert.doesNotMatch(await page.textContent("body"), new RegExp(PASSWORD));
});

test("a slow Connect or AI-AI that is cancelled leaves the game", async (t) => {
  const server = await relayedServer(t);
  const { page } = await open(t, browser);
  await start(page);
  await move(page, "a2", "a3");
  await reaches(page, 2);
  server.stall();

  await press(page, "Built-in server");
  await fillServer(page, "#connect", server.port);
  await press(page, "Connect");
  await sees(page, "#headline", "Connecting…");
  await page.locator("#connect").getByRole("button", { name: "Cancel" }).click();
  await sees(page, "#spoken", /^Black \w+ to \w+\. Your move$/);

  await press(page, "AI-AI");
  await fillServer(page, "#challenge", server.port);
  await press(page, "Watch");
  await sees(page, "#headline", "Connecting…");
  assert.equal(await page.locator("#challenge").getByLabel("Password").isEditable(), false);
  await page.keyboard.press("Enter"); // This submits the form again.
  assert.equal(await page.textContent("#challenge output"), "Connecting…");
  await page.keyboard.press("Escape");
  await sees(page, "#spoken", /^Black \w+ to \w+\. Your move$/);

  server.release();
  await move(page, "b2", "b3");
  await reaches(page, 4);
  assert.equal(await page.textContent("#server"), "Built-in server");
  assert.equal((await moves(page))[0], "a2–a3");
});

test("requests wait for a thinking server in sight, and do not act on the next game", async (t) => {
  const { page } = await open(t, browser, `${GUI} -pace 1h`);
  await start(page);
  await move(page, "a2", "a3");
  await sees(page, "#headline", "Black is thinking");
  await page.getByLabel("Level", { exact: true }).selectOption("Hard");
  await press(page, "Undo");
  await type(page, "h2h3");
  await sees(page, "#waiting", /HARD, undo, h2h3/);
  assert.equal(await page.inputValue("#level"), "HARD");

  await press(page, "New game");
  await press(page, "Easy");
  await reaches(page, 0);
  await move(page, "b2", "b3");
  await reaches(page, 1);
  assert.deepEqual(await moves(page), ["b2–b3"]);
  assert.equal(await page.inputValue("#level"), "EASY");
  assert.equal(await page.textContent("#waiting"), "");
});

test("a server stalls, is stopped, and comes back with another password", async (t) => {
  const server = await relayedServer(t);
  const { page } = await openAt(t, browser, server);
  await start(page);
  await move(page, "a2", "a3");
  await reaches(page, 2);
  server.stall();
  await press(page, "Undo");
  await reaches(page, 0);
  await move(page, "b2", "b3");
  await sees(page, "#headline", "Black is thinking");
  server.release();
  await reaches(page, 2);

  server.stop("SIGTERM");
  await sees(page, "#detail", "the server is stopping");
  await server.start();
  await sees(page, "#headline", "The server is back");
  server.stop("SIGTERM");
  await sees(page, "#headline", "Not connected");
  await press(page, "New game");
  await press(page, "Easy");
  await sees(page, "#status", "connection refused");
  await press(page, "Hint");
  await sees(page, "#detail", "Hint:");
  await server.start("changed");
  await page.locator("#resume").waitFor();
  assert.doesNotMatch(await page.innerText("#status"), /refused|stopping/);
  await press(page, "Resume the game");
  await page.locator("#connect").getByLabel("Password").fill("changed");
  await press(page, "Connect");
  await move(page, "c2", "c3");
  await reaches(page, 4);
});

test("AI-AI says which server ended it, and can be played on from", async (t) => {
  const [ours, theirs] = [await relayedServer(t), await relayedServer(t)];
  const { page } = await openAt(t, browser, ours);
  async function watch(server) {
    await press(page, "AI-AI");
    await fillServer(page, "#challenge", server.port);
    await press(page, "Watch");
  }

  /** Lets Black make one move for each release, so that the game cannot end early. */
  function oneMoveAtATime(line) {
    if (/^[A-H][1-8] /.test(line)) theirs.stall();
    return line;
  }

  theirs.rewrite = oneMoveAtATime;
  await watch(theirs);
  await reaches(page, 3);
  theirs.release();
  await reaches(page, 5);
  assert.match(await page.textContent("#headline"), /is thinking/);

  theirs.rewrite = (line) => line;
  await theirs.stop("SIGKILL");
  theirs.release();
  await sees(page, "#headline", "Game aborted");
  assert.match(await page.textContent("#detail"), /other server.*closed the connection/);
  await page.locator("#play-on").waitFor();
  await page.locator(".movable").last().click();
  await page.locator(".target").first().click();
  await sees(page, "#headline", "Your move, in a try");
  await theirs.start();
  theirs.rewrite = oneMoveAtATime;
  await watch(theirs);
  await closes(page, "#challenge");
  ours.stop("SIGTERM");
  await sees(page, "#headline", "Not connected");
  assert.match(await page.textContent("#detail"), /the server is stopping/);
  await ours.start();
  await press(page, "Connect again");
  await page.locator("#server.connected").waitFor();
});

test("the page asks for a missing password, and names another author's mistake", async (t) => {
  const server = await relayedServer(t);
  const { page } = await open(t, browser, `breakthrough gui 127.0.0.1:${server.port}`);
  await page.locator("#connect").getByLabel("Password").fill(PASSWORD);
  await press(page, "Connect");
  await closes(page, "#connect");
  server.rewrite = (line) => (/^[A-H]7 /.test(line) ? "A7 RIGHT" : line);
  await start(page);
  await move(page, "a2", "a3");
  await sees(page, "#detail.notice", /A7 RIGHT.*left and right/i);
});

test("a review that is stopped leaves the game to go on", async (t) => {
  const server = await relayedServer(t);
  const { page } = await openAt(t, browser, server, "-think 1h");
  await start(page);
  await move(page, "a2", "a3");
  await reaches(page, 2);
  await press(page, "Review");
  await press(page, "Stop the review");
  await move(page, "b2", "b3");
  await reaches(page, 4);
});

test("New game is cancelled while the server is slow, and the game goes on", async (t) => {
  const server = await relayedServer(t);
  const { page } = await openAt(t, browser, server);
  await start(page);
  await move(page, "a2", "a3");
  await reaches(page, 2);
  server.stall();
  await press(page, "New game");
  await page.getByLabel("Play Black").check();
  await press(page, "Level 2");
  await page.locator("#stop").click();
  await page.locator("#waiting:empty").waitFor({ state: "attached" });
  server.release();
  await move(page, "b2", "b3");
  await reaches(page, 4);
  assert.equal((await moves(page))[0], "a2–a3");
});

test("a link that goes silent leaves the page usable, and the cause of its end stays in sight", async (t) => {
  const server = await relayedServer(t);
  const { page } = await openAt(t, browser, server);
  await start(page);
  assert.ok(await page.isVisible("#console"));
  await move(page, "a2", "a3");
  await reaches(page, 2);
  await page.locator(".movable").first().waitFor();
  server.stall();
  await type(page, "h2h3");
  await type(page, "HELP");
  await sees(page, "#waiting", "HELP");
  await press(page, "First position");
  await sees(page, "#headline", "Looking back");
  await press(page, "Latest position");

  server.stop("SIGKILL");
  server.release();
  await sees(page, "#headline", "Not connected");
  await page.locator("#waiting:empty").waitFor({ state: "attached" });
  assert.match(await page.textContent("#detail"), /closed the connection/);
  assert.equal((await moves(page))[0], "a2–a3");
});

test("a whole game on a student's server, which has all of the mock's odd habits", async (t) => {
  const { page } = await openAtMock(t, browser, "all");
  await start(page);
  await press(page, "Hint");
  await sees(page, "#detail", "Hint:");
  await playToTheEnd(page);
  assert.equal(await page.textContent("#headline"), "You win");
  await holds(page, "#lines", "A7 is a fine square");
  await press(page, "Review this game");
  await page.locator("#download-review").waitFor();
  const sent = await page.locator("#lines .sent").allTextContents();
  assert.deepEqual(sent.filter((line) => !/^[A-H][1-8] /.test(line)), ["********", "HUMAN-AI EASY"]);
});
