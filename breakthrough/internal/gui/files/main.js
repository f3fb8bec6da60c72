// Draws each moment, and turns the controls into messages to the program.

import { byId } from "./board.js";
import { onTypedLine, showConsole } from "./console.js";
import { isEnabled, showControls } from "./controls.js";
import { ask, hasOpenDialog, showAttempt } from "./dialogs.js";
import { onNewGame, openChallenge, openConnect, openStart, showStart } from "./forms.js";
import { showGraph, study } from "./graph.js";
import { lessonAt } from "./lesson.js";
import { send, watch } from "./link.js";
import { showMoves } from "./moves.js";
import { showOffers } from "./offers.js";
import { showBoard } from "./pieces.js";
import { explore, follow, look, lookAtPresent, onMoment, sideToMove, tryMove } from "./playback.js";
import { showPlayers } from "./players.js";
import { downloadGame, downloadReview, isDownloaded, offerGames, openLoad } from "./records.js";
import { nextMark, verdictAt } from "./review.js";
import { revealStatus, showStatus, whyImmovable } from "./status.js";
import { isInPlay, nearSide, other, ownSeat, replay } from "./view.js";
import { title } from "./words.js";

/** @import {Moment} from "./playback.js" */
/** @import {Move, Side, View} from "./view.js" */

/** @type {Moment} */
let moment;
/** @type {View | undefined} */
let previous;
/** What has gone wrong. It is shown until the next request, or until the person looks at another position. */
let notice = "";

watch((/** @type {View} */ view) => {
  const isFirstOutcome = !previous || previous.served === 0;
  const isNews = view.served !== previous?.served || view.notice !== previous.notice;
  if (isNews) notice = hasOpenDialog() ? "" : view.notice; // A dialog shows its own request's failure.
  if (previous && view.game !== previous.game) scrollTo(0, 0); // On a phone the buttons are below the board.
  const isRefused = view.needsPassword && !previous?.needsPassword;
  previous = view;
  showConsole(view);
  showStart(view);
  showAttempt(view.attempt, offerGames);
  follow(view);

  // The program may have been given no password, or a wrong one.
  const isLoggingIn = view.attempt.number > 0 && view.served === 0;
  const isShutOut = !view.connected && !isLoggingIn && view.phase === "unstarted";
  if (((isFirstOutcome && isShutOut) || isRefused) && !hasOpenDialog()) openConnect(moment.view);
});

onMoment((next) => {
  const hasStepped = moment && next.shown !== moment.shown && !(next.isPresent && moment.isPresent);
  if (hasStepped) notice = "";
  const hasNews = moment && news(next.view) !== news(moment.view);
  moment = next;
  drawBoard();
  showPlayers(moment);
  showStatus(moment, notice);
  showMoves(moment);
  showGraph(moment);
  showControls(moment);
  showOffers(moment);
  if (hasNews && news(moment.view)) revealStatus();
});

/** @type {(view: View) => string} what the person must not miss, though a small screen may have it out of sight */
const news = ({ exercise, winner }) => (exercise ? JSON.stringify(exercise) : winner);

function drawBoard() {
  const { view, moves, shown, isPresent, explored, tried } = moment;
  const isImagined = explored.length > 0;
  const lesson = isImagined ? undefined : lessonAt(moment);
  const mayMove = isPresent && view.legal.length > 0 && view.doing !== "moving" && !tried && !isImagined;
  // Before a costly move, moving a piece is enough to try again.
  const mayRetry = !isPresent && lesson !== undefined;
  showBoard({
    first: view.first,
    moves: [...moves.slice(0, shown), ...(tried ? [tried] : explored)],
    near: nearSide(ownSeat(view)),
    legal: mayMove ? view.legal : (verdictAt(moment)?.legal ?? []),
    advised: (mayMove && view.hint) || (lesson?.advised ?? ""),
    played: lesson?.played ?? "",
    ringed: lesson?.piece ? [lesson.piece] : (lessonAt(moment)?.reason?.squares ?? []),
    isImagined,
    won: isPresent && view.winner !== "" && !view.resigned,
    play: mayMove || mayRetry ? play : undefined,
    refuse,
  });
}

/** @param {Side} side that of a piece which the person has tried to pick up in vain */
function refuse(side) {
  if (moment.explored.length > 0) return explore([]);
  notice = whyImmovable(moment, side);
  showStatus(moment, notice);
}

/**
 * Sends a message about the game on show, which the program drops if that game is gone.
 * @param {string} message
 * @param {number} game
 * @returns {Promise<boolean>} whether it was delivered
 */
async function request(message, game = moment.view.game) {
  const failure = await send(`game ${game} ${message}`);
  if (failure) {
    notice = failure;
    tryMove("");
  }
  return !failure;
}

/**
 * Asks before a game is dropped, if it is not saved. Resolves to whether it may be.
 * @param {boolean} isUnsaved
 */
