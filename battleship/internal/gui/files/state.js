// What the program shows the page (state.go has the same type), and the names of its cells.

/**
 * @typedef {{x: number, y: number, down: boolean}} Berth its top or left end, and which way it runs
 * @typedef {{length: number, sunk: boolean, berth: Berth | null, loose: boolean}} Ship
 * @typedef {{pegs: string, shots: number, last: number, reply: string, ships: Ship[]}} Grid
 *
 * @typedef {object} State
 * @property {"listening" | "placing" | "waiting" | "aiming" | "fired" | "defending" | "over" | "offering" | "closed"} phase
 * @property {string} port
 * @property {boolean} auto
 * @property {number} won
 * @property {number} lost
 * @property {string} notice
 * @property {Grid} upper
 * @property {Grid} lower
 * @property {number[]} odds
 */

/** In the order of a grid's ships. */
export const LENGTHS = [5, 4, 3, 2];
export const SIDE = 10;
export const ROWS = "ABCDEFGHIJ";

/** @type {(cell: number) => string} */
export const nameOf = (cell) => ROWS[Math.floor(cell / SIDE)] + ((cell % SIDE) + 1);

/** @type {(berth: Berth) => string} */
export const spell = ({ x, y, down }) => `${nameOf(y * SIDE + x)} ${down ? "down" : "across"}`;

/** @type {(berth: Berth, length: number) => number[]} */
export const cellsOf = ({ x, y, down }, length) => Array.from({ length }, (_, i) => y * SIDE + x + i * (down ? SIDE : 1));
