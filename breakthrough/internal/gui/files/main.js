// Decides which moment of the game is on show, and wires the controls to requests.

import { byId, mark, write } from "./board.js";
import { showConsole } from "./console.js";
import { openChallenge, openConnect, showForms } from "./forms.js";
import { send, watch } from "./link.js";
import { isWatched, showPanel } from "./panel.js";
import { focusBoard, showBoard } from "./pieces.js";

/** @import {Move, View} from "./view.js" */

/** The least time in ms from one move to the next, however fast they arrive. */
const BEAT = 260;

/** @type {View} */
let view;
/** How many of the view's moves have been played out. */
let played = 0;
/** @type {number | undefined} how many are on the board, while looking back */
let reviewed;
/** @type {Move} ours, shown while the server judges it */
let tried = "";
let resting = false;
let choosing = false;
let undelivered = "";

watch((/** @type {View} */ next) => {
  const was = /** @type {View | undefined} */ (view);
  view = next;
  if (!was || document.hidden) played = view.moves.length;
  if (was && view.served > was.served) {
    if (tried && view.moves[played] === tried) played++;
    tried = undelivered = "";
  }
  // An undo or a new game parts from the moves that were known.
  const parting = was?.moves.findIndex((move, i) => move !== view.moves[i]) ?? -1;
  if (parting >= 0) [played, reviewed, tried] = [Math.min(played, parting), undefined, ""];
  if (!view.connected) tried = "";

  showConsole(view.console, request);
  showForms(view);
  playOut();
  // The program may have been given no password, or a wrong one.
  const arriving = !was || was.served === 0;
  if (arriving && !view.connected && !view.doing && view.phase === "unstarted") openConnect(view);
});

function playOut() {
  if (!resting && !tried && played < view.moves.length) {
    played++;
    rest();
  }
  draw();
}

function rest() {
  resting = true;
  setTimeout(() => {
    resting = false;
    playOut();
  }, BEAT);
}

function draw() {
  /** @type {View} */
  const now = { ...view, moves: view.moves.slice(0, played), notice: undelivered || view.notice };
  if (played < view.moves.length) Object.assign(now, { phase: "thinking", legal: [], hint: "" });
  const shown = reviewed ?? played;
  const yours = now.phase === "yours" && shown === played && !tried;
  const own = view.connected && !isWatched(view) && ["yours", "thinking", "finished"].includes(now.phase);

  showBoard({
    moves: tried ? [...now.moves, tried] : now.moves.slice(0, shown),
    legal: now.legal,
    hint: yours ? now.hint : "",
    won: now.phase === "finished" && shown === played,
    play: yours ? play : undefined,
  });
  showPanel(now, shown, review);

  const enabled = {
    hint: own && now.phase !== "finished",
    undo: own && played > 0,
    level: own,
    exit: view.connected,
    display: view.connected,
    first: shown > 0,
    back: shown > 0,
    forward: shown < played,
    last: shown < view.moves.length,
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !on);
  Object.assign(byId("level"), { value: view.black.level, hidden: isWatched(view) || !view.black.level });
  byId("display").ariaPressed = String(view.display);
  byId("start").hidden = !choosing && view.phase !== "unstarted";
  byId("start-cancel").hidden = view.phase === "unstarted";
  write(byId("server-name"), view.server.name);
  mark(byId("server"), { connected: view.connected });
  mark(byId("new"), { primary: now.phase === "finished" || now.phase === "abandoned" });
  mark(byId("last"), { primary: shown < played });
}

/** @param {string} message */
async function request(message) {
  undelivered = await send(message);
  if (undelivered) tried = "";
  draw();
  return !undelivered;
}

/** @param {Move} move */
function play(move) {
  tried = move;
  request(`move ${move}`);
  rest();
  draw();
}

/** @param {number} count of moves to have on the board */
function review(count) {
  if (tried) return;
  if (count === Infinity) played = view.moves.length;
  reviewed = count < played ? Math.max(count, 0) : undefined;
  draw();
}

/** @param {boolean} open */
function choose(open) {
  if (open === choosing) return;
  choosing = open;
  draw();
  (open ? byId("levels").querySelector("button") : byId("new"))?.focus({ preventScroll: !open });
}

/** @type {Record<string, () => unknown>} */
const controls = {
  hint: () => request("say HINT").then(() => review(Infinity)),
  undo: () => request("say UNDO"),
  display: () => request("say DISPLAY"),
  exit: () => request("say EXIT"),
  new: () => choose(true),
  "start-cancel": () => choose(false),
  server: () => openConnect(view),
  watch: () => {
    choose(false);
    openChallenge(view);
  },
  first: () => review(0),
  back: () => review((reviewed ?? played) - 1),
  forward: () => review((reviewed ?? played) + 1),
  last: () => review(Infinity),
};
for (const [id, act] of Object.entries(controls)) byId(id).onclick = act;

for (const button of byId("levels").querySelectorAll("button")) {
  button.onclick = (event) => {
    request(`say HUMAN-AI ${button.value}`);
    choose(false);
    if (event.detail === 0) focusBoard();
  };
}
byId("level").onchange = (event) => request(`say ${/** @type {HTMLSelectElement} */ (event.target).value}`);

addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", Escape: "start-cancel" }[event.key];
  const taken = event.target instanceof Element && event.target.closest("input, select, dialog, #log");
  if (!id || taken || event.defaultPrevented || event.altKey || event.metaKey) return;
  event.preventDefault();
  controls[id]();
});
