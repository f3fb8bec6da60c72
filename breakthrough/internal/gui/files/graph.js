// The review's graph, and the moves that are its lessons.

import { byId, make, mark, put, write } from "./board.js";
import { lookAtReviewed } from "./playback.js";
import { isComplete } from "./review.js";
import { revealStatus } from "./status.js";
import { chanceOf, nearSide, replay, sharedMoves } from "./view.js";
import { numbered, whose } from "./words.js";

/** @import {Moment} from "./playback.js" */
/** @import {Ply, Review, Side} from "./view.js" */

/** How near in CSS pixels a click must come to a mark, to count as a click on it. */
const MARK_REACH = 12;

/** The graph numbers each move that is a multiple of this. */
const TICK_MOVES = 10;

/** @param {Moment} moment */
export function showGraph({ view, moves, shown }) {
  const { review } = view;
  byId("chart").hidden = !review;
  if (!review) return;
  const side = nearSide(review.seat);
  const { plies } = replay(view.first, review.moves);
  const caption = `${whose(side, review.seat)} chance of winning`;
  write(byId("graph-title"), caption);
  byId("graph").ariaLabel = `${caption} after each move`;
  byId("graph").onclick = (event) => study(clickedPosition(review, event));
  byId("cursor").setAttribute("d", `M${across(review, Math.min(shown, sharedMoves(review.moves, moves)))} 0V100`);
  drawChances(review, side);
  drawTicks(review, plies);
  listTurns(review, plies);
}

/** @param {number} count of the reviewed game's moves to have on the board, with what is said of them in sight */
export function study(count) {
  lookAtReviewed(count);
  revealStatus();
}

/** @type {(review: Review, count: number) => number} in percent of the graph's width */
const across = (review, count) => (100 * count) / Math.max(review.moves.length, 1);

/**
 * Draws a side's chance as an area in its colour. The review fills it in from the right.
 * @param {Review} review
 * @param {Side} side
 */
function drawChances(review, side) {
  const points = review.outlooks.flatMap((outlook, count) => {
    return outlook ? [{ count, x: across(review, count), y: 100 - chanceOf(side, outlook) }] : [];
  });
  const left = points[0]?.x ?? 100;
  const outline = points.map(({ x, y }) => `L${x} ${y}`).join("");
  mark(byId("graph"), { black: side === "black" });
  byId("chances").setAttribute("d", `M${left} 100${outline}V100z`);
  byId("unreviewed").setAttribute("d", `M0 0H${left}V100H0z`);

  // A mark stands at the position from which its move was played.
  const dots = points.filter(({ count }) => review.verdicts[count]?.mark).map((point) => {
    const dot = make("i", {});
    dot.dataset.mark = review.verdicts[point.count].mark;
    put(dot, point);
    return dot;
  });
  byId("dots").replaceChildren(...dots);
}

/**
 * @param {Review} review
 * @param {Ply[]} plies
 */
function drawTicks(review, plies) {
  const ticks = plies.flatMap(({ side, number }, count) => {
    if (side !== "white" || number % TICK_MOVES !== 0) return [];
    const tick = make("span", {}, String(number));
    put(tick, { x: across(review, count), y: 100 });
    return [tick];
  });
  byId("ticks").replaceChildren(...ticks);
}

/**
 * Returns how many moves lead to the position under the pointer, or to a mark that is near it.
 * @param {Review} review
 * @param {MouseEvent} event
 */
function clickedPosition(review, event) {
  const box = byId("graph").getBoundingClientRect();
  const pixelsPerMove = box.width / Math.max(review.moves.length, 1);
  const clicked = (event.clientX - box.left) / pixelsPerMove;
  const distance = (/** @type {number} */ count) => Math.abs(count - clicked) * pixelsPerMove;
  const marks = [...review.verdicts.keys()].filter((count) => review.verdicts[count].mark && distance(count) <= MARK_REACH);
  marks.sort((a, b) => distance(a) - distance(b));
  return marks[0] ?? Math.round(clicked);
}

/**
 * @param {Review} review
 * @param {Ply[]} plies
 */
function listTurns(review, plies) {
  const done = review.outlooks.filter(Boolean).length;
  const total = review.outlooks.length;
  let heading = review.turns.length > 0 ? "Lessons" : "There is no lesson in this game.";
  if (!isComplete(review)) heading = `Reviewed ${done} of ${total} positions`;
  write(byId("turning-title"), heading);

  const turns = isComplete(review) ? review.turns : [];
  const buttons = turns.map((index) => {
    const verdict = review.verdicts[index];
    const button = make("button", { className: "button", onclick: () => study(index) }, numbered(plies[index]) + verdict.mark);
    button.dataset.mark = verdict.mark;
    return button;
  });
  // The old buttons stay if they say the same, since one may hold the focus.
  const list = byId("turning-moves");
  if (list.textContent !== buttons.map((button) => button.textContent).join("")) list.replaceChildren(...buttons);
}
