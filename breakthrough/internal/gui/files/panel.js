// Words about the game: the players, the status and the move list.

import { byId, make, mark, sentence, write } from "./board.js";
import { describe, replay } from "./view.js";

/** @import {Ply, Side, View} from "./view.js" */

/** @param {string} word */
const title = (word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

/** @param {View} view */
export const isWatched = (view) => view.white.level !== "";

/**
 * @param {View} view
 * @param {number} shown how many moves are on the board
 * @param {(shown: number) => void} review
 */
export function showPanel(view, shown, review) {
  const { plies } = replay(view.moves);
  const turn = (isWatched(view) ? plies.length % 2 : view.phase === "thinking") ? "black" : "white";
  const inPlay = view.phase === "yours" || view.phase === "thinking";
  for (const side of /** @type {Side[]} */ (["white", "black"])) {
    const taken = plies.slice(0, shown).filter((ply) => ply.side === side && ply.captures).length;
    mark(byId(side), { turn: inPlay && side === turn, thinking: view.phase === "thinking" && side === turn });
    write(byId(`${side}-name`), view[side].name);
    write(byId(`${side}-level`), isWatched(view) ? title(view[side].level) : "");
    Object.assign(byId(`${side}-taken`), { hidden: !taken, ariaLabel: `${taken} taken` }).style.setProperty("--count", String(taken));
  }

  const reviewing = shown < plies.length;
  const move = shown > 0 ? describe(plies[shown - 1]) : "";
  const [headline, remark] = reviewing ? ["Looking back", move || "The start"] : status(view, plies, turn);
  const detail = sentence(view.notice || (remark ?? move));
  write(byId("headline"), headline);
  write(byId("detail"), detail);
  mark(byId("detail"), { notice: view.notice });
  write(byId("result"), view.phase === "finished" && !reviewing ? headline : "");
  write(byId("spoken"), `${detail} ${headline}`);
  document.title = `${headline} · Breakthrough`;
  listMoves(plies, shown, review);
}

/**
 * @param {View} view
 * @param {Ply[]} plies
 * @param {Side} turn
 * @returns {[headline: string, remark?: string]} with no remark, the last move is described
 */
function status(view, plies, turn) {
  const last = plies.at(-1);
  if (view.doing === "connecting") return ["Connecting…", ""];
  if (view.phase === "finished" && last) {
    const how = /[18]/.test(last.to) ? `broke through on ${last.to}` : "took every piece";
    const winner = isWatched(view) ? `${title(last.side)} wins` : last.side === "white" ? "You win" : "Black wins";
    return [winner, `${title(last.side)} ${how} in ${Math.ceil(plies.length / 2)} moves.`];
  }
  if (!view.connected) return ["Not connected", "Start a new game, or choose another server."];
  if (view.phase === "unstarted") return ["Ready to play", "Choose a level. You are White."];
  if (view.phase === "abandoned") return ["Game aborted", ""];
  if (view.doing === "moving") return ["Black is thinking…", ""];
  if (view.phase === "thinking") return [`${title(turn)} is thinking…`];
  if (view.doing === "hinting") return ["Your move", "Looking for a hint…"];
  if (view.hintText) return ["Your move", `Hint: ${view.hintText}.`];
  return last ? ["Your move"] : ["Your move", "Click or drag a white piece."];
}

/**
 * Keeps the entries that it has, since one may hold the focus.
 * @param {Ply[]} plies
 * @param {number} shown
 * @param {(shown: number) => void} review
 */
function listMoves(plies, shown, review) {
  const list = byId("moves");
  while (list.children.length > plies.length) list.lastElementChild?.remove();
  plies.forEach((ply, i) => {
    if (!list.children[i]) list.append(make("li", {}, make("button", { onclick: () => review(i + 1) })));
    const item = /** @type {HTMLElement} */ (list.children[i]);
    const button = /** @type {HTMLElement} */ (item.firstChild);
    const current = i + 1 === shown;
    write(button, ply.from + (ply.captures ? "×" : "–") + ply.to);
    if (current && button.ariaCurrent !== "true") list.scrollTop = item.offsetTop - list.clientHeight / 2;
    Object.assign(button, { ariaLabel: describe(ply), ariaCurrent: String(current), tabIndex: current ? 0 : -1 });
  });
}
