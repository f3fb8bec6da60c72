// The board. It is told where pieces may go, and passes on any move that is tried.

import { byId, drag, make, makeCells, mark, put, write } from "./board.js";
import { SIDES, SQUARES, replay } from "./view.js";

/** @import {Point} from "./board.js" */
/** @import {Move, Position, Side, Square} from "./view.js" */

/**
 * @typedef {object} Scene
 * @property {Position} first
 * @property {Move[]} moves that led here
 * @property {Side} near the side at the bottom
 * @property {Move[]} legal
 * @property {Move} advised a move to point out as good
 * @property {Move} played a move to point out as costly
 * @property {Square[]} ringed squares to point out
 * @property {boolean} isImagined whether the last moves are a line that was not played
 * @property {boolean} won by the last move
 * @property {(move: Move) => void} [play] is set if the side to move may be moved
 * @property {(side: Side) => void} [refuse] is called when the person reaches for a piece that cannot be moved
 */

/** These are an arrow's measures, in squares. */
const SHAFT_HALF_WIDTH = 0.08;
const HEAD_HALF_WIDTH = 0.24;
const HEAD_LENGTH = 0.38;

/** The board is so many squares across and down. */
const SIDE = 8;

const board = byId("board");
const cells = makeCells(board, SIDE, "Board");

/** @type {Map<Square, HTMLElement>} the pieces, by the squares on which they start */
const tokens = new Map();

/** @type {Scene} */
let scene = { first: { white: [], black: [], turn: "white", number: 1 }, moves: [], near: "white", legal: [], advised: "", played: "", ringed: [], isImagined: false, won: false };
let position = replay(scene.first, []);
/** The squares in reading order, as the near side sees them. */
let squares = SQUARES;
/** @type {Square} */
let selected = "";
/** @type {Point | undefined} the pointer, while it holds the selected piece */
let held;

/** @type {(square: Square) => Point} */
const pointOf = (square) => ({ x: squares.indexOf(square) % SIDE, y: Math.floor(squares.indexOf(square) / SIDE) });

/**
 * Returns "" for a point off the board.
 * @param {Point} point
 */
function squareAt({ x, y }) {
  if (Math.min(x, y) < 0 || Math.max(x, y) >= SIDE) return "";
  return squares[SIDE * Math.floor(y) + Math.floor(x)];
}

/** @type {(square: Square) => boolean} */
const isMovable = (square) => scene.play !== undefined && position.occupants.get(square)?.side === position.turn;

/** @param {Scene} next */
export function showBoard(next) {
  if (JSON.stringify(next.first) !== JSON.stringify(scene.first)) makeTokens(next.first);
  if (next.moves.join() !== scene.moves.join()) selected = "";
  scene = next;
  position = replay(next.first, next.moves);
  squares = next.near === "white" ? SQUARES : SQUARES.toReversed();
  draw();
}

/** Puts the focus on a central square of the near side's front row. */
export const focusBoard = () => cells[SQUARES.indexOf("e2")].focus({ preventScroll: true });

/** @param {Position} first */
function makeTokens(first) {
  for (const token of tokens.values()) token.remove();
  tokens.clear();
  for (const side of SIDES) {
    for (const start of first[side]) tokens.set(start, make("div", { className: `token piece ${side}` }));
  }
  board.append(...tokens.values());
}

function draw() {
  if (!isMovable(selected)) {
    selected = "";
    held = undefined;
  }
  cells.forEach((cell, i) => drawCell(cell, squares[i]));
  drawPieces();
  mark(board, { dragging: held, imagined: scene.isImagined });
  drawArrow(byId("advised-arrow"), scene.advised);
  drawArrow(byId("played-arrow"), scene.played);
}

/**
 * @param {HTMLElement} cell
 * @param {Square} square
 */
