// What the review says of a move, of a position and of the whole game.

import { SIDES, chanceOf, holds, replay, sharedMoves, wholeLine } from "./view.js";
import { notate, numbered, prospects, title, whose } from "./words.js";

/** @import {Lesson} from "./lesson.js" */
/** @import {Moment} from "./playback.js" */
/** @import {Move, Outlook, Ply, Review, Side, Verdict, View} from "./view.js" */

/** A smaller fall in chance is not named. The move then has its mark for putting off a win. */
const NOTABLE_FALL = 5;

const MARK_NAMES = new Map([["??", "a blunder"], ["?", "a mistake"], ["?!", "an inaccuracy"]]);

/**
 * Returns the review if it covers the position after so many of the moves on show.
 * @param {Moment} moment
 * @param {number} count
 */
function covering({ view, moves }, count) {
  if (!view.review || sharedMoves(view.review.moves, moves) < count) return undefined;
  return view.review;
}

/** @type {(review: Review) => boolean} */
export const isComplete = (review) => review.outlooks.every(Boolean);

/**
 * Returns the review if it has judged every move of the game, which may have gone on since.
 * @param {View} view
 */
export function wholeReview(view) {
  const { review } = view;
  return review && isComplete(review) && review.moves.length >= wholeLine(view).length ? review : undefined;
}

/** @type {(moment: Moment, count: number) => Outlook | undefined} for the position after so many moves */
export const outlookAfter = (moment, count) => covering(moment, count)?.outlooks[count] ?? undefined;

/** @type {(moment: Moment, index: number) => Verdict["mark"]} for one of the moves on show */
export const markOf = (moment, index) => covering(moment, index + 1)?.verdicts[index].mark ?? "";

/** @type {(moment: Moment) => Verdict | undefined} on the move that the reviewed game played from the position on show */
export const verdictAt = (moment) => covering(moment, moment.shown)?.verdicts[moment.shown];

/** @type {(moment: Moment, move: Move) => Ply} a move as it would be played from the position on show */
export const nextPly = ({ view, moves, shown }, move) => replay(view.first, [...moves.slice(0, shown), move]).plies[shown];

/**
 * Returns the lesson of the costly move that the reviewed game played from the position on show, if there is one.
 * @param {Moment} moment
 * @returns {Lesson | undefined}
 */
export function markedMove(moment) {
  const { view: { review }, shown } = moment;
  const verdict = verdictAt(moment);
  const [before, after] = review?.outlooks.slice(shown) ?? [];
  if (!review || !verdict?.mark || !before || !after) return undefined;

  const played = nextPly(moment, review.moves[shown]);
  const [from, to] = [chanceOf(played.side, before), chanceOf(played.side, after)];
  const cost = from - to >= NOTABLE_FALL ? `${whose(played.side, review.seat)} chance fell from ${from}% to ${to}%.` : "";
  return {
    headline: moment.isPresent && !moment.view.lookingBack ? `Your move, in place of ${notate(played)}` : `${numbered(played)} was ${MARK_NAMES.get(verdict.mark)}`,
    detail: `${cost} Better is ${notate(nextPly(moment, verdict.better))}.`,
    reason: verdict.reason,
    played: review.moves[shown],
    advised: verdict.better,
    piece: "",
  };
}

/**
 * Returns the review's opinion of the position on show, or "".
 * @param {Moment} moment
 */
export function opinion(moment) {
  const outlook = outlookAfter(moment, moment.shown);
  if (!outlook || outlook.line.length === 0) return "";
  return `${prospects(outlook, moment.view.review?.seat ?? "")}. Best next is ${notate(nextPly(moment, outlook.line[0]))}.`;
}

/** @type {(review: Review) => Side[]} the person's, or both in other people's game */
const studiedSides = ({ seat }) => SIDES.filter((side) => seat === "" || holds(seat, side));

/**
 * Returns the index of the person's next marked move, which after the last is the first.
 * @param {Moment} moment
 * @returns {number | undefined}
 */
export function nextMark({ view: { first, review }, shown }) {
  if (!review) return undefined;
  const { plies } = replay(first, review.moves);
  const indexes = [...plies.keys()].filter((index) => review.verdicts[index].mark && studiedSides(review).includes(plies[index].side));
  return indexes.find((index) => index > shown) ?? indexes[0];
}

/**
 * Says what to work on. Returns "" unless every move has been judged.
 * @param {View} view
 */
export function summary(view) {
  const review = wholeReview(view);
  if (!review) return "";
  const sides = studiedSides(review).filter((side) => review.advice[side]);
  return sides.map((side) => `To work on, as ${title(side)}: ${review.advice[side]}`).join("\n");
}
