// Draws one grid: its pegs, its ships and the state of its fleet.

import { byId, make, makeCells, mark, put, write } from "./board.js";
import { LENGTHS, ROWS, SIDE, cellsOf, nameOf, spell } from "./state.js";

/** @import {Berth, Grid} from "./state.js" */

/**
 * @param {HTMLElement} hull
 * @param {Berth} berth
 */
export function moor(hull, berth) {
  put(hull, berth);
  mark(hull, { down: berth.down });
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
    this.roll = LENGTHS.map((length) => make("span", { className: `ship${length}`, role: "img" }));
    byId(id).querySelector(".fleet")?.append(...this.roll);

    /** @type {(className: string, labels: string[]) => HTMLElement} */
    const edge = (className, labels) => make("div", { className, ariaHidden: "true" }, ...labels.map((l) => make("span", {}, l)));
    this.board.append(...this.hulls, edge("rows", [...ROWS]), edge("columns", [...ROWS].map((_, x) => String(x + 1))));
  }

  /**
   * @param {Grid} grid
   * @param {number[]} odds to write on the cells, if any
   */
  draw(grid, odds = []) {
    const best = Math.max(...odds);
    this.cells.forEach((cell, i) => {
      const [hit, miss] = [grid.pegs[i] === "X", grid.pegs[i] === "o"];
      const ship = grid.ships.find(({ berth, length }) => berth && cellsOf(berth, length).includes(i));
      const last = grid.shots > 0 && i === grid.last;
      const heat = odds[i] ? (odds[i] / best) ** 2 : 0;
      mark(cell, { hit, miss, last, odds: odds[i], hot: heat > 0.35 });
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

    grid.ships.forEach(({ length, sunk, berth, loose }, i) => {
      const hull = this.hulls[i];
      Object.assign(hull, { hidden: !berth, inert: !loose, ariaLabel: berth && `${length}-ship, ${spell(berth)}` });
      mark(hull, { sunk, loose });
      if (berth && !hull.matches(".held")) moor(hull, berth);
      mark(this.roll[i], { sunk });
      this.roll[i].ariaLabel = `${length}-ship, ${sunk ? "sunk" : "afloat"}`;
    });
  }
}
