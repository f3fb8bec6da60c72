// Puts each state into words, and wires the controls to commands.

import { byId, mark, sentence, write } from "./board.js";
import { send, watch } from "./link.js";
import { allowPlacing } from "./placing.js";
import { Sea } from "./sea.js";
import { nameOf } from "./state.js";

/** @import {Grid, State} from "./state.js" */

const upper = new Sea("upper", "Your shots");
const lower = new Sea("lower", "Your fleet");

/** @type {State} */
let state;
let showsOdds = false;
/** @type {number | undefined} a cell to try, until the next state */
let hinted;

watch((/** @type {State} */ next) => {
  [state, hinted] = [next, undefined];
  draw();
});
allowPlacing(lower, () => state.lower.ships);

function draw() {
  const { phase, auto } = state;
  const aiming = phase === "aiming" && !auto;
  const placing = phase === "placing" && !auto;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const byKeyboard = focused.matches(":focus-visible");

  upper.draw(state.upper, showsOdds ? state.odds : []);
  upper.cells.forEach((cell, i) => mark(cell, { hinted: i === hinted }));
  lower.draw(state.lower);
  mark(document.body, { aiming, placing, auto, won: isBeaten(state.upper), beaten: isBeaten(state.lower) });

  const [headline, detail] = status();
  const news = state.notice ? sentence(state.notice) : detail;
  write(byId("headline"), headline);
  write(byId("detail"), news);
  write(byId("won"), String(state.won));
  write(byId("beaten"), String(state.lost));
  if (!focused.matches(".hull") && phase !== "fired") write(byId("spoken"), `${news} ${headline}`);
  document.title = `${headline} · Battleship`;

  const linked = phase !== "listening" && phase !== "closed";
  const offered = { shuffle: placing, ready: placing, rematch: phase === "offering", next: phase === "over" };
  const enabled = { hint: aiming, human: linked, computer: linked, quit: linked };
  for (const [id, on] of Object.entries(offered)) byId(id).hidden = !on;
  for (const [id, on] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !on);
  byId("human").ariaPressed = String(!auto);
  byId("computer").ariaPressed = String(auto);
  byId("odds").ariaPressed = String(showsOdds);

  // A button that has done its work hands the keyboard on.
  if (byKeyboard && focused.hidden) (placing ? lower.hulls[0] : upper.cells[0]).focus();
}

/** @param {string} notice for this tab alone */
function remark(notice) {
  state.notice = notice;
  draw();
}

/** @param {Grid} grid */
const isBeaten = (grid) => grid.ships.every((ship) => ship.sunk);

/** @returns {[headline: string, detail: string]} */
function status() {
  if (isBeaten(state.upper)) return ["You win", `You sank the fleet in ${state.upper.shots} shots.`];
  if (isBeaten(state.lower)) return ["The opponent wins", `Your fleet was sunk in ${state.lower.shots} shots.`];
  const shots = `${lastShot("You", state.upper)} ${lastShot("Opponent", state.lower)}`.trim();
  switch (state.phase) {
    case "listening":
      return ["Waiting for an opponent", `They join this machine on port ${state.port}.`];
    case "placing":
      return state.auto ? ["The computer places your ships", ""] : ["Place your ships", "Drag a ship to move it, and click to turn it."];
    case "waiting":
      return ["Waiting for the opponent's ships", ""];
    case "aiming":
      return [state.auto ? "The computer aims for you" : "Your shot", shots || (state.auto ? "" : "Choose a cell to fire at.")];
    case "closed":
      return ["The game has ended", shots];
    default:
      return ["Waiting for the opponent", shots];
  }
}

/**
 * @param {string} who
 * @param {Grid} grid
 */
function lastShot(who, { shots, last, reply }) {
  return shots ? `${who}: ${nameOf(last)}, ${reply.toLowerCase().replace(/sunk (.)/, "sank the $1-ship")}.` : "";
}

for (const command of ["shuffle", "ready", "rematch", "next", "human", "computer", "quit"]) {
  byId(command).onclick = () => send(command);
}
upper.cells.forEach((cell, i) => {
  cell.onclick = (event) => {
    if (!["aiming", "fired", "defending"].includes(state.phase)) return;
    if (state.upper.pegs[i] === ".") send(nameOf(i));
    else if (event.detail < 2) remark(`You have already fired at ${nameOf(i)}.`); // but not for a double click
  };
});
byId("hint").onclick = () => {
  hinted = state.odds.indexOf(Math.max(...state.odds));
  remark(`Try ${nameOf(hinted)}: its chance of a hit is ${state.odds[hinted]}%.`);
  upper.cells[hinted].focus();
};
byId("odds").onclick = () => {
  showsOdds = !showsOdds;
  draw();
};
