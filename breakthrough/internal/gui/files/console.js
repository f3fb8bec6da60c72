// The raw conversation, and a line to type into it.

import { byId, make } from "./board.js";

/** @import {Line} from "./view.js" */

const log = byId("lines");
const input = /** @type {HTMLInputElement} */ (byId("statement"));
let newest = 0;

/**
 * @param {Line[]} lines
 * @param {(message: string) => Promise<boolean>} request
 */
export function showConsole(lines, request) {
  for (const { number, kind, text } of lines.filter((line) => line.number > newest)) {
    log.append(make("div", { className: kind }, text));
    newest = number;
  }
  while (log.children.length > lines.length) log.firstElementChild?.remove();

  byId("say").onsubmit = async (event) => {
    event.preventDefault();
    const line = input.value;
    input.value = "";
    byId("log").scrollTop = 0;
    if (!(await request(`say ${line}`))) input.value ||= line;
  };
}
