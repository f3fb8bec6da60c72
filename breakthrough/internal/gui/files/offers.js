// The buttons in the status, which offer what to do next.

import { byId, mark, write } from "./board.js";
import { sideToMove } from "./playback.js";
import { markedMove, wholeReview } from "./review.js";
import { holds, ownSeat } from "./view.js";
import { levelName, title } from "./words.js";

/** @import {Moment} from "./playback.js" */
/** @import {Exercise, View} from "./view.js" */

/** @typedef {Record<string, string | false>} Offers the labels of those on show, by the ids of their buttons */

/** A request for one of these can be cancelled while it runs. */
const STOPPABLE = ["reviewing", "connecting", "starting", "puzzling", "preparing"];

/**
 * The status takes the focus from a button that goes away.
 * @param {Moment} moment
 */
export function showOffers(moment) {
  const { view, isPresent } = moment;
  const queued = view.waiting.length - (view.doing === "asking" ? 1 : 0);
  const mayStop = queued > 0 || STOPPABLE.includes(view.doing);
  /** @type {Offers} */
  const offers = {
    ...(isPresent ? presentOffers(view) : pastOffers(moment)),
    resume: view.canResume && view.doing === "" && (view.winner || view.watching || view.exercise ? "Connect again" : "Resume the game"),
    stop: mayStop && (view.doing === "reviewing" ? "Stop the review" : "Cancel"),
  };
  for (const button of byId("offers").querySelectorAll("button")) {
    const label = offers[button.id];
    if (!label && document.activeElement === button) byId("status").focus({ preventScroll: true });
    button.hidden = !label;
    if (label) write(button, label);
  }
  byId("length").hidden = !offers["next-puzzle"];
  mark(byId("practise"), { primary: view.review });
  mark(byId("next-level"), { primary: view.winner === view.seat });
  mark(byId("learn"), { primary: !view.suggested || view.winner !== view.seat });
  for (const id of ["next-mistake", "next-puzzle"]) mark(byId(id), { primary: view.exercise?.solved });
}

/**
 * @param {Moment} moment
 * @returns {Offers}
 */
function pastOffers(moment) {
  const { view, moves, shown, isAside } = moment;
  if (view.exercise) return { return: "Back to the exercise" };
  const side = sideToMove(moment);
  const verb = markedMove(moment) ? "Try again" : "Play on";
  const mayPlay = shown < moves.length;
  return {
    "play-on": mayPlay && (holds(ownSeat(view), side) ? `${verb} from here` : `${verb} as ${title(side)}`),
    return: isAside && (view.try ? "Back to your try" : "Back to the game"),
  };
}

/**
 * @param {View} view
 * @returns {Offers}
 */
function presentOffers(view) {
  if (view.seat === "" && !view.winner) return { "play-on": "Play on from here" };
  if (view.exercise) return exerciseOffers(view, view.exercise);
  if (view.try) return { "end-try": "Back to the game" };
  if (STOPPABLE.includes(view.doing) || view.moves.length === 0) return {};

  const review = wholeReview(view);
  const mayReview = view.winner !== "" && !review;
  const mayPractise = review ? review.turns.length > 0 : mayReview;
  return {
    learn: mayReview && "Review this game",
    practise: mayPractise && (view.watching ? "Practise the mistakes" : "Practise my mistakes"),
    "next-level": view.suggested !== "" && `New game: ${levelName(view.suggested)}`,
    "download-review": review !== undefined && "Download review",
  };
}

/**
 * @param {View} view
 * @param {Exercise} exercise
 * @returns {Offers}
 */
function exerciseOffers(view, { length, number, of, piece, advised, solved }) {
  const help = !solved && !advised && (piece ? "Show the move" : "Show the piece");
  if (length > 0) return { help, "next-puzzle": solved ? "Next puzzle" : "Skip", "end-try": "Back to the game" };
  return {
    help,
    "next-mistake": number < of && (solved ? "Next lesson" : "Skip"),
    continue: solved && !view.winner && "Play on",
    "end-try": "Back to the game",
  };
}
