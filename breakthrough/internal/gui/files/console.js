// The raw conversation, and a line to type into it.

import { byId, make, write } from "./board.js";

/** @import {Line, View} from "./view.js" */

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
    append(line);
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
 * A review answers with a line for each position. Those lines share one entry, which a click opens.
 * @param {Line} line
 */
function append({ kind, text }) {
  const entry = make("div", { className: kind }, text);
  const last = log.lastElementChild;
  if (!text.startsWith("; OUTLOOK ")) {
    log.append(entry);
  } else if (last instanceof HTMLDetailsElement) {
    last.append(entry);
    write(/** @type {HTMLElement} */ (last.firstElementChild), `${last.children.length - 1} OUTLOOK lines`);
  } else {
    log.append(make("details", {}, make("summary", {}, "1 OUTLOOK line"), entry));
  }
}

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
