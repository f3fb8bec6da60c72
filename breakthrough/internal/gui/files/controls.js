// Which of the page's buttons can be used at a moment.

import { byId, mark, write } from "./board.js";
import { lessonAt } from "./review.js";
import { holds, isInPlay, isInProgress, ownSeat, replay } from "./view.js";
import { title } from "./words.js";

/** @import {Moment} from "./playback.js" */

/** @type {(id: string) => boolean} */
export const isEnabled = (id) => byId(id).ariaDisabled !== "true";

/** @type {(moment: Moment) => import("./view.js").Side} */
export const sideToMove = ({ view, moves, shown }) => replay(view.first, moves.slice(0, shown)).turn;

/** @param {Moment} moment */
export function showControls(moment) {
  const { view, moves, shown, isPresent, isAside, isBehind } = moment;
  const isSeated = view.connected && view.seat !== "" && view.phase !== "abandoned";
  const isPlaying = isSeated && isInPlay(view);

  // These are aria-disabled, because a button that is disabled outright loses the focus.
  const enabled = {
    hint: isPlaying && isPresent,
    undo: isSeated && view.canUndo,
    redo: isSeated && view.canRedo,
    swap: isPlaying && !view.watching && view.seat !== "both",
    resign: isPlaying && !view.watching,
    review: view.connected && (view.moves.length > 0 || view.try) && view.doing !== "reviewing",
    download: view.phase !== "unstarted",
    exit: view.connected,
    display: view.connected,
    first: shown > 0,
    back: shown > 0,
    forward: shown < moves.length,
    last: shown < moves.length || isBehind,
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).ariaDisabled = String(!on);
  byId("level").toggleAttribute("disabled", !view.connected);

  const isAtReviewedEnd = isAside && shown === moves.length;
  const queued = view.waiting.length - (view.doing === "asking" ? 1 : 0);
  showOffers({
    resume: isPresent && view.canResume && view.doing === "",
    "play-on": !isPresent && !isAtReviewedEnd && view.connected,
    learn: isPresent && view.winner !== "" && enabled.review && !view.review && !view.try,
    return: isAside,
    "end-try": isPresent && view.try && view.connected,
    stop: queued > 0 || ["reviewing", "connecting", "starting"].includes(view.doing),
  });
  write(byId("resume"), view.winner || view.watching ? "Connect again" : "Resume the game");
  write(byId("return"), view.try ? "Back to your try" : "Back to the game");
  write(byId("stop"), view.doing === "reviewing" ? "Stop the review" : "Cancel");
  write(byId("play-on"), playOnLabel(moment));

  byId("display").ariaPressed = String(view.display);
  write(byId("server-name"), view.server.name);
  mark(byId("server"), { connected: view.connected });
  mark(document.body, { "in-progress": isInProgress(view) });
}

/**
 * Shows some of the buttons in the status. The status takes the focus from one that goes away.
 * @param {Record<string, boolean>} offers
 */
function showOffers(offers) {
  for (const [id, on] of Object.entries(offers)) {
    if (!on && document.activeElement === byId(id)) byId("status").focus({ preventScroll: true });
    byId(id).hidden = !on;
  }
}

/** @param {Moment} moment */
function playOnLabel(moment) {
  const side = sideToMove(moment);
  const verb = lessonAt(moment) ? "Try again" : "Play on";
  return holds(ownSeat(moment.view), side) ? `${verb} from here` : `${verb} as ${title(side)}`;
}
