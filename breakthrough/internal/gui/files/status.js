// The status: how the game stands, or what the position on show teaches.

import { byId, make, mark, sentence, write } from "./board.js";
import { lessonAt } from "./lesson.js";
import { showLine } from "./line.js";
import { opinion, summary } from "./review.js";
import { holds, isInPlay, other, ownSeat, replay } from "./view.js";
import { describe, notate, prospects, title, typeset } from "./words.js";

/** @import {Moment} from "./playback.js" */
/** @import {Ply, Reason, Side, View} from "./view.js" */

/** @typedef {{headline: string, detail: string, reason?: Reason | null}} Status */

/** These outrank the game's own status. */
const TASKS = new Map([["connecting", "Connecting…"], ["starting", "Starting a game…"], ["puzzling", "Finding a puzzle…"], ["preparing", "Finding the lessons…"]]);

/** A longer line would not fit, and its end is the least certain part. */
const MOST_HINTED_MOVES = 5;

/**
 * @param {Moment} moment
 * @param {string} notice says what has just gone wrong
 */
export function showStatus(moment, notice) {
  const { view, isPresent } = moment;
  const status = statusAt(moment);
  const detail = typeset(sentence(status.detail));
  const reason = typeset(status.reason?.text ?? (isPresent && !view.try ? summary(view) : ""));
  const complaint = notice === status.detail ? "" : sentence(notice);
  write(byId("headline"), status.headline);
  write(byId("notice"), complaint);
  writeProse(byId("reason"), reason);
  mark(byId("reason"), { right: view.exercise?.right, summary: !status.reason });
  showLine(moment, status.reason);
  writeProse(byId("detail"), detail);
  mark(byId("detail"), { notice: status.detail === view.stopped });
  write(byId("waiting"), view.waiting.length > 0 ? `Waiting: ${view.waiting.join(", ")}` : "");
  write(byId("spoken"), complaint || `${reason} ${detail} ${status.headline}`.trim());
  document.title = `${status.headline} · Breakthrough`;

  // The banner fades by itself, and shows again only when its text changes.
  if (isPresent) write(byId("result"), view.winner ? status.headline : "");
  mark(byId("result"), { covered: !isPresent });
}

/**
 * Writes a text so that no move in it is broken at the end of a line.
 * @param {HTMLElement} element
 * @param {string} text
 */
function writeProse(element, text) {
  if (element.textContent === text) return;
  const parts = text.split(/([a-h][1-8][–×][a-h][1-8])/);
  element.replaceChildren(...parts.map((part, i) => (i % 2 === 0 ? part : make("span", { className: "move" }, part))));
}

/** Scrolls a small screen so that the status shows, as far as that leaves the whole board in sight. */
export function revealStatus() {
  byId("status").scrollIntoView({ block: "nearest" });
  byId("board").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Moment} moment
 * @returns {Status}
 */
function statusAt(moment) {
  const { view, isPresent } = moment;
  if (!isPresent) return lessonAt(moment) ?? pastStatus(moment);
  const task = TASKS.get(view.doing);
  if (task) return { headline: task, detail: "" };
  return lessonAt(moment) ?? (view.lookingBack ? pastStatus(moment) : (linkStatus(view) ?? presentStatus(moment)));
}

/**
 * Says why a piece cannot be picked up, or returns "" if the status says so already.
 * @param {Moment} moment
 * @param {Side} side the piece's
 */
export function whyImmovable({ view, moves, shown, isPresent }, side) {
  const { turn } = replay(view.first, moves.slice(0, shown));
  if (!isPresent && view.exercise) return "";
  if (!isPresent) return side === turn ? "this is an earlier position: press Play on to move in it" : `it is ${title(turn)}'s move here`;
  if (!isInPlay(view) || view.exercise?.solved) return "";
  if (view.seat === "") return "you are watching this game: press Play on to move in it";
  if (!view.watching && !holds(view.seat, side)) return `that piece is ${title(side)}'s, and you play ${title(other(side))}`;
  return side === turn ? "" : `it is ${title(turn)}'s move`;
}

/**
 * @param {Moment} moment
 * @returns {Status}
 */
function pastStatus(moment) {
  const { view, moves, shown, isPresent } = moment;
  const last = replay(view.first, moves).plies[shown - 1];
  const event = sentence(last ? describe(last) : "the start");
  return {
    headline: moment.isAside ? "The reviewed game" : "Looking back",
    detail: (isPresent && hint(view)) || `${event} ${opinion(moment) || (isPresent ? "A move here starts a try." : "")}`,
  };
}

/**
 * Returns what keeps the game from going on, if anything does.
 * @param {View} view
 * @returns {Status | undefined}
 */
function linkStatus(view) {
  if (view.winner || view.hint || view.seat === "both") return undefined;
  if (view.needsPassword) return { headline: "The password has changed", detail: "Give the new one to resume the game." };
  if (view.canResume) return { headline: "The server is back", detail: "" };
  if (!view.connected) return { headline: "Not connected", detail: view.stopped || "Play on to connect again, or choose another server." };
  if (view.phase === "abandoned") return { headline: "Game aborted", detail: view.stopped };
  return undefined;
}

/**
 * @param {Moment} moment
 * @returns {Status}
 */
function presentStatus(moment) {
  const { view } = moment;
  const { plies, turn } = replay(view.first, view.moves);
  const last = plies.at(-1);
  if (view.winner) return result(view, view.winner, last);
  if (view.phase === "unstarted") return { headline: "Ready to play", detail: "Choose a side and a level." };

  const event = last ? describe(last) : "";
  if (view.doing === "moving") {
    return { headline: `${title(other(turn))} ${view.seat === "both" ? "to move" : "is thinking…"}`, detail: "" };
  }
  if (view.phase === "thinking") return { headline: `${title(turn)} is thinking…`, detail: view.note || event };

  const whoseMove = view.seat === "both" || view.watching ? `${title(turn)} to move` : "Your move";
  const headline = view.try ? `${whoseMove}, in a try` : whoseMove;
  if (view.doing === "hinting") return { headline, detail: "Looking for a hint…" };
  if (view.hint) return { headline, detail: hint(view) };
  if (view.watching) return { headline, detail: `This game is not finished. Move a ${turn} piece to play on against the computer.` };
  return { headline, detail: view.note || event || `Click or drag a ${turn} piece.` };
}

/**
 * @param {View} view
 * @param {Side} winner
 * @param {Ply | undefined} last
 * @returns {Status}
 */
function result(view, winner, last) {
  const outcome = ownSeat(view) === winner ? "You win" : `${title(winner)} wins`;
  const headline = view.try ? `${outcome} this try` : outcome;
  if (view.ending === `${title(other(winner))} resigned`) return { headline, detail: `${view.ending}.` };
  if (view.ending) return { headline, detail: `The record gives its end as “${view.ending}”.` };
  if (view.resigned || !last) return { headline, detail: "" };
  const how = /[18]/.test(last.to) ? `broke through on ${last.to}` : "took every piece";
  return { headline, detail: `${title(winner)} ${how} on move ${last.number}.` };
}

/** @param {View} view */
function hint(view) {
  const outlook = view.hintOutlook;
  if (!outlook) return "";
  const { plies } = replay(view.first, [...view.moves, ...outlook.line]);
  const [move, ...line] = plies.slice(view.moves.length).slice(0, MOST_HINTED_MOVES).map(notate);
  const advice = `Hint: ${move}. ${prospects(outlook, ownSeat(view))}.`;
  return line.length > 0 ? `${advice}\nThen ${line.join(" ")}.` : advice;
}
