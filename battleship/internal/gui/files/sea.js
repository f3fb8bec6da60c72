// Draws one grid: its pegs, its ships and the state of its fleet.

import { byId, make, makeCells, mark, put, write } from "./board.js";
import { LENGTHS, ROWS, SIDE, cellsOf, nameOf, spell } from "./state.js";

/** @import {Berth, Grid} from "./state.js" */

/** Above this heat, on a scale of 0 to 1, a cell is light and has dark text. */
const DARK_TEXT_HEAT = 0.35;

/**
 * @param {HTMLElement} hull
 * @param {Berth} berth
 */
export function putShip(hull, berth) {
  put(hull, berth);
  mark(hull, { down: berth.down });
}

/**
 * Makes the letters or numbers along an edge.
 * @param {string} className
 * @param {string[]} labels
 */
function makeLabels(className, labels) {
  const spans = labels.map((label) => make("span", {}, label));
  return make("div", { className, ariaHidden: "true" }, ...spans);
}

export class Sea {
  /**
   * @param {string} id
   * @param {string} label
   */
  constructor(id, label) {
    this.board = /** @type {HTMLElement} */ (byId(id).querySelector(".board"));
    this.cells = makeCells(this.board, SIDE, label);
    this.hulls = LENGTHS.map((length) => make("button", { className: `token hull ship${length}`, hidden: true }));
    this.icons = LENGTHS.map((length) => make("span", { className: `ship${length}`, role: "img" }));
    byId(id).querySelector(".fleet")?.append(...this.icons);

    const columns = Array.from({ length: SIDE }, (_, x) => String(x + 1));
    this.board.append(...this.hulls, makeLabels("rows", [...ROWS]), makeLabels("columns", columns));
  }

  /**
   * @param {Grid} grid
   * @param {number[]} odds to write on the cells, if any
   */
  draw(grid, odds = []) {
    this.#drawCells(grid, odds);
    this.#drawShips(grid);
  }

  /**
   * @param {Grid} grid
   * @param {number[]} odds
   */
  #drawCells(grid, odds) {
    const best = Math.max(...odds);
    this.cells.forEach((cell, i) => {
      const hit = grid.pegs[i] === "X";
      const miss = grid.pegs[i] === "o";
      const last = grid.shots > 0 && i === grid.last;
      const ship = grid.ships.find(({ berth, length }) => berth && cellsOf(berth, length).includes(i));
      const heat = odds[i] ? (odds[i] / best) ** 2 : 0; // The square makes the best few cells stand out.
      mark(cell, { hit, miss, last, odds: odds[i], hot: heat > DARK_TEXT_HEAT });
      write(cell, odds[i] ? String(odds[i]) : "");
      cell.style.setProperty("--heat", String(heat));
      cell.ariaLabel = [
        nameOf(i),
        ship && `${ship.sunk ? "sunk " : ""}${ship.length}-ship`,
        hit && "hit",
        miss && "miss",
        last && "last shot",
        odds[i] && `${odds[i]}%`,
      ].filter(Boolean).join(", ");
    });
  }

  /** @param {Grid} grid */
  #drawShips(grid) {
    grid.ships.forEach(({ length, sunk, berth, loose }, i) => {
      const hull = this.hulls[i];
      hull.hidden = !berth;
      hull.inert = !loose;
      hull.ariaLabel = berth && `${length}-ship, ${spell(berth)}`;
      mark(hull, { sunk, loose });
      if (berth && !hull.matches(".held")) putShip(hull, berth);

      mark(this.icons[i], { sunk });
      this.icons[i].ariaLabel = `${length}-ship, ${sunk ? "sunk" : "afloat"}`;
    });
  }
}
