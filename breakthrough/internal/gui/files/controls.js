// Which of the page's buttons can be used at a moment.

import { byId, mark, write } from "./board.js";
import { lessonAt } from "./lesson.js";
import { nextMark } from "./review.js";
import { isInPlay, isInProgress } from "./view.js";

/** @import {Moment} from "./playback.js" */

/** @type {(id: string) => boolean} */
export const isEnabled = (id) => byId(id).ariaDisabled !== "true";

/** @param {Moment} moment */
export function showControls(moment) {
  const { view, moves, shown, isPresent, isBehind, explored } = moment;
  const isSeated = view.connected && view.seat !== "" && view.phase !== "abandoned";
  const isPlaying = isSeated && isInPlay(view);
  const isOwnGame = !view.watching && !view.exercise;
  const isInLine = explored.length > 0;
  const isLineAhead = explored.length < (lessonAt(moment)?.reason?.line.length ?? 0);

  // These are aria-disabled, because a button that is disabled outright loses the focus.
  const enabled = {
    hint: isPlaying && isPresent && !view.exercise?.solved,
    undo: isSeated && view.canUndo,
    redo: isSeated && view.canRedo,
    swap: isPlaying && isOwnGame && view.seat !== "both",
    resign: isPlaying && isOwnGame,
    review: view.connected && (view.moves.length > 0 || view.try) && !view.exercise && view.doing !== "reviewing",
    download: view.phase !== "unstarted",
    exit: view.connected,
    display: view.connected,
    first: shown > 0 || isInLine,
    back: shown > 0 || isInLine,
    forward: isInLine || isPresent ? isLineAhead : shown < moves.length,
    last: shown < moves.length || isBehind || isInLine,
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).ariaDisabled = String(!on);
  byId("level").toggleAttribute("disabled", !view.connected);

  byId("next-mark").hidden = nextMark(moment) === undefined;
  byId("display").ariaPressed = String(view.display);
  write(byId("server-name"), view.server.name);
  mark(byId("server"), { connected: view.connected });
  mark(document.body, { "in-progress": isInProgress(view), studying: view.review ?? view.exercise });
}
