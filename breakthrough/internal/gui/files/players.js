// The players: their names, the pieces that they have taken, and the computer's level.

import { byId, mark, write } from "./board.js";
import { SIDES, isInPlay, nearSide, other, ownSeat, replay } from "./view.js";
import { levelName } from "./words.js";

/** @import {Moment} from "./playback.js" */

/** @param {Moment} moment */
export function showPlayers({ view, moves, shown, isAside }) {
  const players = isAside && view.review ? view.review : view;
  const near = nearSide(ownSeat(view));
  const { plies } = replay(view.first, moves.slice(0, shown));
  const { turn } = replay(view.first, view.moves);
  for (const side of SIDES) {
    const taken = plies.filter((ply) => ply.side === side && ply.captures).length;
    mark(byId(side), {
      near: side === near,
      turn: side === turn && isInPlay(view),
      thinking: side === turn && view.phase === "thinking",
    });
    write(byId(`${side}-name`), players[side].name);
    write(byId(`${side}-level`), view.watching || isAside ? levelName(players[side].level) : "");
    const tally = byId(`${side}-taken`);
    tally.hidden = taken === 0;
    tally.ariaLabel = `${taken} taken`;
    tally.style.setProperty("--count", String(taken));
  }

  const level = /** @type {HTMLSelectElement} */ (byId("level"));
  const computer = byId(other(near));
  if (level.parentElement !== computer) computer.append(level);
  level.hidden = view.watching || view.exercise !== null || isAside || view.seat === "both";
  if (view.waiting.length === 0) level.value = view.level; // A choice that waits for its turn stays on show.
}
