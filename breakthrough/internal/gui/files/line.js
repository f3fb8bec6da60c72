// The moves that show a reason, as buttons that play them out on the board.

import { byId, make, write } from "./board.js";
import { explore } from "./playback.js";
import { replay } from "./view.js";
import { describe, notate, numbered } from "./words.js";

/** @import {Moment} from "./playback.js" */
/** @import {Reason} from "./view.js" */

const list = byId("line-moves");

/** How many of the line's moves were on the board. A small screen scrolls along the line when that changes. */
let wasExplored = 0;

/**
 * @param {Moment} moment
 * @param {Reason | null | undefined} reason is about the position on show
 */
export function showLine({ view, moves, shown, explored }, reason) {
  const line = reason?.line ?? [];
  byId("line").hidden = line.length === 0;
  write(byId("line-title"), reason?.instead ? "Instead:" : "Line:");

  // The old buttons stay, since one may hold the focus.
  const hadFocus = list.contains(document.activeElement);
  while (list.children.length > line.length) list.lastElementChild?.remove();
  while (list.children.length < line.length) list.append(make("button", {}));

  const buttons = list.querySelectorAll("button");
  const plies = replay(view.first, [...moves.slice(0, shown), ...line]).plies.slice(shown);
  plies.forEach((ply, index) => {
    const button = buttons[index];
    const isCurrent = index + 1 === explored.length;
    write(button, index === 0 || ply.side === "white" ? numbered(ply) : notate(ply));
    button.ariaLabel = describe(ply);
    button.ariaCurrent = String(isCurrent);
    button.onclick = () => explore(line.slice(0, isCurrent ? 0 : index + 1)); // A second click leaves the line.
  });

  const current = buttons[Math.max(explored.length - 1, 0)];
  if (current && explored.length !== wasExplored) byId("line").scrollLeft = current.offsetLeft - byId("line").clientWidth / 2;
  wasExplored = explored.length;
  if (hadFocus) (current ?? byId("status")).focus({ preventScroll: true });
}
