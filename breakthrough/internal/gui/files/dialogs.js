// What all dialogs share: the focus, double clicks, questions, and waiting for a request.

import { byId, mark, sentence, write } from "./board.js";
import { send } from "./link.js";

/** @import {Attempt, Entry} from "./view.js" */

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

export const hasOpenDialog = () => document.querySelector(":modal") !== null;

/**
 * Keeps the Tab key inside a modal dialog, which a browser would let go on to its own toolbar.
 * @param {HTMLDialogElement} dialog
 * @param {KeyboardEvent} event
 */
function wrapFocus(dialog, event) {
  if (event.key !== "Tab" || !dialog.matches(":modal")) return;
  /** @type {NodeListOf<HTMLElement>} */
  const controls = dialog.querySelectorAll("button, select, textarea, input:not([type=radio]), input:checked");
  const stops = [...controls].filter((control) => control.checkVisibility());
  if (event.shiftKey) stops.reverse();
  if (document.activeElement !== stops.at(-1)) return;
  event.preventDefault();
  stops[0].focus();
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("keydown", (event) => wrapFocus(dialog, event));
  dialog.querySelector("[name=cancel]")?.addEventListener("click", () => dialog.close());
}

/**
 * Drops a double click's second half, which would repeat a request or hit whatever a dialog had covered.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.detail < 2 || !target.closest(".button") || target.closest("[data-repeats]")) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", dropSecondClick, { capture: true });

/**
 * Asks a question, and resolves to whether the answer was yes.
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function ask(question, consequence, yes) {
  const dialog = dialogById("question");
  write(byId("question-title"), question);
  write(byId("question-text"), consequence);
  write(byId("question-yes"), yes);
  byId("question-yes").onclick = () => dialog.close("yes");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** @type {{dialog: HTMLDialogElement, after: number} | undefined} the dialog that waits for an attempt with a later number */
let waiting;
let latestAttempt = 0;

/**
 * Sends a message that would replace the game. The dialog closes once that has
 * worked and says why if it has not. Closing it before then cancels the request.
 * @param {HTMLDialogElement} dialog
 * @param {string} progress is shown meanwhile
 * @param {string} message
 * @param {() => Promise<string>} [prepare] comes before the message, and resolves to why it failed
 */
export async function attempt(dialog, progress, message, prepare) {
  if (waiting) return;
  const mine = { dialog, after: latestAttempt };
  waiting = mine;
  report(dialog, progress, false);
  dialog.onclose = () => {
    if (waiting !== mine) return;
    waiting = undefined;
    send("cancel");
  };
  let failure = await prepare?.();
  if (!failure && waiting === mine) failure = await send(message);
  if (failure && waiting === mine) finish(failure);
}

/**
 * @param {Attempt} latest
 * @param {(games: Entry[]) => void} offer is called if the attempt has found games to choose from
 */
export function showAttempt(latest, offer) {
  latestAttempt = latest.number;
  if (!waiting || latest.number <= waiting.after || !latest.done) return;
  if (latest.games) offer(latest.games);
  finish(latest.failure, latest.games !== null);
}

/**
 * @param {string} failure
 * @param {boolean} staysOpen
 */
function finish(failure, staysOpen = false) {
  if (!waiting) return;
  const { dialog } = waiting;
  waiting = undefined;
  report(dialog, failure, true);
  if (!failure && !staysOpen) dialog.close();
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {string} text
 * @param {boolean} isFailure
 */
export function report(dialog, text, isFailure) {
  const output = /** @type {HTMLOutputElement} */ (dialog.querySelector("output"));
  output.value = sentence(text);
  mark(output, { notice: isFailure });
  // While a request runs, a correction would not be sent.
  for (const field of dialog.querySelectorAll("input, textarea")) field.toggleAttribute("readonly", text !== "" && !isFailure);
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => void} submit
 */
export function openForm(dialog, submit) {
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  report(dialog, "", false);
  dialog.showModal();
  return form;
}
