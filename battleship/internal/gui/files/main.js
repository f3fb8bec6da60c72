// Draws each state, and wires the controls to commands.

import { byId, make, mark, write } from "./board.js";
import { send, watch } from "./link.js";
import { Draft, allowPlacing } from "./placing.js";
import { Lessons } from "./review.js";
import { Sea } from "./sea.js";
import { isBeaten, nameOf } from "./state.js";
import { describe } from "./status.js";

/** @import {Lesson, Outcome, State} from "./state.js" */

const upper = new Sea("upper", "Your shots");
const lower = new Sea("lower", "Your fleet");
const draft = new Draft();
const lessons = new Lessons(draw);
const leaving = /** @type {HTMLDialogElement} */ (byId("leaving"));

/** @type {State} */
let state;
let showsOdds = sessionStorage.getItem("odds") === "true";
let showsHint = false; // It lasts until the next state.
let answered = true; // whether a state has come since the last request

watch((/** @type {State} */ next) => {
  state = next;
  if (state.phase === "placing") draft.update(state);
  showsHint = false;
  answered = true;
  draw();
});
allowPlacing(lower, draft, draw);

function draw() {
  const { phase, auto } = state;
  const aiming = phase === "aiming" && !auto && !lessons.review;
  const placing = phase === "placing" && !auto && !lessons.review;
  const closed = phase === "closed";
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const byKeyboard = focused.matches(":focus-visible");
  const reviewing = lessons.review !== null;

  drawUpper(lessons.chosen);
  lower.draw(placing ? { ...state.lower, ships: draft.ships } : state.lower);
  drawOutcomes(state.outcomes ?? []);
  const [won, beaten] = [isBeaten(state.upper), isBeaten(state.lower)];
  const invited = state.rematchWanted && phase === "offering";
  mark(document.body, { aiming, placing, closed, won, beaten, invited, reviewing });

  const { headline, detail } = describe(state);
  write(byId("headline"), headline);
  write(byId("detail"), detail);
  write(byId("won"), String(state.won));
  write(byId("beaten"), String(state.lost));
  document.title = `${invited ? "Rematch?" : headline} · Battleship`;
  // A ship that is being moved announces its own place, and a shot is announced with its reply.
  if (!focused.matches(".hull") && phase !== "fired") write(byId("spoken"), `${detail} ${headline}`);

  const linked = phase !== "listening" && !closed;
  const offered = { shuffle: placing, ready: placing, review: reviewing || state.review, rematch: phase === "offering", next: phase === "over" && !auto };
  const enabled = { hint: aiming, odds: linked, human: linked, computer: linked, quit: !closed };
  const pressed = { human: !auto, computer: auto, odds: showsOdds, review: reviewing };
  for (const [id, on] of Object.entries(offered)) byId(id).hidden = !on;
  for (const [id, on] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !on);
  for (const [id, on] of Object.entries(pressed)) byId(id).ariaPressed = String(on);
  if (closed) leaving.close();

  // When the focused button disappears, the focus goes to where the next action is.
  if (byKeyboard && focused.hidden) {
    const next = placing ? lower.hulls[0] : upper.cells[0];
    next.focus();
  }
}

/** @param {Lesson | undefined} lesson to show in place of the game */
function drawUpper(lesson) {
  const revealed = !lesson && state.upper.ships.some((ship) => ship.berth && !ship.sunk);
  let caption = revealed ? "now revealed" : "your shots";
  let hint = showsHint ? state.hint : undefined;
  if (lesson) {
    caption = `before shot ${lesson.upper.shots + 1}`;
    hint = lesson.better;
    upper.draw(lesson.upper, lesson.odds);
  } else {
    upper.draw(state.upper, showsOdds ? state.odds : []);
  }
  upper.cells.forEach((cell, i) => mark(cell, { hinted: i === hint, mistaken: i === lesson?.at }));
  write(byId("upper-caption"), caption);
  mark(byId("upper-caption"), { revealed });
}

/** @param {Outcome[]} outcomes */
function drawOutcomes(outcomes) {
  const items = outcomes.map(({ game, won, shots }) => {
    const text = `Game ${game}: ${won ? "won" : "lost"} in ${shots}`;
    return make("li", { className: won ? "won" : "beaten" }, text);
  });
  byId("outcomes").replaceChildren(...items.toReversed());
}

/**
 * Sends commands, unless earlier ones have yet to change the page on which they were chosen.
 * @param {...string} commands
 */
async function request(...commands) {
  if (!answered) return;
  answered = false;
  const failure = await send(commands.join("\n"));
  if (failure) answered = true;
}

upper.cells.forEach((cell, i) => cell.addEventListener("click", () => {
  if (document.body.matches(".aiming")) request(nameOf(i));
}));
byId("shuffle").onclick = () => send("shuffle");
byId("ready").onclick = () => request(...draft.placements());
byId("human").onclick = () => {
  if (state.auto) request("human");
};
byId("computer").onclick = () => {
  if (!state.auto) request(...(state.phase === "placing" ? draft.placements() : []), "auto");
};
for (const command of ["rematch", "next"]) {
  byId(command).onclick = () => {
    lessons.show(null);
    request(command);
  };
}
byId("review").onclick = () => lessons.show(lessons.review ? null : state.review);
byId("hint").onclick = () => {
  showsHint = true;
  state.notice = `Try ${nameOf(state.hint)}: its chance of a hit is ${state.odds[state.hint]}%.`;
  draw();
  upper.cells[state.hint].focus();
};
byId("odds").onclick = () => {
  showsOdds = !showsOdds;
  sessionStorage.setItem("odds", String(showsOdds));
  draw();
};
byId("quit").onclick = () => {
  const nothingToLose = state.phase === "listening" || (state.phase === "offering" && !state.rematchWanted);
  if (nothingToLose) send("quit");
  else leaving.showModal();
};
byId("leave").onclick = () => send("quit");

// A control often gives way to another in the same place, or passes on the focus.
// So the second click of a double click, and the repeats of a held key, press nothing.
addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

/** @param {MouseEvent} click */
function ignoreSecondClick(click) {
  const harmless = click.target instanceof Element && click.target.closest("#shuffle, #odds");
  if (click.detail < 2 || harmless) return;
  click.preventDefault();
  click.stopPropagation();
}
