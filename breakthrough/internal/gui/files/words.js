// How moves, levels and chances are written.

/** @import {Level, Outlook, Ply, Side} from "./view.js" */

/** @type {(word: string) => string} */
export const title = (word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

/** @type {(level: Level) => string} as "Easy" or "Level 2" */
export const levelName = (level) => (Number(level) ? `Level ${level}` : title(level));

/** @type {(ply: Ply) => string} as "white c3 takes d4" */
export const describe = ({ side, from, to, captures }) => `${side} ${from} ${captures ? "takes" : "to"} ${to}`;

/** @type {(ply: Ply) => string} as "c3×d4" */
export const notate = ({ from, to, captures }) => from + (captures ? "×" : "–") + to;

/** @type {(text: string) => string} with its moves, such as c3xd4 or c3-c4, written as notate does */
export const typeset = (text) => text.replace(/(?<=\b[a-h][1-8])[-x](?=[a-h][1-8]\b)/g, (sign) => (sign === "x" ? "×" : "–"));

/** @type {(ply: Ply) => string} as "13. c3×d4" or "13… c5×d4" */
export const numbered = (ply) => `${ply.number}${ply.side === "white" ? "." : "…"} ${notate(ply)}`;

/** @type {(side: Side, seat: string) => string} as "Your" or "White's" */
export const whose = (side, seat) => (side === seat ? "Your" : `${title(side)}'s`);

/**
 * Puts an outlook into words, from the side that the person plays.
 * @param {Outlook} outlook
 * @param {string} seat
 */
export function prospects({ chance, winsIn }, seat) {
  if (winsIn) return `${chance === 100 ? "White" : "Black"} wins in ${winsIn}`;
  if (seat === "black") return `Your chance is ${100 - chance}%`;
  return `${whose("white", seat)} chance is ${chance}%`;
}
