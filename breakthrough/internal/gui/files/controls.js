// Which of the page's buttons can be used at a moment.

import { byId, mark, write } from "./board.js";
import { lessonAt } from "./lesson.js";
import { isDownloaded } from "./records.js";
import { nextMark } from "./review.js";
import { isInPlay } from "./view.js";

/** @import {Moment} from "./playback.js" */

/** @type {(id: string) => boolean} */
export const isEnabled = (id) => byId(id).ariaDisabled !== "true";

/** @param {Moment} moment */
export function showControls(moment) {
  const { view, moves, shown, isPresent, isBehind, explored } = moment;
  const isOwnGame = isInPlay(view) && !view.watching && !view.exercise && !view.lookingBack;
  const isMatchOn = view.watching && view.phase === "thinking";
  const isInLine = explored.length > 0;
  const isLineAhead = explored.length < (lessonAt(moment)?.reason?.line.length ?? 0);

  // These are aria-disabled, because a button that is disabled outright loses the focus.
  const enabled = {
    hint: isPresent && view.phase !== "unstarted" && !view.winner && !isMatchOn && !view.exercise?.solved,
    undo: view.canUndo,
    redo: view.canRedo,
    swap: isOwnGame && view.seat !== "both",
    resign: isOwnGame,
    review: (moves.length > 0 || view.try) && !view.exercise && !isMatchOn && view.doing !== "reviewing",
    download: view.phase !== "unstarted",
    exit: view.connected,
    display: view.connected,
    first: shown > 0 || isInLine,
    back: shown > 0 || isInLine,
    forward: isLineAhead || (!isInLine && shown < moves.length),
    last: shown < moves.length || isBehind || isInLine,
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).ariaDisabled = String(!on);

  byId("next-mark").hidden = nextMark(moment) === undefined;
  byId("display").ariaPressed = String(view.display);
  write(byId("server-name"), view.server.name);
  mark(byId("server"), { connected: view.connected });
  mark(document.body, { unsaved: view.unsaved && !isDownloaded(view), studying: view.review ?? view.exercise });
}
