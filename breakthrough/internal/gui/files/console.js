// The raw conversation, and a line to type into it.

import { byId, make } from "./board.js";

/** @import {View} from "./view.js" */

const log = byId("lines");
const input = /** @type {HTMLInputElement} */ (byId("statement"));

const MOST_ENTRIES = 400;

/** The number of the last line that is shown. */
let newest = 0;
/** @type {boolean | undefined} is set once the person has folded or unfolded the console */
let wantsOpen;

/**
 * The console starts folded on the built-in server, and open on any other.
 * @param {View} view
 */
export function showConsole(view) {
  setOpen(wantsOpen ?? view.server.password === "");
  for (const line of view.console.filter(({ number }) => number > newest)) {
    log.append(make("div", { className: line.kind }, line.text));
    newest = line.number;
  }
  while (log.children.length > MOST_ENTRIES) log.firstElementChild?.remove();
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  byId("console").hidden = !isOpen;
  byId("fold").ariaExpanded = String(isOpen);
}

byId("fold").onclick = () => {
  wantsOpen = byId("console").hidden;
  setOpen(wantsOpen);
  byId("console").scrollIntoView({ block: "nearest" }); // On a small screen it is below the game.
};

/**
 * A comment may hold any characters, but a message to the program only ASCII.
 * @param {string} line
 */
const withASCIIComment = (line) => line.replace(/;.*/s, (comment) => comment.replace(/[^ -~]/gu, "?"));

/** @param {(line: string) => Promise<boolean>} say resolves to whether the line was delivered */
export function onTypedLine(say) {
  byId("say").onsubmit = async (event) => {
    event.preventDefault();
    const line = input.value;
    input.value = "";
    byId("log").scrollTop = 0; // The log is laid out in reverse, so this is its end.
    const delivered = await say(withASCIIComment(line));
    if (!delivered) input.value ||= line;
  };
}
