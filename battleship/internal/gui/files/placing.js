// Moving and turning the ships of the draft. Each goes to the nearest place that is free.

import { ARROWS, byId, drag, make, mark, write } from "./board.js";
import { send } from "./link.js";
import { moor } from "./sea.js";
import { SIDE, cellsOf, spell } from "./state.js";

/** @import {Point} from "./board.js" */
/** @import {Sea} from "./sea.js" */
/** @import {Berth, Ship} from "./state.js" */

/**
 * @param {Ship} ship
 * @param {Ship[]} fleet
 * @param {Berth} wanted which need not be on a cell, or on the grid
 * @param {(berth: Berth) => boolean} suits
 * @returns {Berth | undefined}
 */
function nearest(ship, fleet, wanted, suits = () => true) {
  const taken = fleet.flatMap((other) => (other !== ship && other.berth ? cellsOf(other.berth, other.length) : []));
  /** @type {(berth: Berth) => number} */
  const distance = ({ x, y }) => Math.hypot(x - wanted.x, y - wanted.y);
  return Array.from({ length: SIDE * SIDE }, (_, i) => ({ x: i % SIDE, y: Math.floor(i / SIDE), down: wanted.down }))
    .filter((berth) => (berth.down ? berth.y : berth.x) + ship.length <= SIDE && suits(berth))
    .filter((berth) => !cellsOf(berth, ship.length).some((cell) => taken.includes(cell)))
    .sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * Lets the person handle a sea's loose ships.
 * @param {Sea} sea
 * @param {() => Ship[]} fleet
 */
export function allowPlacing(sea, fleet) {
  const shadow = sea.board.appendChild(make("div", { hidden: true }));

  sea.hulls.forEach((hull, i) => {
    const berth = () => /** @type {Berth} */ (fleet()[i].berth);
    /** @type {(wanted: Berth, suits?: (berth: Berth) => boolean) => Berth} */
    const find = (wanted, suits) => nearest(fleet()[i], fleet(), wanted, suits) ?? berth();

    /** @param {Berth} next shown at once, so that the next key starts from it */
    function settle(next) {
      const ship = fleet()[i];
      moor(hull, next);
      if (!ship.loose) return moor(hull, berth()); // it was placed meanwhile
      ship.berth = next;
      write(byId("spoken"), spell(next));
      send(`move ${ship.length} ${spell(next)}`);
    }

    /** @param {number} pivot how many cells from the bow */
    function turn(pivot) {
      const { x, y, down } = berth();
      const shift = down ? pivot : -pivot;
      settle(find({ x: x - shift, y: y + shift, down: !down }));
    }

    hull.setAttribute("aria-describedby", "handling");
    hull.onclick = (event) => event.detail === 0 && turn((fleet()[i].length - 1) >> 1);

    hull.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      const from = berth();
      settle(find(from, ({ x, y }) => Math.sign(x - from.x) === step.x && Math.sign(y - from.y) === step.y));
    };

    hull.onpointerdown = (event) => {
      if (event.button !== 0) return;
      const from = berth();
      let landing = from;
      /** @type {(at: Point, origin: Point) => void} */
      const follow = (at, origin) => {
        const wanted = { x: from.x + at.x - origin.x, y: from.y + at.y - origin.y, down: from.down };
        landing = find(wanted);
        Object.assign(shadow, { hidden: false, className: `token hull shadow ship${fleet()[i].length}` });
        moor(shadow, landing);
        mark(hull, { held: true });
        moor(hull, wanted);
      };
      const pressed = Math.floor((event.offsetX / hull.offsetWidth) * fleet()[i].length);
      drag(event, sea.board, follow, (at) => {
        shadow.hidden = true;
        mark(hull, { held: false });
        if (at === "tapped") turn(pressed);
        else settle(at === "cancelled" ? from : landing);
      });
    };
  });
}