async function mayDrop(isUnsaved) {
  return !isUnsaved || isDownloaded(moment.view) || ask("Drop a game that is not saved?", "Download keeps it.", "Drop it");
}

/** @param {Move} move */
async function play(move) {
  notice = "";
  if (moment.isPresent) tryMove(move);
  else if (!(await playOn())) return;
  request(`move ${move}`);
}

/** Goes on from the position on show, with the person to move. Resolves to whether that was asked for. */
async function playOn() {
  const { view, shown, isAside } = moment;
  const seat = ownSeat(view) === "both" ? "both" : sideToMove(moment);
  return (await mayDrop(view.unsavedTry)) && request(`from ${shown} ${seat} ${isAside ? "reviewed" : ""}`, view.game);
}

async function endTry() {
  if (await mayDrop(moment.view.unsavedTry)) requestNow("back");
}

async function nextLevel() {
  const { game, seat, suggested, unsaved } = moment.view;
  if (await mayDrop(unsaved)) request(`new ${seat} ${suggested}`, game);
}

/** @param {string} line */
async function say(line) {
  const startsGame = /^\s*(HUMAN-AI|AI-AI|SETUP)\b/i.test(line);
  return (await mayDrop(startsGame && moment.view.unsaved)) && request(`say ${line}`);
}

async function exit() {
  const { view } = moment;
  const isInProgress = isInPlay(view) && view.moves.length > 0;
  if (isInProgress && !(await ask("Leave the server?", "The game stays here, but not every server can take it up again.", "Leave"))) return;
  request("exit");
}

async function resign() {
  const { view } = moment;
  const loser = view.seat === "both" ? replay(view.first, view.moves).turn : nearSide(view.seat);
  const agreed = await ask("Resign this game?", `${title(other(loser))} will win.`, "Resign");
  if (!agreed) return;
  lookAtPresent();
  request("resign", view.game);
}

/** @param {(view: View) => void} download after which the game no longer counts as unsaved */
function keep(download) {
  download(moment.view);
  showControls(moment);
}

function review() {
  request("review");
  scrollTo(0, 0); // On a phone the graph comes above the board.
}

/** @param {string} side the one that is to win */
function puzzle(side) {
  requestNow(`puzzle ${/** @type {HTMLSelectElement} */ (byId("length")).value} ${side === "black" ? side : ""}`);
}

/**
 * Steps through a reason's line while that is on the board, and else through the game.
 * @param {1 | -1} plies
 */
function step(plies) {
  const { explored, moves, shown } = moment;
  const line = lessonAt(moment)?.reason?.line ?? [];
  if (explored.length > 0 || (shown === moves.length && plies > 0)) explore(line.slice(0, explored.length + plies));
  else look(shown + plies);
}

/** @param {string} message is about the game as it stands, so the board goes back to that */
function requestNow(message) {
  lookAtPresent();
  request(message);
}

/** @type {Record<string, () => unknown>} by the ids of their buttons */
const actions = {
  hint: () => request("hint"),
  undo: () => requestNow("undo"),
  redo: () => requestNow("redo"),
  swap: () => requestNow("swap"),
  review,
  learn: review,
  practise: () => requestNow("retry"),
  "next-mistake": () => requestNow("retry"),
  "next-mark": () => study(nextMark(moment) ?? 0),
  "next-puzzle": () => puzzle(moment.view.seat),
  "next-level": nextLevel,
  help: () => request("hint"),
  continue: () => requestNow("continue"),
  "download-review": () => keep(downloadReview),
  display: () => request("display"),
  resume: () => request("resume"),
  stop: () => request("cancel"),
  resign,
  exit,
  "play-on": playOn,
  return: lookAtPresent,
  "end-try": endTry,
  download: () => keep(downloadGame),
  new: () => openStart(moment.view),
  open: () => openLoad(),
  watch: () => openChallenge(moment.view),
  server: () => openConnect(moment.view),
  first: () => look(0),
  back: () => step(-1),
  forward: () => step(1),
  last: () => look(Infinity),
};

/** @param {string} id */
function act(id) {
  if (moment && isEnabled(id)) actions[id]();
}

for (const id of Object.keys(actions)) byId(id).onclick = () => act(id);

onNewGame((seat, level) => request(`new ${seat} ${level}`), puzzle);
byId("length").onchange = () => act("next-puzzle");
onTypedLine(say);
for (const button of document.querySelectorAll("[name=download]")) button.addEventListener("click", () => act("download"));

byId("level").onchange = (event) => request(`level ${/** @type {HTMLSelectElement} */ (event.target).value}`);

/** @type {(event: Event) => boolean} whether the event is meant for a field, a dialog or the console */
const isTaken = ({ target }) => target instanceof Element && target.closest("input, select, dialog, #log") !== null;

addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" }[event.key];
  if (!id || isTaken(event) || event.defaultPrevented || event.altKey || event.metaKey) return;
  event.preventDefault();
  act(id);
});

addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (!text || isTaken(event) || hasOpenDialog()) return;
  event.preventDefault();
  openLoad(text);
});
