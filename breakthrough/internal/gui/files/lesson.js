// What a position has to teach: an exercise, or the costly move that a review found there.

import { markedMove, nextPly } from "./review.js";
import { notate } from "./words.js";

/** @import {Moment} from "./playback.js" */
/** @import {Exercise, Move, Reason, Square} from "./view.js" */

/**
 * @typedef {object} Lesson
 * @property {string} headline
 * @property {string} detail
 * @property {Reason | null} reason
 * @property {Move} played a move to point out as costly, or ""
 * @property {Move} advised a move to point out as good, or ""
 * @property {Square} piece one to point out, or ""
 */

/**
 * Returns the lesson of the position on show, if it has one.
 * @param {Moment} moment
 * @returns {Lesson | undefined}
 */
export function lessonAt(moment) {
  const { view, isPresent, isBehind, tried } = moment;
  const isHinted = isPresent && view.hint !== "";
  if (!view.exercise) return tried || isHinted ? undefined : markedMove(moment);
  if (!isPresent) return undefined;
  const headline = exerciseName(view.exercise);
  if (tried || isBehind) return { headline, detail: "Checking your move…", reason: null, played: "", advised: "", piece: "" };

  const { length, task, hint, played, advised, piece, solved } = view.exercise;
  const prompt = length > 0 ? "Find the next move." : "";
  const detail = solved ? afterword(view.exercise) : `${task} ${hint || prompt}`;
  return { headline, detail, reason: judgement(moment, view.exercise), played, advised, piece };
}

/** @param {Exercise} exercise */
function exerciseName({ length, number, of, solved }) {
  if (length === 0) return `Lesson ${number} of ${of}${solved ? ": solved" : ""}`;
  return solved ? "Puzzle solved" : `Puzzle: a win in ${length}`;
}

/** @type {(exercise: Exercise) => string} */
const afterword = ({ length, number, of }) => (length === 0 && number === of ? "That was the last one." : "");

/**
 * Names a wrong move beside its reason, since it is no longer on the board.
 * @param {Moment} moment
 * @param {Exercise} exercise
 */
function judgement(moment, { answer, right, played }) {
  return !answer || right ? answer : { ...answer, text: `${notate(nextPly(moment, played))} is taken back. ${answer.text}` };
}
