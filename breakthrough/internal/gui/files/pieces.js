// The board. It is told where pieces may go, and passes on any move that is tried.

import { byId, drag, make, makeCells, mark, put } from "./board.js";
import { PIECES, SQUARES, replay, sideOf } from "./view.js";

/** @import {Move, Square} from "./view.js" */

/**
 * @typedef {object} Scene
 * @property {Move[]} moves that led here
 * @property {Move[]} legal
 * @property {Move} hint
 * @property {boolean} won by the last move
 * @property {(move: Move) => void} [play] if White may move
 */

const board = byId("board");
const cells = makeCells(board, 8, "Board");
const pieces = new Map(PIECES.map((piece) => [piece, make("div", { className: `token piece ${sideOf(piece)}` })]));
board.append(...pieces.values());

/** @type {Scene} */
let scene = { moves: [], legal: [], hint: "", won: false };
let position = replay([]);
/** @type {Square} */
let selected = "";
/** @type {{x: number, y: number} | undefined} the pointer, while it holds the selected piece */
let held;

/** @param {Square} square */
const pointOf = (square) => ({ x: SQUARES.indexOf(square) % 8, y: SQUARES.indexOf(square) >> 3 });

/** @param {{x: number, y: number}} point */
const squareAt = ({ x, y }) => (Math.min(x, y) >= 0 && Math.max(x, y) < 8 ? SQUARES[8 * Math.floor(y) + Math.floor(x)] : "");

/** @param {Square} square */
function isMovable(square) {
  const piece = position.occupants.get(square);
  return Boolean(scene.play && piece && sideOf(piece) === "white");
}

/** @param {Scene} next */
export function showBoard(next) {
  [scene, position] = [next, replay(next.moves)];
  draw();
}

export const focusBoard = () => cells[SQUARES.indexOf("e2")].focus({ preventScroll: true });

function draw() {
  if (!isMovable(selected)) [selected, held] = ["", undefined];
  const last = position.plies.at(-1);
  cells.forEach((cell, i) => {
    const square = SQUARES[i];
    const piece = position.occupants.get(square);
    const target = scene.legal.includes(selected + square);
    mark(cell, {
      target,
      occupied: piece,
      movable: isMovable(square),
      last: square === last?.from || square === last?.to,
      capture: square === last?.to && last.captures,
      winner: square === last?.to && scene.won,
      hovered: held && square === squareAt(held),
    });
    cell.ariaSelected = String(square === selected);
    cell.ariaLabel = `${square}, ${piece ? sideOf(piece) : "empty"}${target ? ", legal move" : ""}`;
  });

  const squares = new Map([...position.occupants].map(([square, piece]) => [piece, square]));
  for (const [piece, element] of pieces) {
    const square = squares.get(piece);
    const pointer = square === selected ? held : undefined;
    mark(element, { gone: !square, held: pointer, moved: square === last?.to });
    if (square) put(element, pointer ? { x: pointer.x - 0.5, y: pointer.y - 0.5 } : pointOf(square));
  }
  mark(board, { dragging: held });
  byId("shaft").setAttribute("d", scene.hint && arrow(scene.hint));
}

/**
 * Returns a path that stops short of the move's end, to leave room for a head.
 * @param {Move} move
 */
function arrow(move) {
  const [from, to] = [pointOf(move.slice(0, 2)), pointOf(move.slice(2))];
  const [x, y] = [to.x - from.x, to.y - from.y];
  const part = 1 - 0.3 / Math.hypot(x, y);
  return `M${from.x + 0.5} ${from.y + 0.5}l${x * part} ${y * part}`;
}

/** @param {Square} square */
function select(square) {
  [selected, held] = [square, undefined];
  draw();
}

/** @param {Square} square the selected piece's destination, if it is on the board */
function moveTo(square) {
  const from = selected;
  select("");
  if (from && square) scene.play?.(from + square);
}

/**
 * @param {PointerEvent} event
 * @param {Square} square
 */
function press(event, square) {
  if (event.button !== 0 || held) return select("");
  if (!isMovable(square)) return moveTo(square);
  const again = square === selected;
  select(square);
  drag(event, board, (at) => {
    held = at;
    draw();
  }, (at) => {
    if (at === "cancelled" || (at === "tapped" && again)) select("");
    else if (at === "tapped" || squareAt(at) === square) select(selected);
    else moveTo(squareAt(at));
  });
}

cells.forEach((cell, i) => {
  const square = SQUARES[i];
  if (square[0] === "a") cell.append(make("span", { className: "row", ariaHidden: "true" }, square[1]));
  if (square[1] === "1") cell.append(make("span", { className: "column", ariaHidden: "true" }, square[0]));
  cell.onpointerdown = (event) => press(event, square);
  cell.onmousedown = (event) => event.preventDefault(); // no focus, so the arrow keys still step through the game
  cell.onclick = (event) => {
    if (event.detail > 0) return; // not a key but a pointer, whose press has been dealt with
    if (isMovable(square)) select(square === selected ? "" : square);
    else moveTo(square);
  };
});
addEventListener("keydown", (event) => event.key === "Escape" && select(""));