function drawCell(cell, square) {
  const last = position.plies.at(-1);
  const piece = position.occupants.get(square);
  const target = scene.legal.includes(selected + square);
  mark(cell, {
    target,
    occupied: piece,
    ringed: scene.ringed.includes(square),
    movable: isMovable(square),
    last: square === last?.from || square === last?.to,
    capture: square === last?.to && last.captures,
    winner: square === last?.to && scene.won,
    hovered: held && square === squareAt(held),
  });
  cell.ariaSelected = String(square === selected);
  cell.ariaLabel = `${square}, ${piece?.side ?? "empty"}${target ? ", legal move" : ""}`;
  for (const label of cell.querySelectorAll("span")) write(label, label.className === "column" ? square[0] : square[1]);
}

function drawPieces() {
  const squaresByStart = new Map([...position.occupants].map(([square, piece]) => [piece.start, square]));
  for (const [start, token] of tokens) {
    const square = squaresByStart.get(start);
    const pointer = square === selected ? held : undefined;
    mark(token, { gone: !square, held: pointer, moved: square === position.plies.at(-1)?.to });
    if (pointer) put(token, { x: pointer.x - 0.5, y: pointer.y - 0.5 });
    else if (square) put(token, pointOf(square));
  }
}

/**
 * Draws an arrow along the x axis, and then turns it and moves it into place.
 * @param {Element} path
 * @param {Move} move is "" for no arrow
 */
function drawArrow(path, move) {
  if (!move) return path.setAttribute("d", "");
  const from = pointOf(move.slice(0, 2));
  const to = pointOf(move.slice(2));
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = length - HEAD_LENGTH;
  path.setAttribute("d", `M0 ${-SHAFT_HALF_WIDTH}H${neck}V${-HEAD_HALF_WIDTH}L${length} 0L${neck} ${HEAD_HALF_WIDTH}V${SHAFT_HALF_WIDTH}H0z`);
  path.setAttribute("transform", `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`);
}

/** @param {Square} square is "" to put the piece back */
function select(square) {
  selected = square;
  held = undefined;
  draw();
}

/** @param {Square} square the selected piece's destination, or "" if that is off the board */
function moveTo(square) {
  const from = selected;
  select("");
  if (from && square) scene.play?.(from + square);
}

/**
 * Picks a piece up. A press on any other square waits for its click, since it may be the start of a scroll.
 * @param {PointerEvent} event
 * @param {Square} square
 */
function press(event, square) {
  if (event.button !== 0 || held) return select("");
  if (!isMovable(square)) {
    if (event.pointerType === "mouse" && !selected) refuse(square); // A drag that begins here ends in no click.
    return;
  }
  const wasSelected = square === selected;
  select(square);

  /** @param {Point} at */
  function carry(at) {
    held = at;
    draw();
  }

  /** @param {Point | "tapped" | "cancelled"} at */
  function drop(at) {
    if (at === "cancelled" || (at === "tapped" && wasSelected)) select("");
    else if (at === "tapped" || squareAt(at) === square) select(selected);
    else moveTo(squareAt(at));
  }
  drag(event, board, carry, drop);
}

/**
 * @param {PointerEvent} event
 * @param {Square} square
 */
function click(event, square) {
  const isByKey = event.detail === 0;
  if (isMovable(square)) {
    if (isByKey) select(square === selected ? "" : square);
  } else if (selected) {
    moveTo(square);
  } else if (event.pointerType !== "mouse") {
    refuse(square);
  }
}

/** @param {Square} square */
function refuse(square) {
  const piece = position.occupants.get(square);
  if (piece) scene.refuse?.(piece.side);
}

cells.forEach((cell, i) => {
  if (i % SIDE === 0) cell.append(make("span", { className: "row", ariaHidden: "true" }));
  if (i >= cells.length - SIDE) cell.append(make("span", { className: "column", ariaHidden: "true" }));
  cell.onpointerdown = (event) => press(event, squares[i]);
  cell.onclick = (event) => click(event, squares[i]);
  cell.onmousedown = (event) => event.preventDefault(); // The cell takes no focus, so the arrow keys still step through the game.
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") select("");
});
