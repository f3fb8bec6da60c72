// Moves and turns the ships of the draft. Each goes to the nearest place that is free.

import { ARROWS, byId, drag, make, mark, write } from "./board.js";
import { putShip } from "./sea.js";
import { SIDE, cellsOf, nameOf, spell } from "./state.js";

/** @import {Point} from "./board.js" */
/** @import {Sea} from "./sea.js" */
/** @import {Berth, Ship, State} from "./state.js" */

/** Our ships as this tab has arranged them. The program is told at Ready. */
export class Draft {
  /** @type {Ship[]} */
  ships = JSON.parse(sessionStorage.getItem("ships") ?? "[]");

  /**
   * Takes a new draft, if the state has one, and makes room for the ships that are already placed.
   * @param {State} state
   */
  update({ draft, lower }) {
    if (JSON.stringify(draft) !== sessionStorage.getItem("draft")) this.ships = draft;
    sessionStorage.setItem("draft", JSON.stringify(draft));
    this.ships = lower.ships.map((ship, i) => (ship.berth ? ship : { ...this.ships[i], loose: true }));
    for (const ship of this.ships) {
      if (ship.loose && ship.berth) this.move(ship, this.nearest(ship, ship.berth) ?? ship.berth);
    }
  }

  /**
   * @param {Ship} ship
   * @param {Berth} berth
   */
  move(ship, berth) {
    ship.berth = berth;
    sessionStorage.setItem("ships", JSON.stringify(this.ships));
  }

  /** Returns the commands that place the loose ships. Each names two ends, and so can place no other ship. */
  placements() {
    const fleet = this.ships.flatMap(({ berth, length, loose }) => (loose && berth ? [cellsOf(berth, length).map(nameOf)] : []));
    return fleet.map((cells) => `${cells[0]} ${cells.at(-1)}`);
  }

  /**
   * Returns the free berth that is nearest to the one wanted, if any suits.
   * @param {Ship} ship
   * @param {Berth} wanted which need not be on a cell, or on the grid
   * @param {(berth: Berth) => boolean} suits
   * @returns {Berth | undefined}
   */
  nearest(ship, wanted, suits = () => true) {
    const others = this.ships.filter((other) => other !== ship);
    const taken = others.flatMap(({ berth, length }) => (berth ? cellsOf(berth, length) : []));
    /** @type {(berth: Berth) => boolean} */
    const isFree = (berth) => !cellsOf(berth, ship.length).some((cell) => taken.includes(cell));
    /** @type {(berth: Berth) => number} */
    const distance = ({ x, y }) => Math.hypot(x - wanted.x, y - wanted.y);

    const candidates = berthsOnGrid(ship.length, wanted.down).filter(suits).filter(isFree);
    candidates.sort((a, b) => distance(a) - distance(b));
    return candidates[0];
  }
}

/**
 * @param {number} length
 * @param {boolean} down
 * @returns {Berth[]}
 */
function berthsOnGrid(length, down) {
  const berths = [];
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      if ((down ? y : x) + length <= SIDE) berths.push({ x, y, down });
    }
  }
  return berths;
}

/**
 * Lets the person handle a sea's loose ships.
 * @param {Sea} sea
 * @param {Draft} draft
 * @param {() => void} redraw
 */
export function allowPlacing(sea, draft, redraw) {
  const shadow = make("div", { hidden: true }); // It shows where a dragged ship would land.
  sea.board.append(shadow);

  sea.hulls.forEach((hull, i) => {
    const ship = () => draft.ships[i];
    const berth = () => /** @type {Berth} */ (ship().berth);

    /** @param {Berth | undefined} next which is undefined if there is no room */
    function moveTo(next) {
      if (next && ship().loose) { // Another tab or the terminal may have placed it during a drag.
        draft.move(ship(), next);
        write(byId("spoken"), spell(next));
      }
      redraw();
    }

    /** @param {number} pivot the cell that stays in place, counted from the bow */
    function turn(pivot) {
      const { x, y, down } = berth();
      const shift = down ? pivot : -pivot;
      moveTo(draft.nearest(ship(), { x: x - shift, y: y + shift, down: !down }));
    }

    hull.setAttribute("aria-describedby", "handling");
    hull.onclick = (event) => {
      const byKeyboard = event.detail === 0; // The drag below deals with a pointer's click.
      if (byKeyboard) turn(Math.floor((ship().length - 1) / 2));
    };

    hull.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      const from = berth();
      /** @type {(to: Berth) => boolean} */
      const liesThatWay = ({ x, y }) => Math.sign(x - from.x) === step.x && Math.sign(y - from.y) === step.y;
      moveTo(draft.nearest(ship(), from, liesThatWay));
    };

    hull.onpointerdown = (event) => {
      if (event.button !== 0) return;
      const from = berth();
      const pressedCell = Math.floor((event.offsetX / hull.offsetWidth) * ship().length);
      let landing = from;

      /** @type {(at: Point, origin: Point) => void} */
      const follow = (at, origin) => {
        const wanted = { x: from.x + at.x - origin.x, y: from.y + at.y - origin.y, down: from.down };
        landing = draft.nearest(ship(), wanted) ?? from;
        shadow.hidden = false;
        shadow.className = `token hull shadow ship${ship().length}`;
        putShip(shadow, landing);
        mark(hull, { held: true });
        putShip(hull, wanted);
      };
      drag(event, sea.board, follow, (end) => {
        shadow.hidden = true;
        mark(hull, { held: false });
        if (end === "tapped") turn(pressedCell);
        else moveTo(end === "cancelled" ? from : landing);
      });
    };
  });
}
