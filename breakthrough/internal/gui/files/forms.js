// The dialogs New game, Connect and AI-AI.

import { byId, make, mark } from "./board.js";
import { attempt, dialogById, hasOpenDialog, openForm, report } from "./dialogs.js";
import { focusBoard } from "./pieces.js";
import { LEVELS } from "./view.js";
import { levelName } from "./words.js";

/** @import {View} from "./view.js" */

const DEFAULT_PORT = "3150";

for (const id of ["level", "white-choice", "black-choice"]) {
  const options = LEVELS.map((level) => make("option", { value: level, defaultSelected: level === "MEDIUM" }, levelName(level)));
  byId(id).append(...options);
}

/**
 * @param {(seat: string, level: string) => void} begin is called when the person has chosen a new game
 * @param {(side: string) => void} puzzle is called when they have chosen a puzzle
 */
export function onNewGame(begin, puzzle) {
  /**
   * @param {MouseEvent} event
   * @param {() => void} start
   */
  function choose(event, start) {
    start();
    if (hasOpenDialog()) dialogById("start").close(); // On the board, the card stays until the game has begun.
    const isByKey = event.detail === 0;
    if (isByKey) focusBoard();
  }

  const chosenSide = () => /** @type {HTMLInputElement} */ (document.querySelector("#sides :checked")).value;
  for (const [i, level] of LEVELS.entries()) {
    const button = make("button", { className: "button", title: `Level ${i + 1} of 9`, ariaLabel: levelName(level) });
    if (Number(level)) button.append(make("span", {}, "Level"), level);
    else button.append(levelName(level));
    mark(button, { primary: !Number(level) });
    button.onclick = (event) => choose(event, () => begin(chosenSide(), level));
    byId("levels").append(button);
  }
  byId("two").onclick = (event) => choose(event, () => begin("both", ""));
  byId("puzzle").onclick = (event) => choose(event, () => puzzle(chosenSide()));
}

/**
 * Until there is a game the card lies on the board, and the rest of the page can be used beside it.
 * @param {View} view
 */
export function showStart(view) {
  const card = dialogById("start");
  if (card.matches(":modal")) return;
  card.open = view.phase === "unstarted";
  cancelButton(card).hidden = true;
}

/** @param {View} view */
export function openStart(view) {
  const card = dialogById("start");
  if (view.phase !== "unstarted") {
    cancelButton(card).hidden = false;
    card.showModal();
  }
  const levelInUse = Math.max(LEVELS.indexOf(view.level), 0);
  byId("levels").querySelectorAll("button")[levelInUse].focus();
}

/** @param {HTMLDialogElement} dialog */
const cancelButton = (dialog) => /** @type {HTMLElement} */ (dialog.querySelector("[name=cancel]"));

/**
 * Fills in a server's fields, except those in which the person has typed.
 * @param {HTMLFormElement} form
 * @param {{host: string, port: string, password: string}} server
 */
function suggest(form, { host, port, password }) {
  form.host.defaultValue = host;
  form.port.defaultValue = port;
  form.password.defaultValue = password;
  if (form.host.value && !form.password.value) form.password.focus();
}

/**
 * Returns a form's host and port as a message has them. A number field also takes "3150.0" and "3.15e3".
 * @param {HTMLFormElement} form
 */
const hostAndPort = (form) => `${form.host.value.trim()} ${form.port.valueAsNumber}`;

/** @param {View} view */
export function openConnect(view) {
  const dialog = dialogById("connect");
  const connect = (/** @type {string} */ message) => attempt(dialog, "Connecting…", message);
  const isBuiltIn = view.server.password !== "";
  byId("home").hidden = !view.canGoHome;
  byId("home").onclick = () => connect("home");
  const form = openForm(dialog, () => connect(`connect ${hostAndPort(form)} ${form.password.value}`));
  suggest(form, isBuiltIn ? { host: "", port: DEFAULT_PORT, password: "" } : view.server);
  if (view.needsPassword) {
    form.reset();
    form.password.focus();
  }
  if (!view.connected) report(dialog, view.notice, true);
}

/** @param {View} view */
export function openChallenge(view) {
  const dialog = dialogById("challenge");
  const message = () => `watch ${form.mine.value} ${form.theirs.value} ${hostAndPort(form)} ${form.password.value}`;
  const form = openForm(dialog, () => attempt(dialog, "Connecting…", message()));
  suggest(form, view.server);
}
