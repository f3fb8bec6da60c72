// The move list.

import { byId, make, mark, write } from "./board.js";
import { look } from "./playback.js";
import { markOf, outlookAfter } from "./review.js";
import { chanceOf, nearSide, replay } from "./view.js";
import { describe, notate } from "./words.js";

/** @import {Moment} from "./playback.js" */

const list = byId("moves");

function centreCurrent() {
  const item = list.querySelector("[tabindex='0']")?.parentElement;
  if (item) list.scrollTop = item.offsetTop - list.clientHeight / 2;
}

new ResizeObserver(centreCurrent).observe(list); // The list gets the room that the status leaves.

/**
 * Keeps the entries that the list has, since one may hold the focus.
 * @param {Moment} moment
 */
export function showMoves(moment) {
  const { plies } = replay(moment.view.first, moment.moves);
  const hadFocus = list.contains(document.activeElement);
  while (list.children.length > plies.length) list.lastElementChild?.remove();
  while (list.children.length < plies.length) list.append(make("li", {}, make("button", {})));

  const buttons = [...list.querySelectorAll("button")];
  const tabStop = buttons[Math.max(moment.shown - 1, 0)];
  const hasMoved = tabStop?.tabIndex !== 0 || tabStop.ariaCurrent === null;
  plies.forEach((ply, index) => {
    const button = buttons[index];
    const item = /** @type {HTMLElement} */ (button.parentElement);
    const verdict = markOf(moment, index);
    const outlook = outlookAfter(moment, index + 1);
    item.className = ply.side;
    item.dataset.number = String(ply.number);
    write(button, notate(ply) + verdict);
    button.ariaLabel = `${describe(ply)} ${verdict}`.trim();
    button.ariaCurrent = String(index + 1 === moment.shown);
    button.tabIndex = button === tabStop ? 0 : -1;
    button.dataset.chance = outlook ? `${chanceOf(nearSide(moment.view.review?.seat ?? ""), outlook)}%` : "";
    if (verdict) button.dataset.mark = verdict;
    else delete button.dataset.mark;
    mark(button, { next: verdict && index === moment.shown });
    // A costly move leads to the position before it, where it can be tried again. A second click plays it.
    button.onclick = () => look(verdict && index !== moment.shown ? index : index + 1);
  });

  if (hasMoved) centreCurrent();
  if (hadFocus) (tabStop ?? byId("status")).focus({ preventScroll: true });
}
