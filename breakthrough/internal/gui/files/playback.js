// Decides which moment of which game is on show.

import { replay, sharedMoves, wholeLine } from "./view.js";

/** @import {Move, Side, View} from "./view.js" */

/**
 * @typedef {object} Moment
 * @property {View} view as it stood after the moves that have been played out
 * @property {Move[]} moves of the game on show
 * @property {number} shown how many of those moves are on the board
 * @property {boolean} isPresent whether the page's board is the program's
 * @property {boolean} isAside whether the game on show is the reviewed one, from which play has parted
 * @property {boolean} isBehind whether moves have come that are not played out yet
 * @property {Move[]} explored the moves of a reason's line that are on the board as well
 * @property {Move} tried the person's move, shown while the server judges it
 */

/** The least time in ms from one move to the next, however fast they arrive. */
const MOVE_INTERVAL = 260;

/** A move and its answer are played out in turn. More at once come from a record, and are shown at once. */
const MOST_MOVES_IN_TURN = 2;

/** @type {View | undefined} */
let latest;
/** How many of the latest view's moves have been played out. */
let played = 0;
/** @type {{shown: number, isAside: boolean} | undefined} is set while the person looks back */
let past;
/** @type {Move} */
let tried = "";
/** @type {Move[]} */
let explored = [];
let isPausing = false;
/** @type {(moment: Moment) => void} */
let draw = () => {};

/** @type {(moment: Moment) => Side} */
export const sideToMove = ({ view, moves, shown }) => replay(view.first, moves.slice(0, shown)).turn;

/** @param {(moment: Moment) => void} listener is called whenever the moment may have changed */
export function onMoment(listener) {
  draw = listener;
}

/** @param {View} view the program's new state */
export function follow(view) {
  const was = latest;
  latest = view;
  const isSameGame = was?.game === view.game;
  const shared = isSameGame ? sharedMoves(was.moves, view.moves) : 0;
  const isOtherLine = view.try !== was?.try; // A try has begun or ended.
  if (!isSameGame || shared < was.moves.length || isOtherLine) {
    played = Math.min(played, shared);
    past = undefined;
    tried = "";
  }
  const isAnswered = view.served !== was?.served;
  if (!isSameGame || isAnswered) explored = [];
  if (past?.isAside && (!hasParted(view) || (isAnswered && standsAtReviewed(view, past.shown)))) {
    played = view.moves.length;
    past = undefined;
  }

  const isAccepted = tried !== "" && view.moves[played] === tried;
  if (isAccepted) played++;
  const isPending = view.doing === "moving" || view.waiting.length > 0; // The answer was to an earlier request.
  if (isAccepted || (isAnswered && !isPending) || !view.connected) tried = "";

  const isLeap = view.seat !== "" && (!isSameGame || view.moves.length - played > MOST_MOVES_IN_TURN);
  if (isOtherLine || isLeap || document.hidden) played = view.moves.length;
  playOut();
}

/** @type {(view: View) => boolean} whether the game lacks some of the reviewed moves */
const hasParted = (view) => view.review !== null && sharedMoves(view.review.moves, wholeLine(view)) < view.review.moves.length;

/** @type {(view: View, count: number) => boolean} whether the game is just so many of the reviewed moves */
const standsAtReviewed = ({ review, moves }, count) => moves.length === count && sharedMoves(moves, review?.moves ?? []) === count;

function playOut() {
  if (latest && !isPausing && !tried && played < latest.moves.length) {
    played++;
    pause();
  }
  redraw();
}

function pause() {
  isPausing = true;
  setTimeout(() => {
    isPausing = false;
    playOut();
  }, MOVE_INTERVAL);
}

function redraw() {
  if (!latest) return;
  const isBehind = played < latest.moves.length;
  /** @type {View} */
  let view = latest;
  if (isBehind) {
    view = { ...latest, moves: latest.moves.slice(0, played), ahead: [], phase: "thinking", winner: "", legal: [], hint: "" };
  }
  const isAside = past?.isAside ?? false;
  const moves = isAside && view.review ? view.review.moves : wholeLine(view);
  draw({ view, moves, shown: past?.shown ?? played, isPresent: !past, isAside, isBehind, explored, tried });
}

/** @param {Move} move to be shown until the server has judged it, or "" to withdraw one */
export function tryMove(move) {
  tried = move;
  if (move) pause();
  redraw();
}

/**
 * Shows the position after so many moves of the game on show.
 * @param {number} count is Infinity for the game's end
 */
export function look(count) {
  if (!latest || tried) return;
  const shown = Math.max(count, 0);
  explored = [];
  if (past?.isAside && latest.review) {
    past = { shown: Math.min(shown, latest.review.moves.length), isAside: true };
  } else {
    if (count === Infinity) played = latest.moves.length;
    const place = Math.min(shown, played + latest.ahead.length);
    past = place === played ? undefined : { shown: place, isAside: false };
  }
  redraw();
}

/** @param {number} count of the reviewed game's moves to have on the board */
export function lookAtReviewed(count) {
  if (!latest || tried) return;
  played = latest.moves.length;
  past = { shown: count, isAside: hasParted(latest) };
  look(count);
}

/** @param {Move[]} moves to put on the board after the position on show. The game does not have them. */
export function explore(moves) {
  explored = moves;
  redraw();
}

export function lookAtPresent() {
  past = undefined;
  played = latest?.moves.length ?? 0;
  explore([]);
}
