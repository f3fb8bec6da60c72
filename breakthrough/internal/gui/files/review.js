// What the review says of a position or a move.

import { chanceOf, replay, sharedMoves } from "./view.js";
import { notate, numbered, prospects, whose } from "./words.js";

/** @import {Moment} from "./playback.js" */
/** @import {Move, Outlook, Ply, Verdict} from "./view.js" */

const MARK_NAMES = { "": "", "?!": "an inaccuracy", "?": "a mistake", "??": "a blunder" };

/**
 * Returns the review if it covers the position after so many of the moves on show.
 * @param {Moment} moment
 * @param {number} count
 */
function covering({ view, moves }, count) {
  if (!view.review || sharedMoves(view.review.moves, moves) < count) return undefined;
  return view.review;
}

/** @type {(moment: Moment, count: number) => Outlook | undefined} for the position after so many moves */
export const outlookAfter = (moment, count) => covering(moment, count)?.outlooks[count] ?? undefined;

/** @type {(moment: Moment, index: number) => Verdict["mark"]} for one of the moves on show */
export const markOf = (moment, index) => covering(moment, index + 1)?.verdicts[index].mark ?? "";

/**
 * Returns the costly move that the reviewed game played from the position on show, if there is one.
 * @param {Moment} moment
 * @returns {{played: Move, better: Move, legal: Move[], text: string} | undefined}
 */
export function lessonAt(moment) {
  const { shown } = moment;
  const review = covering(moment, shown);
  const verdict = review?.verdicts[shown];
  const [before, after] = review?.outlooks.slice(shown) ?? [];
  if (!review || !verdict?.mark || !before || !after) return undefined;

  const played = nextPly(moment, review.moves[shown]);
  const better = nextPly(moment, verdict.better);
  const { side } = played;
  const cost = `${whose(side, review.seat)} chance went from ${chanceOf(side, before)}% to ${chanceOf(side, after)}%`;
  const text = `${numbered(played)} was ${MARK_NAMES[verdict.mark]}. ${cost}. Better is ${notate(better)}.`;
  return { played: review.moves[shown], better: verdict.better, legal: verdict.legal ?? [], text };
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

/** @type {(moment: Moment, move: Move) => Ply} a move as it would be played from the position on show */
const nextPly = ({ view, moves, shown }, move) => replay(view.first, [...moves.slice(0, shown), move]).plies[shown];
