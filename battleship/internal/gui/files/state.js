// What the program shows the page (state.go has the same type), and the names of its cells.

/**
 * @typedef {{x: number, y: number, down: boolean}} Berth its top or left end, and which way it runs
 * @typedef {{length: number, sunk: boolean, berth: Berth | null, loose?: boolean}} Ship
 * @typedef {{pegs: string, shots: number, last: number, ships: Ship[]}} Grid
 *
 * @typedef {{game: number, won: boolean, shots: number}} Outcome the shots are the winner's
 * @typedef {{upper: Grid, odds: number[], at: number, better: number, shot: string, reason: string}} Lesson
 * @typedef {{summary: string[], lessons: Lesson[] | null}} Review
 *
 * @typedef {object} State
 * @property {"listening" | "placing" | "waiting" | "aiming" | "fired" | "defending" | "over" | "offering" | "closed"} phase
 * @property {string} port
 * @property {boolean} auto
 * @property {number} won
 * @property {number} lost
 * @property {string} notice
 * @property {string} shots each side's last, in words
 * @property {Grid} upper
 * @property {Grid} lower
 * @property {number[]} odds of a hit on each cell, in percent
 * @property {number} hint the cell to try
 * @property {boolean} rematchWanted by the opponent
 * @property {Ship[]} draft a random fleet, to be rearranged
 * @property {Outcome[]} [outcomes] of the latest games
 * @property {Review | null} review of the result on show
 */

/** The lengths are in the order of a grid's ships. */
export const LENGTHS = [5, 4, 3, 2];
export const SIDE = 10;
export const ROWS = "ABCDEFGHIJ";

/** @type {(cell: number) => string} */
export const nameOf = (cell) => ROWS[Math.floor(cell / SIDE)] + ((cell % SIDE) + 1);

/** @type {(text: string) => string} The program calls column 10 "0". */
export const respell = (text) => text.replace(/\b([A-J])0\b/g, "$110");

/** @type {(berth: Berth) => string} */
export const spell = ({ x, y, down }) => `${nameOf(y * SIDE + x)} ${down ? "down" : "across"}`;

/** @type {(berth: Berth, length: number) => number[]} */
export function cellsOf({ x, y, down }, length) {
  const step = down ? SIDE : 1;
  return Array.from({ length }, (_, i) => y * SIDE + x + i * step);
}

/** @type {(grid: Grid) => boolean} */
export const isBeaten = (grid) => grid.ships.every((ship) => ship.sunk);
